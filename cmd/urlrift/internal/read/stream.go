package read

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"
)

// A lineEndReader turns each CRLF and each lone CR into an LF.
type lineEndReader struct {
	io.Reader
	afterCR bool
}

func (r *lineEndReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	return len(r.convert(p[:n])), err
}

// convert changes the next piece of the text in place.
func (r *lineEndReader) convert(text []byte) []byte {
	if !r.afterCR && bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	converted := text[:0]
	for _, c := range text {
		switch {
		case c == '\r':
			converted = append(converted, '\n')
		case c != '\n' || !r.afterCR:
			converted = append(converted, c)
		}
		r.afterCR = c == '\r'
	}
	return converted
}

// skipBlankLines moves s.text past the lines that have only the given characters,
// however many they are. It returns the number of the next line and that line's
// first other character, or io.EOF if there is none.
func (s *source) skipBlankLines(blanks string) (line int, first byte, err error) {
	text := bufio.NewReader(s.text)
	var lineSoFar []byte
	var previous byte
	for line = 1; len(lineSoFar) <= maxValue; {
		c, err := text.ReadByte()
		switch {
		case errors.Is(err, io.EOF):
			return line, 0, io.EOF
		case err != nil:
			return line, 0, placedError{s.line(line), err}
		case c == '\n' && previous == '\r':
		case c == '\n' || c == '\r':
			line++
			lineSoFar = lineSoFar[:0]
		case strings.IndexByte(blanks, c) >= 0:
			lineSoFar = append(lineSoFar, c)
		default:
			s.text = io.MultiReader(bytes.NewReader(append(lineSoFar, c)), text)
			return line, c, nil
		}
		previous = c
	}
	return line, 0, placedError{s.line(line), tooLong(maxValue)}
}

// A recorder keeps a copy of what a library's decoder reads through it, until takeTo takes the text. So the
// written text and the place of each value are known.
type recorder struct {
	text  io.Reader
	limit int // the most bytes that are kept, so that an endless value is an error

	kept   bytes.Buffer
	offset int64 // of the first byte that is kept
	place  Place // the place of that byte
	err    error // an error of text, which is returned after the bytes that came with it
}

// Read fills all of p if it can. After each short read, encoding/json scans a run of spaces again from its
// start, which would take quadratic time.
func (r *recorder) Read(p []byte) (int, error) {
	if r.kept.Len() > r.limit {
		return 0, tooLong(r.limit)
	}
	p = p[:min(len(p), r.limit-r.kept.Len()+1)]
	filled := 0
	for filled < len(p) && r.err == nil {
		var n int
		n, r.err = r.text.Read(p[filled:])
		filled += n
	}
	if filled == 0 {
		return 0, r.err
	}
	return r.kept.Write(p[:filled])
}

// takeTo returns the kept text up to an offset, and the place where that text starts. The text is valid
// until the next Read.
func (r *recorder) takeTo(offset int64) ([]byte, Place) {
	text, start := r.kept.Next(int(offset-r.offset)), r.place
	r.offset = offset
	r.place = placeAfter(start, text)
	return text, start
}

// placeAfter returns the place that follows a text that starts at the given one.
func placeAfter(place Place, text []byte) Place {
	if lastLF := bytes.LastIndexByte(text, '\n'); lastLF >= 0 {
		place.Line += bytes.Count(text, []byte("\n"))
		place.Column = 1
		text = text[lastLF+1:]
	}
	place.Column += utf8.RuneCount(text)
	return place
}

// startsLikeURL tells a URL from a heading or a comment: its first word has "://"
// or a backslash, or starts with a slash.
func startsLikeURL(text string) bool {
	word, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	return strings.Contains(word, "://") || strings.Contains(word, `\`) || strings.HasPrefix(word, "/")
}
