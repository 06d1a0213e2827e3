package seqio

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
)

// A pendingFile is written in the folder of its target and then renamed to it.
// Where the system allows, it has no name until it is complete, so that even a
// killed program leaves nothing behind. (renameio always waits for the disk,
// cannot finish several files before renaming any, and is missing on Windows.)
type pendingFile struct {
	file      *os.File
	target    string
	temporary string // Empty while the file has no name.
}

// temporaries lists the pending files that have a name. Like the signal that
// calls for their removal, it belongs to the whole process. Only
// AbandonOutputs takes the lock for itself, so a slow file system does not make
// the outputs of a batch wait for each other.
var temporaries struct {
	sync.RWMutex
	files     sync.Map // From *pendingFile to nothing.
	abandoned bool
}

var errAbandoned = errors.New("the program is ending")

// AbandonOutputs removes the temporary files of all Outputs and makes every
// later Commit of a file fail. It is for a program that is about to exit on a
// signal, and may be called from any goroutine.
func AbandonOutputs() {
	temporaries.Lock()
	defer temporaries.Unlock()
	temporaries.abandoned = true
	for key := range temporaries.files.Range {
		if p, ok := key.(*pendingFile); ok {
			p.remove()
		}
	}
}

// createPending begins the file that will replace old, which may be nil.
func createPending(target string, old fs.FileInfo) (*pendingFile, error) {
	mode := fs.FileMode(0o666)
	if old != nil {
		// A rename would ignore that the owner has protected the file.
		f, err := os.OpenFile(target, os.O_WRONLY, 0)
		if err != nil {
			return nil, err
		}
		_ = f.Close() // Nothing was written.
		mode = old.Mode().Perm()
	}
	p := &pendingFile{target: target, file: openUnnamed(filepath.Dir(target), mode)}
	if p.file == nil {
		if err := p.openNamed(mode); err != nil {
			return nil, err
		}
	}
	if old != nil {
		_ = p.file.Chmod(mode) // Undoes the umask, on file systems that have modes.
	}
	return p, nil
}

func (p *pendingFile) openNamed(mode fs.FileMode) error {
	return p.name(func(temporary string) (err error) {
		p.file, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		return err
	})
}

// name has create make a file of a new temporary name, and records that name.
func (p *pendingFile) name(create func(temporary string) error) error {
	temporaries.RLock()
	defer temporaries.RUnlock()
	if temporaries.abandoned {
		return errAbandoned
	}
	temporary := filepath.Join(filepath.Dir(p.target), fmt.Sprintf(".cistron-%016x.tmp", rand.Uint64()))
	if err := create(temporary); err != nil {
		return err
	}
	p.temporary = temporary
	temporaries.files.Store(p, nil)
	return nil
}

// close leaves the complete file under its temporary name. A network file
// system may report a full disk only now.
func (p *pendingFile) close() error {
	if p.temporary == "" {
		if err := p.name(func(temporary string) error { return linkUnnamed(p.file, temporary) }); err != nil {
			return err
		}
	}
	return p.file.Close()
}

// publish renames closed files to their targets. The lock keeps a signal from
// ending the program between two of them.
func publish(files []*pendingFile) (failed *pendingFile, err error) {
	temporaries.RLock()
	defer temporaries.RUnlock()
	for _, p := range files {
		if temporaries.abandoned {
			return p, errAbandoned
		}
		if err := os.Rename(p.temporary, p.target); err != nil {
			return p, err
		}
		temporaries.files.Delete(p)
	}
	return nil, nil
}

func (p *pendingFile) discard() {
	temporaries.RLock()
	defer temporaries.RUnlock()
	p.remove()
}

// remove needs the lock of temporaries. It has no one to report errors to.
func (p *pendingFile) remove() {
	_ = p.file.Close() // Windows cannot remove an open file.
	if _, named := temporaries.files.LoadAndDelete(p); named {
		_ = os.Remove(p.temporary)
	}
}
