package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
)

// maxInMemory is enough that a small run needs no temporary file.
const maxInMemory = 1 << 20

// A Spool holds what has to wait until a run has been counted, and may be larger than
// memory. It is written, and then read as often as need be.
type Spool struct {
	atExit func(func())
	file   *os.File // has the first inFile bytes
	inFile int64
	rest   bytes.Buffer
}

// NewSpool returns an empty spool. It gives atExit what must run when the process ends.
func NewSpool(atExit func(func())) *Spool { return &Spool{atExit: atExit} }

func (s *Spool) Write(p []byte) (int, error) {
	s.rest.Write(p)
	if s.rest.Len() < maxInMemory {
		return len(p), nil
	}
	if err := s.flush(); err != nil {
		return 0, fmt.Errorf("cannot write a temporary file in %s: %w", os.TempDir(), cmp.Or(errors.Unwrap(err), err))
	}
	return len(p), nil
}

func (s *Spool) flush() error {
	if s.file == nil {
		f, err := os.CreateTemp("", "urlrift-")
		if err != nil {
			return err
		}
		s.file = f
		// A file without a name goes however the process ends. Windows keeps the name of an open file.
		if os.Remove(f.Name()) != nil {
			s.atExit(func() {
				_ = f.Close()
				_ = os.Remove(f.Name())
			})
		}
	}
	n, err := s.rest.WriteTo(s.file)
	s.inFile += n
	return err
}

// Reader reads all that has been written.
func (s *Spool) Reader() io.Reader {
	rest := bytes.NewReader(s.rest.Bytes())
	if s.file == nil {
		return rest
	}
	return io.MultiReader(io.NewSectionReader(s.file, 0, s.inFile), rest)
}
