// Package lines reads the JSON lines in which baselines, accept files and known departures are stored.
package lines

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decoded returns the text of a file as UTF-8, without a byte order mark.
func Decoded(r io.Reader) *bufio.Reader {
	return bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
}

// Each calls read with each line that is not blank, and with the line's place, as in "name:3".
// It takes the number of lines that were read before, and returns the number of the last line.
func Each(lines *bufio.Reader, name string, number int, read func(line []byte, source string) error) (int, error) {
	for {
		line, err := lines.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return number, fmt.Errorf("%s: %w", name, err)
		}
		if len(line) == 0 {
			return number, nil
		}
		number++
		source := fmt.Sprintf("%s:%d", name, number)
		switch line = bytes.TrimSpace(line); {
		case len(line) == 0:
		case conflictMarker.Match(line):
			return number, fmt.Errorf("%s: a merge conflict marker", source)
		default:
			if err := read(line, source); err != nil {
				return number, fmt.Errorf("%s: %w", source, err)
			}
		}
	}
}

// conflictMarker matches the lines with which Git marks a merge conflict.
var conflictMarker = regexp.MustCompile(`^[<=>|]{7}`)

// NewerVersion is the error for a file that a later release wrote.
func NewerVersion(version, newest int) error {
	return fmt.Errorf("format version %d is newer than this urlrift reads (%d)", version, newest)
}
