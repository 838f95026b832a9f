// Package storedfile reads and writes the files that users keep for --accept: JSON
// lines, under a header that gives their kind and version.
//
// Package regress has a similar loop for baselines. To share it, a public package
// would have to export it: no internal package is open to both.
package storedfile

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"math"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Kind is what a header says that its file holds.
type Kind string

// The kinds.
const (
	Accept     Kind = "accept"
	Departures Kind = "departures"
	baseline   Kind = "baseline"
)

var descriptions = map[Kind]string{
	Accept:     "an accept file of report",
	Departures: "a file of known departures, of probe and check",
	baseline:   "a baseline",
}

// A Header is a file's first line.
type Header struct {
	Kind    Kind `json:"urlrift"`
	Version int  `json:"version"`
}

// Load gives the file at path to read. With --update, a missing file is no error.
func Load(path string, update bool, read func(io.Reader) error) error {
	f, err := os.Open(path)
	switch isMissing := errors.Is(err, fs.ErrNotExist); {
	case isMissing && update:
		return nil
	case isMissing:
		return fmt.Errorf("%s: no such file (--update writes it)", path)
	case err != nil:
		return err
	}
	defer f.Close()
	return read(f)
}

// Read gives each line after the header to readEntry, with the file's version. The
// file must be of newest's kind, and no newer. Its name is for messages.
func Read(r io.Reader, name string, newest Header, readEntry func(line []byte, version int) error) error {
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, math.MaxInt)
	version := 0
	for number := 1; lines.Scan(); number++ {
		var err error
		switch line := bytes.TrimSpace(lines.Bytes()); {
		case len(line) == 0:
		case bytes.HasPrefix(line, []byte("<<<<<<<")):
			err = errors.New("a merge conflict marker")
		case version == 0:
			version, err = readHeader(line, newest)
		default:
			err = readEntry(line, version)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	return lines.Err()
}

func readHeader(line []byte, newest Header) (version int, err error) {
	var h Header
	err = json.Unmarshal(line, &h)
	switch {
	case h.Kind != newest.Kind && descriptions[h.Kind] != "":
		return 0, fmt.Errorf("this is %s, and not %s", descriptions[h.Kind], descriptions[newest.Kind])
	case err != nil || h.Kind != newest.Kind || h.Version < 1:
		return 0, fmt.Errorf("not the header of %s", descriptions[newest.Kind])
	case h.Version > newest.Version:
		return 0, fmt.Errorf("format version %d is newer than this urlrift reads (%d)", h.Version, newest.Version)
	}
	return h.Version, nil
}

// Write writes the header, and then a line an entry.
func Write[Line any](w io.Writer, h Header, lines iter.Seq[Line]) error {
	buffered := bufio.NewWriter(w)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(h); err != nil {
		return err
	}
	for line := range lines {
		if err := encoder.Encode(line); err != nil {
			return err
		}
	}
	return buffered.Flush()
}
