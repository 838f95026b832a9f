package read

import (
	"bufio"
	"io"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

const blockSize = 64 << 10

// A source is one open file.
type source struct {
	*Reader
	File
	raw      *bufio.Reader   // the bytes, unzipped
	text     io.Reader       // the text that raw decodes to
	encoding whatwg.Encoding // the encoding of raw
	send     func(Batch)

	isDocument bool

	pending      []Entry
	pendingBytes int
}

func (s *source) line(n int) Place { return Place{Location: compare.Location{File: s.Name(), Line: n}} }

func (s *source) lineStart(n int) Place {
	return Place{Location: compare.Location{File: s.Name(), Line: n, Column: 1}}
}

// emit sends a batch, after the entries that were added before it.
func (s *source) emit(batch Batch) {
	s.flush()
	if !s.isDocument && s.encoding == whatwg.UTF8 {
		s.send(batch)
		return
	}
	isDocument, isBuilt := s.isDocument, s.Format == Sitemap || s.Format == Feed
	s.send(Batch{Bytes: batch.Bytes, Each: func(yield func(*Entry)) {
		batch.Each(func(e *Entry) {
			if isDocument {
				e.IsLiteral = e.IsLiteral || isBuilt
				e.markInDocument()
			}
			if s.encoding != whatwg.UTF8 {
				e = e.refuseUndecoded(s.encoding)
			}
			yield(e)
		})
	}})
}

// add gathers entries into batches, for the formats that are read as a stream of values.
func (s *source) add(e Entry) {
	if len(s.pending) == 0 || s.pending[len(s.pending)-1].Base != e.Base {
		s.pendingBytes += len(e.Base.String())
	}
	s.pending = append(s.pending, e)
	s.pendingBytes += len(e.Input) + 192 // about the size of an Entry
	if s.pendingBytes >= blockSize {
		s.flush()
	}
}

func (s *source) flush() {
	entries, size := s.pending, s.pendingBytes
	s.pending, s.pendingBytes = nil, 0
	if len(entries) == 0 {
		return
	}
	s.emit(batchOf(entries, size))
}

func batchOf(entries []Entry, size int) Batch {
	return Batch{Bytes: size, Each: func(yield func(*Entry)) {
		for i := range entries {
			yield(&entries[i])
		}
	}}
}
