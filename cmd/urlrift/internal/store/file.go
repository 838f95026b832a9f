// Package store has what users keep: accept files, known departures and the writing of
// baselines. It also writes any file whole, and spools what has to wait.
//
// A stored file is JSON lines, under a header that gives its kind and version.
// docs/runs.md has the rules that the kinds share.
package store

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math"
	"os"
	"regexp"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Kind is what a header says that its file holds.
type Kind string

// The kinds.
const (
	Accept     Kind = "accept"
	Departures Kind = "departures"
	Baseline   Kind = "baseline"
)

var descriptions = map[Kind]string{
	Accept:     "an accept file of report",
	Departures: "a file of known departures",
	Baseline:   "a baseline",
}

// Description is for messages.
func (k Kind) Description() string { return descriptions[k] }

// newestVersion is that of both kinds of list. Package regress has the baseline's.
const newestVersion = 2

// A header is a file's first line.
type header struct {
	Kind    Kind `json:"urlrift"`
	Version int  `json:"version"`
	// Redacted says that the file was written with --redact, and so stays masked.
	Redacted bool `json:"redacted,omitempty"`
}

func withoutByteOrderMark(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// startOfHeader also finds one below a merge conflict marker.
var startOfHeader = regexp.MustCompile(`^\s*(?:<{7}.*\s*)?\{[^\n]*"urlrift"\s*:\s*"(\w+)"`)

// KindOf returns the kind of the stored file at path, or "" if there is none.
func KindOf(path string) Kind {
	match := startOfHeader.FindSubmatch(Start(path, 4<<10))
	if match == nil || Kind(match[1]).Description() == "" {
		return ""
	}
	return Kind(match[1])
}

// Start returns the first bytes of a regular file's text, and nil for any other path.
func Start(path string, length int64) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(withoutByteOrderMark(f), length)) // what was read will do
	return start
}

// Load reads the list at path. With mayBeMissing, a missing file is an empty list.
func Load(path string, kind Kind, mayBeMissing bool) (*List, error) {
	f, err := os.Open(path)
	switch isMissing := errors.Is(err, fs.ErrNotExist); {
	case isMissing && mayBeMissing:
		return newList(header{Kind: kind}, nil), nil
	case isMissing:
		return nil, fmt.Errorf("%s: no such file (--update writes it)", path)
	case err != nil:
		return nil, err
	}
	defer f.Close()
	return Read(f, path, kind)
}

// Read reads a list of any version. Its name is for messages.
func Read(r io.Reader, name string, kind Kind) (*List, error) {
	lines := bufio.NewScanner(withoutByteOrderMark(r))
	lines.Buffer(nil, math.MaxInt)
	var h header
	var entries []Entry
	for number := 1; lines.Scan(); number++ {
		var err error
		switch line := bytes.TrimSpace(lines.Bytes()); {
		case len(line) == 0:
		case bytes.HasPrefix(line, []byte("<<<<<<<")):
			err = errors.New("a merge conflict marker")
		case h.Version == 0:
			h, err = readHeader(line, kind)
		default:
			var e Entry
			e, err = readEntry(line, h)
			entries = append(entries, e)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	h.Kind = kind // an empty file has no header
	return newList(h, entries), lines.Err()
}

func readHeader(line []byte, kind Kind) (h header, err error) {
	err = json.Unmarshal(line, &h)
	switch {
	case h.Kind != kind && h.Kind.Description() != "":
		return h, fmt.Errorf("this is %s, and not %s", h.Kind.Description(), kind.Description())
	case err != nil || h.Kind != kind || h.Version < 1:
		return h, fmt.Errorf("not the header of %s", kind.Description())
	case h.Version > newestVersion:
		return h, fmt.Errorf("format version %d is newer than this urlrift reads (%d)", h.Version, newestVersion)
	}
	return h, nil
}

// Write writes the list as --update leaves it, sorted, in the newest version.
func (l *List) Write(w io.Writer) error {
	buffered := bufio.NewWriter(w)
	if err := json.NewEncoder(buffered).Encode(header{l.kind, newestVersion, l.isRedacted}); err != nil {
		return err
	}
	for _, e := range slices.SortedFunc(maps.Values(l.updated), compareEntries) {
		if err := writeEntry(buffered, e, l.kind); err != nil {
			return err
		}
	}
	return buffered.Flush()
}
