package read

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/whatwg"
)

func readLines(s *source) error {
	// The two bytes are for the line end.
	return s.eachLine(whatwg.MaxOpaquePathLength+2, func() lineDecoder { return nil }, nil)
}

// A lineDecoder fills in an entry whose Input is a whole line. Each batch has
// its own, so it may keep state.
type lineDecoder func(*Entry)

// eachLine emits blocks of whole lines. Of a line past longest it keeps only the
// start, which is long enough to be refused. isCut, if set, judges a last line
// that has no line end.
func (s *source) eachLine(longest int, newDecoder func() lineDecoder, isCut func([]byte) bool) error {
	buffer, number, dropping := make([]byte, 0, blockSize), 1, false
	for {
		held := len(buffer)
		var err error
		buffer, err = s.fill(slices.Grow(buffer, blockSize/2))
		if dropping {
			_, rest, ended := bytes.Cut(buffer, []byte("\n"))
			buffer, dropping = append(buffer[:0], rest...), !ended
		}
		if number == 1 && (err != nil || len(buffer) > longest) && s.mendCRLines(buffer) {
			held = 0
		}
		if errors.Is(err, io.EOF) && isCut != nil && isCut(buffer[bytes.LastIndexByte(buffer, '\n')+1:]) {
			err = io.ErrUnexpectedEOF
		}
		end := len(buffer)
		if !errors.Is(err, io.EOF) {
			end = bytes.LastIndexByte(buffer[held:], '\n') + 1
			if end > 0 {
				end += held
			}
		}
		if end > 0 {
			block := string(buffer[:end])
			if strings.TrimLeft(block, " \t\r\n") != "" {
				first := Entry{Base: s.Base, Place: s.line(number)}
				first.Place.Column = 1
				s.emit(linesOf(block, first, newDecoder()))
			}
			number += strings.Count(block, "\n")
			buffer = append(buffer[:0], buffer[end:]...)
		} else if len(buffer) > longest {
			s.add(Entry{Input: string(buffer), Base: s.Base, Place: s.line(number), Truncated: true})
			s.flush()
			buffer, number, dropping = make([]byte, 0, blockSize), number+1, true
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return placedError{s.line(number), err}
		}
	}
}

// mendCRLines is for a file whose start has CRs and no LF, as Excel's Macintosh
// formats have. In any other, a lone CR is evidence. It changes start in place.
func (s *source) mendCRLines(start []byte) bool {
	if bytes.IndexByte(start, '\n') >= 0 || bytes.Count(start, []byte("\r")) < 2 {
		return false
	}
	s.add(Entry{Place: s.line(0), Note: "there is no LF, so each CR is taken for a line end"})
	replaceCRs(start)
	s.text = crReader{s.text}
	return true
}

type crReader struct{ io.Reader }

func (r crReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	replaceCRs(p[:n])
	return n, err
}

func replaceCRs(text []byte) { copy(text, bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))) }

// fill reads up to a block, but does not wait for more once it has something.
func (s *source) fill(buffer []byte) ([]byte, error) {
	full := min(cap(buffer), len(buffer)+blockSize)
	for {
		n, err := s.text.Read(buffer[len(buffer):full])
		buffer = buffer[:len(buffer)+n]
		if err != nil || len(buffer) == full || s.raw.Buffered() == 0 {
			return buffer, err
		}
	}
}

func linesOf(block string, first Entry, decode lineDecoder) Batch {
	return Batch{Bytes: len(block), Each: func(yield func(*Entry)) {
		e := first
		for rest := block; rest != ""; e.Place.Line++ {
			line := rest
			if end := strings.IndexByte(rest, '\n'); end >= 0 {
				line, rest = rest[:end], rest[end+1:]
			} else {
				rest = ""
			}
			line = strings.TrimSuffix(line, "\r")
			if line == "" || line[0] <= ' ' && strings.Trim(line, " \t\r") == "" {
				continue
			}
			e.Input = line
			if decode != nil {
				e.Base, e.Problem, e.Skipped = first.Base, "", ""
				decode(&e)
			}
			yield(&e)
		}
	}}
}
