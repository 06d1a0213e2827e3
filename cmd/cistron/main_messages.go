package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

const (
	// maxWarnings keeps a million empty records from burying everything else.
	maxWarnings = 20
	// barDelay spares short runs the flicker, and the cost, of a progress bar.
	barDelay = 500 * time.Millisecond
)

// A console prints a command's messages and progress on standard error. It is
// safe for concurrent use.
type console struct {
	quiet    bool // Only warnings are printed.
	terminal bool
	began    time.Time

	mu       sync.Mutex
	out      io.Writer // While a bar is showing, it prints above the bar.
	warnings int
	bars     *mpb.Progress
	bar      *mpb.Bar
}

// newConsole returns the console for a run of cmd. Defer its finish.
func newConsole(cmd *cobra.Command) *console {
	quiet, _ := cmd.Flags().GetBool("quiet")
	terminal := term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb"
	return &console{quiet: quiet, terminal: terminal, began: time.Now(), out: os.Stderr}
}

// infof prints a line, unless --quiet was given.
func (c *console) infof(format string, args ...any) {
	if !c.quiet {
		c.printf(format, args...)
	}
}

// printf prints a line even with --quiet.
func (c *console) printf(format string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, _ = fmt.Fprintf(c.out, "cistron: "+format+"\n", args...) // There is nowhere else to complain.
}

// warn prints a warning. It suits the readers of seqio.
func (c *console) warn(message string) {
	c.mu.Lock()
	c.warnings++
	show := c.warnings <= maxWarnings
	c.mu.Unlock()
	if show {
		c.printf("warning: %s", message)
	}
}

// progress shows on a terminal that done out of total units are finished. The
// unit is a plural noun, where "bytes" is scaled; total is 0 if it is unknown.
func (c *console) progress(done, total int64, unit string) {
	if c.quiet || !c.terminal || time.Since(c.began) < barDelay {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bar == nil {
		c.bars = mpb.New(mpb.WithOutput(os.Stderr), mpb.WithWidth(40))
		c.bar, c.out = c.addBar(done, total, unit), c.bars
	}
	c.bar.SetCurrent(done)
}

func (c *console) addBar(first, total int64, unit string) *mpb.Bar {
	shown := time.Now()
	label := mpb.AppendDecorators(decor.Any(func(s decor.Statistics) string {
		text := fmt.Sprintf("%d %s", s.Current, unit)
		if unit == "bytes" {
			text = fmt.Sprintf("%.0f MB", float64(s.Current)/1e6)
		}
		if total > 0 && s.Current > first {
			left := time.Duration(float64(time.Since(shown)) * float64(total-s.Current) / float64(s.Current-first))
			text = fmt.Sprintf("%d%%, %s, %v left", 100*s.Current/total, text, left.Round(time.Second))
		}
		return text
	}))
	if total > 0 {
		return c.bars.AddBar(total, label, mpb.BarRemoveOnComplete())
	}
	return c.bars.AddSpinner(0, label, mpb.BarWidth(1))
}

// finish removes the progress bar and says how many warnings were left out. It
// may be called more than once.
func (c *console) finish() {
	c.mu.Lock()
	if c.bar != nil {
		c.bar.Abort(true)
		c.bars.Wait()
		c.bar, c.out = nil, os.Stderr
	}
	hidden := c.warnings - maxWarnings
	c.warnings = 0
	c.mu.Unlock()
	if hidden > 0 {
		c.printf("warning: %d more warnings are not shown", hidden)
	}
}
