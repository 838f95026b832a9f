package read

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/whatwg"
)

// indentedJSON matches a bracket on a line of its own, with which no list of URLs starts.
var indentedJSON = regexp.MustCompile(`^\x{feff}?\s*[{\[]\r?\n\s*["{\[]`)

func readLines(s *source) error {
	format := lineFormat{firstLine: 1, longest: whatwg.MaxOpaquePathLength + len("\r\n")}
	if !s.FormatIsGiven {
		start, _ := s.raw.Peek(s.raw.Buffered())
		if s.Path == "-" && indentedJSON.Match(start) {
			return readJSON(s)
		}
		format.inspect = (&misreading{source: s}).inspect
	}
	return s.eachLine(format)
}

// A lineFormat says how to read a format that has a value on each line.
type lineFormat struct {
	firstLine int // the number of the first line that is still to be read
	// longest is the most bytes that are kept of a line. The start of a longer line is still long enough to
	// be refused.
	longest int
	// newDecoder is called for each batch. Without it, a line is an input as it stands.
	newDecoder func() decoder
	// forBlock, if set, is called with each block of lines in order, and returns the newDecoder for that
	// block.
	forBlock func(block string) func() decoder
	// isTruncated, if set, reports whether a last line without a line end was cut off.
	isTruncated func(line []byte) bool
	// inspect, if set, sees each block of lines before it is emitted.
	inspect func(block string)
}

// A decoder yields the entries that one line or one JSON value holds. The entry that it gets has that text
// as its Input, and the text's start as its Place.
type decoder func(e *Entry, yield func(*Entry))

// eachLine emits blocks of whole lines.
func (s *source) eachLine(format lineFormat) error {
	var buffer []byte // what has been read and not emitted
	number := format.firstLine
	inLongLine := false
	for {
		searched := len(buffer) // this much is known to have no LF
		var err error
		buffer, err = s.fill(buffer)
		if inLongLine {
			_, rest, hasEnded := bytes.Cut(buffer, []byte("\n"))
			buffer = append(buffer[:0], rest...)
			inLongLine = !hasEnded
		}
		isAllThatFits := err != nil || len(buffer) > format.longest
		if number == format.firstLine && isAllThatFits && hasOnlyCRLines(buffer) {
			s.add(Entry{Place: s.line(0), Kind: Note, Why: "there is no LF, so each CR is taken for a line end"})
			ends := &lineEndReader{Reader: s.text}
			s.text = ends
			buffer = ends.convert(buffer)
			searched = 0
		}

		end := 0
		if lastLF := bytes.LastIndexByte(buffer[searched:], '\n'); lastLF >= 0 {
			end = searched + lastLF + 1
		}
		if errors.Is(err, io.EOF) {
			if format.isTruncated != nil && format.isTruncated(buffer[end:]) {
				err = io.ErrUnexpectedEOF
			} else {
				end = len(buffer)
			}
		}
		if end > 0 {
			block := string(buffer[:end])
			s.emitLines(block, number, format)
			number += strings.Count(block, "\n")
			buffer = append(buffer[:0], buffer[end:]...)
		} else if len(buffer) > format.longest {
			s.add(Entry{Input: string(buffer), Base: s.Base, Place: s.lineStart(number), Truncated: true})
			s.flush()
			number++
			buffer = nil
			inLongLine = true
		}

		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return placedError{s.line(number), err}
		}
	}
}

// hasOnlyCRLines reports whether the start of a list has CRs and no LF, as a list that Excel saved for the
// Macintosh does. In any other list, a lone CR is part of the input.
func hasOnlyCRLines(start []byte) bool {
	return bytes.IndexByte(start, '\n') < 0 && bytes.Count(start, []byte("\r")) >= 2
}

// fill appends up to a block of text to the buffer. It returns as soon as it has something, so that a slow
// pipe's lines are not held back.
func (s *source) fill(buffer []byte) ([]byte, error) {
	buffer = slices.Grow(buffer, blockSize)
	full := len(buffer) + blockSize
	for {
		n, err := s.text.Read(buffer[len(buffer):full])
		buffer = buffer[:len(buffer)+n]
		if err != nil || len(buffer) == full || s.raw.Buffered() == 0 {
			return buffer, err
		}
	}
}

// emitLines emits the lines of a block that are not blank.
func (s *source) emitLines(block string, firstLine int, format lineFormat) {
	if isBlank(block) {
		return
	}
	if format.inspect != nil {
		format.inspect(block)
	}
	if format.forBlock != nil {
		format.newDecoder = format.forBlock(block)
	}
	start, base := s.lineStart(firstLine), s.Base
	s.emit(Batch{Bytes: len(block), Each: func(yield func(*Entry)) {
		var decode decoder
		if format.newDecoder != nil {
			decode = format.newDecoder()
		}
		e := Entry{Base: base, Place: start}
		number := firstLine
		for line := range strings.Lines(block) {
			switch {
			case isBlank(line):
			case decode == nil:
				e.Input, e.Place.Line = withoutLineEnd(line), number
				yield(&e)
			default: // a decoder may change the entry
				e = Entry{Place: start, Input: withoutLineEnd(line), Base: base}
				e.Place.Line = number
				decode(&e, yield)
			}
			number++
		}
	}})
}

func isBlank(text string) bool {
	return text == "" || text[0] <= ' ' && strings.TrimLeft(text, " \t\r\n") == ""
}

func withoutLineEnd(line string) string {
	return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
}
