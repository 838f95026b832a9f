package read

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
)

func readJSON(s *source) error {
	const storedFile = `{"urlrift":`
	if s.InFolder != "" {
		start, _ := s.raw.Peek(len(storedFile)) // an error comes again with the next read
		if string(start) == storedFile {
			return otherKindError{errors.New("it is a stored file of urlrift's")}
		}
	}
	if !s.isNamedAsJSONLines() && s.isOneJSONDocument() {
		return readJSONDocument(s)
	}
	columns := s.jsonColumns()
	newDecoder := func() decoder {
		records := &recordDecoder{
			columns: columns, maskPlace: s.Redactor.Level.Text, bases: baseCache{mapsIRIs: s.BaseColumn != ""},
		}
		return records.decode
	}
	hasEntries := false
	lacksAKey := func() bool { return columns.missing() != "" }
	err := s.watchJSONValues(newDecoder, lacksAKey, func(e *Entry) {
		hasEntries = hasEntries || e.Kind != Unreadable && e.Kind != Note
	})
	if err == nil && hasEntries {
		return columns.checkAllFound()
	}
	return err
}

// watchJSONValues calls eachJSONValue, and also shows each entry to see while isInDoubt returns true.
// Batches are decoded later by workers, but the reader must know by the end of the file whether a wanted key
// ever occurred.
func (s *source) watchJSONValues(newDecoder func() decoder, isInDoubt func() bool, see func(*Entry)) error {
	send := s.send
	s.send = func(batch Batch) {
		if isInDoubt() {
			batch.Each(see)
		}
		send(batch)
	}
	defer s.flush()
	return s.eachJSONValue(newDecoder)
}

func (s *source) isNamedAsJSONLines() bool {
	ending := extension(unrotatedName(s.Path))
	return ending == ".jsonl" || ending == ".ndjson"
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
	switch {
	case first == '[':
		return s.newJSONStream(firstLine, maxValue).readArray(newDecoder())
	case first == '{' && !s.isNamedAsJSONLines() && s.firstLineLeavesValueOpen():
		return s.newJSONStream(firstLine, maxValue).readValues(newDecoder())
	}
	return s.eachLine(lineFormat{
		firstLine: firstLine, longest: maxValue, newDecoder: newDecoder, isTruncated: isTruncatedJSON,
	})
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
		// Only the start of a long line is seen. If that start is mostly white space, the line is taken to
		// end there.
		if errors.Is(err, bufio.ErrBufferFull) && 2*len(trimmed) > len(line) {
			return false
		}
		return len(trimmed) == 0 || strings.IndexByte("{[,", trimmed[len(trimmed)-1]) >= 0
	}
}

func isTruncatedJSON(line []byte) bool {
	return errors.Is(json.NewDecoder(bytes.NewReader(line)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF)
}
