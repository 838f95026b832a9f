package read

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/urlrift/urlrift/compare"
)

func readJSON(s *source) error {
	const storedFile = `{"urlrift":`
	if s.InFolder != "" {
		start, _ := s.raw.Peek(len(storedFile)) // an error comes again with the next read
		if string(start) == storedFile {
			return otherKindError{errors.New("it is a stored file of urlrift's")}
		}
	}
	return s.eachJSONValue(func() decoder {
		records := &recordDecoder{column: s.Column, maskPlace: s.Redactor.Level.Text}
		return records.decode
	})
}

// eachJSONValue reads JSON lines, where a bad line spoils only itself, unless the
// file opens as one array or as an object spread over lines.
func (s *source) eachJSONValue(newDecoder func() decoder) error {
	firstLine, first, err := s.skipBlankLines(" \t")
	if errors.Is(err, io.EOF) {
		return nil
	}
	if err != nil {
		return err
	}
	ending := extension(unrotatedName(s.Path))
	isNamedAsLines := ending == ".jsonl" || ending == ".ndjson"
	switch {
	case first == '[':
		return s.newJSONDocument(firstLine, maxValue).readArray(newDecoder())
	case first == '{' && !isNamedAsLines && s.firstLineLeavesValueOpen():
		return s.newJSONDocument(firstLine, maxValue).readValues(newDecoder())
	}
	return s.eachLine(lineFormat{firstLine: firstLine, longest: maxValue, newDecoder: newDecoder, isTruncated: isTruncatedJSON})
}

// firstLineLeavesValueOpen reports whether the first line ends as those of indented JSON do.
func (s *source) firstLineLeavesValueOpen() bool {
	text := bufio.NewReader(s.text)
	s.text = text
	for n := 1; ; n++ {
		line, err := text.Peek(n)
		if err == nil && line[n-1] != '\n' {
			continue
		}
		trimmed := bytes.TrimRight(line, " \t\r\n")
		// Of a long line only the start is seen. It counts as ended if that is mostly blank.
		if errors.Is(err, bufio.ErrBufferFull) && 2*len(trimmed) > len(line) {
			return false
		}
		return len(trimmed) == 0 || strings.IndexByte("{[,", trimmed[len(trimmed)-1]) >= 0
	}
}

func isTruncatedJSON(line []byte) bool {
	return errors.Is(json.NewDecoder(bytes.NewReader(line)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF)
}

// A commentFilter counts the bare strings of a list of objects as comments, which
// is how the web-platform-tests write them. It holds the first strings back until
// it knows whether an object follows.
type commentFilter struct {
	add func(Entry)

	held         []Entry
	heldBytes    int
	isDecided    bool
	amongObjects bool
}

// maxHeldStrings is how far a list's first object may be from its start.
const maxHeldStrings = 1000

// take is given each entry with the first character of its value.
func (f *commentFilter) take(e Entry, first byte) {
	if first != '"' {
		f.amongObjects = f.amongObjects || !f.isDecided && first == '{'
		f.release()
		f.add(e)
		return
	}
	f.held = append(f.held, e)
	f.heldBytes += len(e.Input)
	if f.isDecided || len(f.held) == maxHeldStrings || f.heldBytes > maxValue {
		f.release()
	}
}

func (f *commentFilter) release() {
	for _, e := range f.held {
		if f.amongObjects && e.IsInput() && !isDivergentURL(&e) {
			e.Skipped = "comment"
		}
		f.add(e)
	}
	f.held = f.held[:0]
	f.isDecided = true
}

// isDivergentURL keeps a bad link from passing a gate as a comment.
func isDivergentURL(e *Entry) bool {
	return startsLikeURL(e.Input) && e.Compare().Outcome != compare.Agree
}
