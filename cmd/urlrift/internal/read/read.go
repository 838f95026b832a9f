// Package read turns the files that people have into batches of located inputs.
package read

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync/atomic"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/whatwg"
)

// A Reader holds the options of one run.
type Reader struct {
	Base       *compare.Base
	Columns    []string // of CSV, or keys of JSON
	BaseColumn string
	Encoding   whatwg.Encoding // of every file, whatever it declares; empty if none is given
	Stdin      io.Reader
	// Redactor masks the places that inputs bring with them, and is told of links cut short.
	Redactor redact.Redactor
	// IsReport, if set, tells a report of urlrift's by its first [ReportStart] bytes.
	IsReport func(start string) bool
	// BytesRead counts the files' own bytes, for a progress bar.
	BytesRead atomic.Int64
}

// ReportStart is enough of a report to know it by.
const ReportStart = 256 << 10

// An otherKindError says that a file is not of the kind that its name suggests. In
// a folder, such a file is skipped.
type otherKindError struct{ error }

func (e otherKindError) Unwrap() error { return e.error }

// Read emits the entries of one file. If it cannot be read to its end, what was
// read is emitted, and then a failure. It reports whether a file in a folder was skipped, since
// it turned out to be of another kind.
func (r *Reader) Read(file File, emit func(Batch)) (isSkipped bool) {
	s := &source{Reader: r, File: file, send: emit}
	defer s.flush()
	err := s.open()
	_, isOtherKind := errors.AsType[otherKindError](err)
	switch {
	case isOtherKind && file.InFolder != "":
		return true
	case err != nil:
		s.add(s.failure(err))
	}
	return false
}

func (s *source) open() error {
	raw := s.Stdin
	if s.Path != "-" {
		f, err := os.Open(s.Path)
		if err != nil {
			return err
		}
		defer f.Close()
		raw = f
	}
	s.raw = bufio.NewReaderSize(&counter{Reader: raw, total: &s.BytesRead}, blockSize)
	magic, _ := s.raw.Peek(2) // an error comes again with the next read
	if bytes.Equal(magic, []byte{0x1f, 0x8b}) || strings.HasSuffix(s.Path, ".gz") {
		unzipped, err := gzip.NewReader(s.raw)
		if err != nil {
			return err
		}
		s.raw = bufio.NewReaderSize(unzipped, blockSize)
	}
	s.decode()
	return s.Format.Definition().read(s)
}

// failure is the entry for an error that ends the file.
func (s *source) failure(err error) Entry {
	place := s.line(0)
	if placed, ok := errors.AsType[placedError](err); ok {
		place, err = placed.place, placed.err
	}
	if errors.Is(err, errNotText) {
		place, err = s.line(0), errNotText
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return Entry{Place: place, Kind: Failed, Why: explainEOF(err).Error()}
}

type counter struct {
	io.Reader
	total *atomic.Int64
	err   error // once met, it stays, so that a look ahead cannot swallow it
}

func (c *counter) Read(p []byte) (int, error) {
	if c.err != nil {
		return 0, c.err
	}
	var n int
	n, c.err = c.Reader.Read(p)
	c.total.Add(int64(n))
	return n, c.err
}
