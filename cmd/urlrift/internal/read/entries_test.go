package read_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/compare"
)

// linksWithColumns writes each entry as its line, its column and what it holds.
func linksWithColumns(r *read.Reader, file read.File, text string) (lines []string) {
	r.Stdin = strings.NewReader(text)
	file.Path = "-"
	r.Read(file, func(batch read.Batch) {
		batch.Each(func(e *read.Entry) {
			line := fmt.Sprintf("%d:%d %s", e.Place.Line, e.Place.Column, e.Input)
			if !e.IsInput() {
				line += "(" + e.Why + ")"
			} else if e.Why != "" {
				line += " (" + e.Why + ")"
			}
			if e.IsInput() && e.Base != r.Base && e.Base.String() != "https://"+read.StandInHost+"/" {
				line += " <- " + e.Base.String()
			}
			lines = append(lines, line)
		})
	})
	return lines
}

// checkHoweverSaved wants the same entries of a text with any line ending and mark.
func checkHoweverSaved(t *testing.T, format read.Format, text string, want ...string) {
	t.Helper()
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	for name, saved := range map[string]string{
		"plain": text, "UTF-16": utf16, "gzip": string(gzipped(t, text)),
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"),
	} {
		if got := linksWithColumns(&read.Reader{}, read.File{Format: format}, saved); !slices.Equal(got, want) {
			t.Errorf("%s: %.200q\n got %.80q\nwant %.80q", name, text, got, want)
		}
	}
}

// A dataCase is a --column, a file, and what [located] should give.
type dataCase [3]string

// located writes each input as "line:column input", and any other entry with its line.
func located(format read.Format, column string, text io.Reader) string {
	var entries []string
	r := read.Reader{Columns: columnsOf(column), Stdin: text}
	if format == read.Log {
		r.Base = compare.NewBase("http://h")
	}
	r.Read(read.File{Path: "-", Format: format}, func(batch read.Batch) {
		batch.Each(func(e *read.Entry) {
			switch {
			case e.Kind == read.Failed:
				entries = append(entries, fmt.Sprintf("failure: %.24s", e.Why))
			case e.Kind == read.Unreadable:
				entries = append(entries, fmt.Sprintf("%d problem: %.24s", e.Place.Line, e.Why))
			case e.Kind == read.Skipped:
				entries = append(entries, fmt.Sprintf("%d %s", e.Place.Line, e.Why))
			case e.IsInput():
				entries = append(entries, fmt.Sprintf("%d:%d %s", e.Place.Line, e.Place.Column, e.Input))
			}
		})
	})
	return strings.Join(entries, "|")
}

// columnsOf cuts a list of --column at each "+".
func columnsOf(list string) []string {
	return strings.FieldsFunc(list, func(c rune) bool { return c == '+' })
}

// checkData reads each text as it is, and as Windows would save it.
func checkData(t *testing.T, format read.Format, cases []dataCase) {
	t.Helper()
	for _, tc := range cases {
		column, plain, want := tc[0], tc[1], tc[2]
		windows := strings.ReplaceAll(plain, "\n", "\r\n")
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
		if err != nil {
			t.Fatal(err)
		}
		for name, text := range map[string]io.Reader{
			"plain":            strings.NewReader(plain),
			"a byte at a time": iotest.OneByteReader(strings.NewReader("\ufeff" + windows)),
			"UTF-16":           strings.NewReader(utf16),
		} {
			if got := located(format, column, text); got != want {
				t.Errorf("%s: %.200q\n got %.300q\nwant %.300q", name, plain, got, want)
			}
		}
	}
}

// gzipped compresses a text.
func gzipped(t *testing.T, text string) []byte {
	t.Helper()
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	if _, err := io.WriteString(w, text); err != nil {
		t.Fatal(err)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

// What stands before the request line; the widths are 43, 110 and 91.
const (
	logStart     = `192.0.2.1 - - [25/Dec/2026:10:00:00 +0000] `
	haproxyStart = `lb haproxy[1]: ` +
		`192.0.2.1:4000 [25/Dec/2026:10:00:00.000] web app/a 0/0/0/1/1 200 5 - - ---- 1/1/0/0/0 0/0 {h} `
	balancerStart = `https 2026-12-25T10:00:00.000000Z app/lb/1 192.0.2.1:4000 10.0.0.1:80 0 0 0 200 200 34 366 `
)
