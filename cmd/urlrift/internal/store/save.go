package store

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
)

// A Saver writes each file beside its destination, and then renames it. The zero
// value is ready to use.
type Saver struct {
	mu        sync.Mutex // not held while anything can wait for another process
	temporary []*os.File
}

// Save replaces the file at path by what write writes. A file that is there keeps its
// permissions, and a symbolic link is followed. A device or pipe is written
// directly. Errors name path, and never the temporary file.
func (s *Saver) Save(path string, write func(io.Writer) error) error {
	existing, err := os.Stat(path)
	if err == nil && !existing.Mode().IsRegular() {
		return saveDirectly(path, write)
	}
	destination, err := Destination(path)
	if err != nil {
		return cannotWrite(path, err)
	}
	f, err := s.createIn(filepath.Dir(destination))
	if err != nil {
		return cannotWrite(path, err)
	}
	defer discard(f)
	if existing != nil {
		_ = f.Chmod(existing.Mode().Perm()) // not every file system has modes
	}
	if err := write(namedWriter{f, path}); err != nil {
		return err
	}
	if err := cmp.Or(f.Sync(), f.Close()); err != nil {
		return cannotWrite(path, err)
	}
	return cannotWrite(path, os.Rename(f.Name(), destination))
}

// Destination returns the absolute path of the file that path names, which need not exist.
// filepath.EvalSymlinks fails on a link to a missing file.
func Destination(path string) (string, error) {
	const maxLinks = 40 // as in Linux
	for range maxLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(cmp.Or(folder, "."))
		if err != nil {
			return "", err
		}
		target, err := os.Readlink(filepath.Join(folder, name))
		if err != nil { // it is no link
			return filepath.Abs(filepath.Join(folder, name))
		}
		path = target
		if !filepath.IsAbs(target) {
			path = folder + string(filepath.Separator) + target // Join would undo a ".." before a link
		}
	}
	return "", errors.New("too many levels of symbolic links")
}

// Abandon removes the files that are being written, and makes a later Save of a file
// wait for good. It is for the end of the process, and may be called during a Save.
func (s *Saver) Abandon() {
	s.mu.Lock()
	for _, f := range s.temporary {
		discard(f)
	}
}

func (s *Saver) createIn(folder string) (*os.File, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f, err := os.OpenFile(filepath.Join(folder, ".urlrift-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		s.temporary = append(s.temporary, f)
	}
	return f, err
}

// discard does nothing to a file that has been closed and renamed.
func discard(f *os.File) {
	_ = f.Close()
	_ = os.Remove(f.Name())
}

func saveDirectly(path string, write func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0) // a pipe waits here for its reader
	if err != nil {
		return cannotWrite(path, err)
	}
	err = write(namedWriter{f, path})
	return cmp.Or(err, cannotWrite(path, f.Close()))
}

// A namedWriter's errors have the path that the user gave.
type namedWriter struct {
	file *os.File
	path string
}

func (w namedWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	return n, cannotWrite(w.path, err)
}

// cannotWrite puts path in place of the names that an error of package os has.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	return &WriteError{path, cmp.Or(errors.Unwrap(err), err)}
}

// A WriteError says that a file could not be written.
type WriteError struct {
	path  string
	cause error
}

func (e *WriteError) Error() string { return fmt.Sprintf("cannot write %s: %v", e.path, e.cause) }
func (e *WriteError) Unwrap() error { return e.cause }
