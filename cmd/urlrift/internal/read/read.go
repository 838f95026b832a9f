// Package read turns the files that people have into batches of inputs.
package read

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"sync/atomic"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/urlrift/urlrift/compare"
)

// An Entry is an input, or something that stood where one was expected.
type Entry struct {
	Input string
	Base  *compare.Base
	Place Place

	Problem   string // why it could not be read
	Skipped   string // what it is, if it is no input: "comment"
	Truncated bool   // Input is only the start of a line past every limit
}

// A Place is a line of a file, or an entry of a JSON document.
type Place struct {
	File    string
	Number  int
	IsEntry bool
}

func (p Place) String() string {
	if p.IsEntry {
		return p.File + "#" + strconv.Itoa(p.Number)
	}
	return p.File + ":" + strconv.Itoa(p.Number)
}

// A Batch yields entries in order. Cutting and decoding lines is left to it, so
// that it can be done on any goroutine. An entry is valid until the next one.
type Batch func(yield func(*Entry))

// A Reader holds the options of one run.
type Reader struct {
	Base     *compare.Base
	Column   string
	Encoding encoding.Encoding // nil for UTF-8
	Stdin    io.Reader
	// Note receives what the user should know about how files were read.
	Note func(string)
	// BytesRead counts the files' own bytes, for a progress bar.
	BytesRead atomic.Int64

	noted map[string]bool
}

// LookUpEncoding finds an encoding by any of its names on the web. It is nil for
// UTF-8, whose broken bytes are to be kept as evidence.
func LookUpEncoding(name string) (encoding.Encoding, error) {
	e, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("unknown encoding %q (try windows-1252, shift_jis or utf-16le)", name)
	}
	if e == unicode.UTF8 {
		e = nil
	}
	return e, nil
}

// noteOnce gives only the first note on a topic.
func (r *Reader) noteOnce(topic, note string) {
	if r.noted == nil {
		r.noted = map[string]bool{}
	}
	if !r.noted[topic] {
		r.noted[topic] = true
		r.Note(note)
	}
}

// A source is one open file, as text.
type source struct {
	*Reader
	File
	text    io.Reader
	waiting func() bool // whether more can be read without blocking
	emit    func(Batch)

	pending      []Entry
	pendingBytes int
}

const blockSize = 64 << 10

// Read emits the entries of one file, and reports whether it had none. What was
// read before an error is emitted.
func (r *Reader) Read(file File, emit func(Batch)) (empty bool, err error) {
	empty = true
	err = r.read(file, func(batch Batch) {
		empty = false
		emit(batch)
	})
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if _, ok := errors.AsType[placedError](err); ok || err == nil {
		return empty, err
	}
	return empty, fmt.Errorf("%s: %w", file.Name(), explainEOF(err))
}

func (r *Reader) read(file File, emit func(Batch)) error {
	raw := r.Stdin
	if file.Path != "-" {
		f, err := os.Open(file.Path)
		if err != nil {
			return err
		}
		defer f.Close()
		raw = f
	}
	buffered := bufio.NewReaderSize(&counter{raw, &r.BytesRead}, blockSize)
	if magic, _ := buffered.Peek(2); bytes.Equal(magic, []byte{0x1f, 0x8b}) || strings.HasSuffix(file.Path, ".gz") {
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return err
		}
		buffered = bufio.NewReaderSize(unzipped, blockSize)
	}
	var decoder transform.Transformer = transform.Nop
	if r.Encoding != nil {
		decoder = r.Encoding.NewDecoder()
	}
	s := &source{
		Reader: r, File: file, emit: emit,
		text:    transform.NewReader(buffered, unicode.BOMOverride(decoder)),
		waiting: func() bool { return buffered.Buffered() > 0 },
	}
	defer s.flush()
	return readers[file.Format](s)
}

type counter struct {
	io.Reader
	total *atomic.Int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.total.Add(int64(n))
	return n, err
}

func (s *source) line(n int) Place  { return Place{s.Name(), n, false} }
func (s *source) entry(n int) Place { return Place{s.Name(), n, true} }

// add gathers entries into batches, for the formats that are not read by lines.
func (s *source) add(e Entry) {
	s.pending = append(s.pending, e)
	s.pendingBytes += len(e.Input) + 64
	if s.pendingBytes >= blockSize {
		s.flush()
	}
}

func (s *source) flush() {
	entries := s.pending
	s.pending, s.pendingBytes = nil, 0
	if len(entries) > 0 {
		s.emit(func(yield func(*Entry)) {
			for i := range entries {
				yield(&entries[i])
			}
		})
	}
}

// A placedError ends a file, and names the place.
type placedError struct {
	Place
	err error
}

func (e placedError) Error() string { return e.String() + ": " + explainEOF(e.err).Error() }

func explainEOF(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errors.New("the file is truncated")
	}
	return err
}

const notUTF8 = "bytes that are not UTF-8; name the file's encoding with --encoding"

// The caps on one cell, value, tag or line of JSON or log. An entry of a HAR
// file holds a whole response.
const (
	maxValue    = 16 << 20
	maxHAREntry = 48 << 20
)

// A cappedReader keeps a decoder from holding an endless value in memory.
type cappedReader struct {
	io.Reader
	limit, used int
}

// next says that the decoder is done with a value.
func (c *cappedReader) next() { c.used = 0 }

func (c *cappedReader) Read(p []byte) (int, error) {
	if c.used > c.limit {
		return 0, tooLong(c.limit)
	}
	n, err := c.Reader.Read(p)
	c.used += n
	return n, err
}

func tooLong(limit int) error { return fmt.Errorf("a value is over the cap of %d MiB", limit>>20) }
