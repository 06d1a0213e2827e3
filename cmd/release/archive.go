package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"time"
)

type file struct {
	name       string // With forward slashes.
	data       []byte
	executable bool
}

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// The contents of an archive are files in one folder. They share one time and
// have no owner, so that the archive doesn't depend on who made it, or when.
type contents struct {
	folder string
	time   time.Time
	files  []file
}

func (c contents) tarGz() ([]byte, error) {
	var archive bytes.Buffer
	compressed := gzip.NewWriter(&archive)
	w := tar.NewWriter(compressed)
	for _, f := range c.files {
		header := &tar.Header{Name: c.folder + "/" + f.name, Size: int64(len(f.data)), Mode: int64(f.mode()), ModTime: c.time}
		if err := w.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := w.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(w.Close(), compressed.Close())
	return archive.Bytes(), err
}

func (c contents) zip() ([]byte, error) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, f := range c.files {
		header := &zip.FileHeader{Name: c.folder + "/" + f.name, Method: zip.Deflate, Modified: c.time}
		header.SetMode(f.mode())
		entry, err := w.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return archive.Bytes(), err
}
