package read

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

func readJSON(s *source) error {
	const storedFile = `{"urlrift":`
	if s.InFolder != "" {
		start, _ := s.raw.Peek(len(storedFile)) // an error comes again with the next read
		if string(start) == storedFile {
			return otherKindError{errors.New("it is a stored file of urlrift's")}
		}
	}
	return s.readJSONValues(func(f *finder) ([]Entry, error) { return f.readRecord(s.Base, s.Redactor.Level.Text) },
		nil)
}

// A valueReader returns the entries of the value at a finder's cursor. They are valid until the next call.
type valueReader func(*finder) ([]Entry, error)

// A jsonLayout is how the values of a JSON file are laid out.
type jsonLayout uint8

const (
	jsonLines    jsonLayout = iota // a bad line spoils only itself
	jsonList                       // one array
	jsonSequence                   // values that follow one another, as jq writes them
	jsonDocument
)

// readJSONValues calls read for each value. newTextDecoder, if set, is for the lines that are no objects.
func (s *source) readJSONValues(read valueReader, newTextDecoder func() decoder) error {
	firstLine, first, err := s.skipBlankLines(" \t")
	if errors.Is(err, io.EOF) {
		return nil
	}
	if err != nil {
		return err
	}
	columns, layout := newColumns(s.Columns, s.BaseColumn), s.layoutOfJSON(first)
	hasEntries := false
	if layout == jsonLines {
		hasEntries, err = s.readJSONLines(firstLine, columns, read, newTextDecoder)
	} else {
		hasEntries, err = s.readJSONStream(firstLine, layout, columns, read)
	}
	if err != nil || !hasEntries {
		return err
	}
	return columns.missing()
}

// layoutOfJSON looks at the first value, and leaves the text to be read from its start.
func (s *source) layoutOfJSON(first byte) jsonLayout {
	ending := extension(unrotatedName(s.Path))
	switch {
	case first == '[':
		return jsonList
	case first == '"' || ending == ".jsonl" || ending == ".ndjson":
		return jsonLines
	}
	var passed bytes.Buffer
	var c jsonCursor
	c.reset(io.TeeReader(io.LimitReader(s.text, maxValue), &passed), Place{}, 2*maxValue)
	s.text = io.MultiReader(&passed, s.text)
	root := position{paths: newColumns(s.Columns, s.BaseColumn).paths}
	ownKeys := slices.Concat(recordKeys, s.Columns, []string{s.BaseColumn})
	var hasInput, hasOtherKey, hasInputKey, hasBaseOrLocation bool
	if c.kind() == '{' {
		c.each(func(key string) {
			leadsToColumn := root.below(key).paths != nil
			hasInput = hasInput || leadsToColumn || slices.Contains(inputKeys, key) && c.kind() != '{'
			hasOtherKey = hasOtherKey || !slices.Contains(ownKeys, key)
			hasInputKey = hasInputKey || key == "input" && c.kind() == '"'
			if key == "base" && c.kind() == '"' {
				base, _ := c.scalar() // the cursor keeps any error
				hasBaseOrLocation = hasBaseOrLocation || strings.Contains(base, "://")
				return
			}
			hasBaseOrLocation = hasBaseOrLocation || key == "location" && c.kind() == '{'
			c.skip()
		})
	} else {
		c.skip()
	}
	isBroken, hasJSONEnding := c.err != nil, slices.Contains(jsonEndings, ending)
	line, _, _ := bytes.Cut(passed.Bytes(), []byte("\n"))
	line = bytes.TrimSpace(line)
	isIndented := !isBroken && c.place.Line > 0 || bytes.ContainsAny(line[max(len(line)-1, 0):], "{[,")
	isOnlyValue := isBroken && (hasJSONEnding || isIndented || passed.Len() == maxValue) ||
		!isBroken && c.isAtEnd() && errors.Is(c.err, io.EOF)
	// On standard input, one line with an input may be JSON lines that happen to be one.
	isRecord := !isBroken && hasInput && (!hasOtherKey || !hasJSONEnding && !isIndented)
	// A program that feeds urlrift may add keys of its own to a record.
	isRecord = isRecord || !isBroken && hasInputKey && hasBaseOrLocation
	switch {
	case isOnlyValue && !isRecord && s.Format != Log:
		return jsonDocument
	case isIndented:
		return jsonSequence
	}
	return jsonLines
}

func (s *source) newFinder(c cursor, columns *columns, yield func(*Entry)) *finder {
	bases := baseCache{mapsIRIs: s.BaseColumn != ""}
	return &finder{cursor: c, columns: columns, yield: yield, bases: bases, address: sync.OnceValue(s.address)}
}

// releaseAll yields the entries of a value, or the problem that it has.
func (f *finder) releaseAll(entries []Entry, problem error, start Place) {
	if problem != nil {
		entries = []Entry{{Place: start, Kind: Unreadable, Why: problem.Error()}}
	}
	for _, e := range entries {
		f.release(e)
	}
}

func (s *source) readJSONLines(
	firstLine int, columns *columns, read valueReader, newTextDecoder func() decoder,
) (hasEntries bool, _ error) {
	// Workers decode the batches later. Until each column has been seen, a batch is decoded here too.
	send := s.send
	s.send = func(batch Batch) {
		if columns.missing() != nil {
			batch.Each(func(e *Entry) { hasEntries = hasEntries || e.Kind != Unreadable && e.Kind != Note })
		}
		send(batch)
	}
	newDecoder := func() decoder {
		c, line := new(jsonCursor), new(strings.Reader)
		f := s.newFinder(c, columns, nil)
		return func(e *Entry, yield func(*Entry)) {
			if newTextDecoder != nil && !startsObject(e.Input) {
				newTextDecoder()(e, yield)
				columns.isFound[0].CompareAndSwap(false, e.Kind == Judged)
				return
			}
			line.Reset(e.Input)
			c.reset(line, e.Place, 2*maxValue)
			entries, problem := read(f)
			if place, err := c.finish(); err != nil {
				problem = fmt.Errorf("not JSON at column %d: %w", place.Column, err)
			}
			f.yield = yield
			f.releaseAll(entries, problem, e.Place)
		}
	}
	err := s.eachLine(lineFormat{
		firstLine: firstLine, longest: maxValue, newDecoder: newDecoder, isTruncated: isTruncatedJSON,
	})
	return hasEntries, err
}

func startsObject(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " \t"), "{") }

func isTruncatedJSON(line []byte) bool {
	return errors.Is(jsontext.NewDecoder(bytes.NewBuffer(slices.Clone(line))).SkipValue(), io.ErrUnexpectedEOF)
}
