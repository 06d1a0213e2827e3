package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/cistron-hmm/cistron/seqio"
)

// stopGrace is how long a command has to end by itself after a signal. One
// that is waiting for its input never notices.
const stopGrace = time.Second

// A stopSignal is the cause of a cancelled context.
type stopSignal struct{ syscall.Signal }

func (s stopSignal) Error() string { return s.String() }

// watchSignals returns a context that Ctrl-C, kill or a hang-up cancels.
func watchSignals() context.Context {
	// A closed pipe becomes an error from Write, so that outputs get discarded.
	signal.Ignore(syscall.SIGPIPE)

	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 2)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // As under nohup.
			signal.Notify(signals, s)
		}
	}
	go func() {
		number, _ := (<-signals).(syscall.Signal)
		cancel(stopSignal{number})
		select {
		case <-signals:
		case <-time.After(stopGrace):
		}
		stopSignal{number}.die()
	}()
	return ctx
}

// die ends the program by the signal itself. Given a mere exit status, a shell
// would go on with the next round of its loop.
func (s stopSignal) die() {
	seqio.AbandonOutputs()
	signal.Reset(s.Signal)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s.Signal) == nil {
		time.Sleep(stopGrace)
	}
	os.Exit(128 + int(s.Signal))
}

// isClosedPipe reports whether err says that the reader of an output has left.
func isClosedPipe(err error) bool {
	const brokenPipe, pipeClosing = syscall.Errno(109), syscall.Errno(232)
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, pipeClosing))
}
