// Package wholefile writes files that appear whole or not at all.
package wholefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A File is written beside its destination, and renamed by [File.Commit].
type File struct {
	*os.File
	destination string // empty for a device or pipe, which is written directly
}

// Create starts a file for path. One that is there keeps its permissions, and a
// symbolic link keeps pointing to it.
func Create(path string) (*File, error) {
	f, err := create(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot write %s: %w", path, cause.Err)
	}
	return f, err
}

func create(path string) (*File, error) {
	existing, err := os.Stat(path)
	if err == nil && !existing.Mode().IsRegular() {
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		return &File{File: f}, err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	f, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".urlrift-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && existing != nil {
		_ = f.Chmod(existing.Mode().Perm()) // not every file system has modes
	}
	return &File{f, path}, err
}

// Commit puts the file in place.
func (f *File) Commit() error {
	if f.destination == "" {
		return f.Close()
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return fmt.Errorf("cannot write %s: %w", f.destination, err)
	}
	return os.Rename(f.Name(), f.destination)
}

// Discard removes what was written, unless it has been committed.
func (f *File) Discard() {
	_ = f.Close() // it may be closed, and renamed, already
	if f.destination != "" {
		_ = os.Remove(f.Name())
	}
}
