package read

import (
	"errors"
	"fmt"
)

const maxKeyless = 10_000

// A jsonStream is a JSON file that is not cut into lines.
type jsonStream struct {
	*finder
	json  jsonCursor
	index int // of the current value of a list or a sequence, from 1

	// keyless has the values that have no link. They are unreadable if some value has the key for an input.
	keyless   []Entry
	hasRecord bool
	isInValue bool // the text broke off inside a value
}

func (s *source) newJSONStream(firstLine, limit int, columns *columns) *jsonStream {
	stream := new(jsonStream)
	stream.json.reset(&lineEndReader{Reader: s.text}, s.lineStart(firstLine), limit)
	stream.finder = s.newFinder(&stream.json, columns, func(e *Entry) { s.add(*e) })
	return stream
}

func (s *source) readJSONStream(
	firstLine int, layout jsonLayout, columns *columns, read valueReader,
) (hasEntries bool, _ error) {
	stream := s.newJSONStream(firstLine, maxValue, columns)
	if layout == jsonList {
		stream.each(func(string) {
			if s.InFolder == "" || s.Format != JSON || stream.kind() != '"' {
				stream.readValue(read)
				return
			}
			// Nobody has said that a file in a folder lists URLs. It may be ["1.0", "1.1"].
			stream.index, stream.holds = stream.index+1, false
			stream.leaf(position{findsByKey: true, namesURL: true, isInList: true})
		})
	}
	for layout != jsonList && !stream.json.isAtEnd() {
		if layout == jsonDocument {
			stream.readDocument()
		} else {
			stream.readValue(read)
		}
	}
	return stream.hasRecord || layout == jsonDocument, stream.end()
}

// readValue adds the entries of the next value of a list or a sequence.
func (j *jsonStream) readValue(read valueReader) {
	j.json.start = Place{}
	entries, problem := read(j.finder)
	if j.isInValue = j.json.err != nil; j.isInValue {
		return
	}
	j.index++
	place := j.json.start
	place.Index = j.index
	_, isKeyless := errors.AsType[noKeyError](problem)
	j.hasRecord = j.hasRecord || problem == nil
	if isKeyless && !(position{paths: j.paths}).leadsToColumn() {
		if len(entries) == 0 && len(j.keyless) < maxKeyless {
			j.keyless = append(j.keyless, Entry{Place: place, Kind: Unreadable, Why: problem.Error()})
		}
		problem = nil // the value is a document
	}
	if j.hasRecord {
		j.releaseAll(j.keyless, nil, place)
		j.keyless = nil
	}
	for i := range entries {
		if entries[i].Place.File == place.File {
			entries[i].Place.Index = j.index
		}
	}
	j.releaseAll(entries, problem, place)
}

// end checks that nothing more follows, and gives any error its place.
func (j *jsonStream) end() error {
	place, err := j.json.finish()
	if err == nil || errors.Is(err, errNotText) {
		return err
	}
	if j.isInValue {
		place.Index = j.index + 1
	}
	return placedError{
		place, fmt.Errorf("at or after line %d, column %d: %w", place.Line, place.Column, explainEOF(err)),
	}
}
