package seqio

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"
)

// An Output is a file that appears whole or not at all: nothing is at its path,
// and an older file there is untouched, until Commit. Standard output, pipes
// and devices cannot take anything back, so they are written as data comes.
//
// An Output outlasts the death of the program at any moment, but it does not
// wait for the disk (fsync), which can take longer than annotating a genome.
// It is not safe for concurrent use.
type Output struct {
	name    string // For messages.
	file    *os.File
	pending *pendingFile // Nil for a stream.
	bgzf    *bgzfWriter  // Nil for plain text.
	index   *tabixIndex  // Nil without AddIndex.
	buffer  *bufio.Writer
	done    bool
}

// Create begins the output at path, where "" and "-" mean standard output. A
// name that ends in .gz or .bgz is compressed as BGZF, which any gzip reader
// takes. Call Commit to keep the output, and defer Discard.
func Create(path string) (*Output, error) {
	return create(path, isCompressedName(path))
}

func isCompressedName(path string) bool { return trimCompression(path) != path }

func trimCompression(path string) string {
	for _, suffix := range []string{".gz", ".bgz"} {
		if hasSuffixFold(path, suffix) {
			return path[:len(path)-len(suffix)]
		}
	}
	return path
}

func hasSuffixFold(s, suffix string) bool {
	return len(s) >= len(suffix) && strings.EqualFold(s[len(s)-len(suffix):], suffix)
}

func create(path string, compress bool) (*Output, error) {
	o := &Output{name: path}
	if path == "" || path == "-" {
		o.name, o.file = "standard output", os.Stdout
	} else if err := o.open(path); err != nil {
		return nil, o.explain(err)
	}
	var sink io.Writer = o.file
	if compress {
		o.bgzf = newBGZFWriter(o.file)
		sink = o.bgzf
	}
	o.buffer = bufio.NewWriterSize(sink, 32<<10)
	return o, nil
}

var (
	errFolder      = errors.New("it is a folder; give the name of a file")
	errCompression = errors.New("the only compression written is gzip; end the name in .gz")
)

func (o *Output) open(path string) error {
	for _, suffix := range []string{".bz2", ".xz", ".zst", ".zip", ".lz4"} {
		if hasSuffixFold(path, suffix) {
			return errCompression
		}
	}
	old, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if old != nil && old.IsDir() || os.IsPathSeparator(path[len(path)-1]) {
		return errFolder
	}
	target, descriptor := followLinks(path)
	if descriptor || old != nil && !old.Mode().IsRegular() {
		o.file, err = openStream(path, old)
		return err
	}
	if o.pending, err = createPending(target, old); err == nil {
		o.file = o.pending.file
	}
	return err
}

// openStream opens a pipe, a device or a name such as /dev/stdout.
func openStream(path string, info fs.FileInfo) (*os.File, error) {
	// Opening these anew would lose their position in a file, and fails on a socket.
	for _, inherited := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := inherited.Stat(); err == nil && os.SameFile(info, own) {
			return inherited, nil
		}
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
}

// Write adds p to the output. After an error, every later Write and Commit
// fails too, so it is enough to check Commit.
func (o *Output) Write(p []byte) (int, error) {
	if o.index != nil {
		if o.index.scan(p); o.index.err != nil {
			return 0, o.explain(o.index.err)
		}
	}
	n, err := o.buffer.Write(p)
	return n, o.explain(err)
}

// Commit finishes the output and puts it in place.
func (o *Output) Commit() error { return CommitAll(o) }

// CommitAll commits outputs that belong together: none is put in place unless
// all were written in full. They appear in the order given.
func CommitAll(outputs ...*Output) error {
	var all []*Output
	for _, o := range outputs {
		defer o.Discard()
		if all = append(all, o); o.index != nil {
			all = append(all, o.index.file) // Second, as tabix distrusts an index that is older than its data.
		}
	}
	var files []*pendingFile
	for _, o := range all {
		if err := o.finish(); err != nil {
			return o.explain(err)
		}
		if o.pending != nil {
			files = append(files, o.pending)
		}
	}
	if failed, err := publish(files); err != nil {
		return explainWrite(failed.target, err)
	}
	return nil
}

// flush hands all data to the operating system. Nothing may be written after it.
func (o *Output) flush() error {
	if err := o.buffer.Flush(); err != nil || o.bgzf == nil {
		return err
	}
	return o.bgzf.Close()
}

func (o *Output) finish() error {
	if o.done {
		return fs.ErrClosed
	}
	if err := o.flush(); err != nil {
		return err
	}
	if o.index != nil {
		if o.index.err != nil {
			return o.index.err
		}
		o.index.write(o.bgzf)
	}
	if o.pending != nil {
		return o.pending.close()
	}
	return o.closeStream()
}

func (o *Output) closeStream() error {
	if o.file == os.Stdout || o.file == os.Stderr {
		return nil
	}
	return o.file.Close()
}

// Discard gives up the output. After Commit it does nothing.
func (o *Output) Discard() {
	if o.done {
		return
	}
	o.done = true
	if o.index != nil {
		o.index.file.Discard()
	}
	if o.bgzf != nil {
		o.bgzf.abandon()
	}
	if o.pending != nil {
		o.pending.discard()
	} else {
		_ = o.closeStream() // The data is unwanted.
	}
}

func (o *Output) explain(err error) error { return explainWrite(o.name, err) }

// explainWrite names the user's path in place of a temporary one, and adds advice.
func explainWrite(name string, err error) error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		err = e.Err
	}
	advice := ""
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG):
		advice = "; free some space or write elsewhere"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		advice = "; choose a file and folder that you may write to"
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		advice = "; check the path, and create the folder first"
	}
	return fmt.Errorf("cannot write %s: %w%s", name, err, advice)
}
