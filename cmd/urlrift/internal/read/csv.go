package read

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

func readCSV(s *source) error {
	capped := &cappedReader{Reader: s.text, limit: maxValue}
	text := bufio.NewReaderSize(capped, headSize)
	head, err := text.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if len(bytes.Trim(head, " \t\r\n,;")) == 0 {
		return nil
	}
	if s.mendCRLines(head) {
		capped.Reader = s.text
	}
	t, err := findTable(head, s.Column)
	if err != nil {
		return err
	}
	if t.guessed {
		s.add(Entry{Place: s.line(t.headerLine), Note: "taken for the header, as it has no URL in column " + s.Column})
	}

	var raw bytes.Buffer // of the rows not yet returned
	rows := t.reader(io.TeeReader(text, &raw))
	for line := 1; ; {
		capped.next()
		start := rows.InputOffset()
		row, err := rows.Read()
		written := raw.Next(int(rows.InputOffset() - start))
		blank := len(written) - len(bytes.TrimLeft(written, "\r\n"))
		e := Entry{Base: s.Base, Place: s.line(line + bytes.Count(written[:blank], []byte("\n")))}
		line += bytes.Count(written, []byte("\n"))

		unclosed := errors.Is(err, csv.ErrQuote) && bytes.Count(written, []byte(`"`))%2 == 1 && raw.Len() == 0 && atEnd(text)
		if errors.Is(err, csv.ErrBareQuote) {
			again := t.reader(bytes.NewReader(written))
			again.LazyQuotes = true
			row, err = again.Read()
		}
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case t.delimiter == '\t' && misquoted(row, err) && (!unclosed || bytes.HasSuffix(written, []byte("\n"))):
			// Tab-separated exports do not quote, and their cells do have quotes in them.
			for plain := range strings.Lines(string(written[blank:])) {
				t.addRow(s, strings.Split(strings.TrimRight(plain, "\r\n"), "\t"), e)
				e.Place.Line++
			}
		case unclosed:
			return placedError{e.Place, errors.New("a quote is never closed; the file may be truncated")}
		case errors.Is(err, csv.ErrQuote):
			e.Problem = fmt.Sprintf("text follows a closing quote, in a row that ends before line %d", line)
			s.add(e)
		case err != nil:
			return placedError{e.Place, err}
		default:
			t.addRow(s, row, e)
		}
	}
}

// misquoted is also true where a quote has swallowed rows.
func misquoted(row []string, err error) bool {
	return errors.Is(err, csv.ErrQuote) || slices.ContainsFunc(row, func(cell string) bool {
		return strings.Contains(cell, "\t") && strings.Contains(cell, "\n")
	})
}

func atEnd(text *bufio.Reader) bool {
	_, err := text.Peek(1)
	return err != nil
}

func (t *table) reader(text io.Reader) *csv.Reader {
	rows := csv.NewReader(text)
	rows.Comma, rows.TrimLeadingSpace, rows.FieldsPerRecord = t.delimiter, t.padded, -1
	return rows
}

func (t *table) addRow(s *source, row []string, e Entry) {
	switch {
	case filled(row) == 0 || e.Place.Line == t.headerLine:
		return
	case e.Place.Line < t.headerLine:
		e.Skipped = "title row"
	case t.column >= len(row):
		e.Problem = fmt.Sprintf("the row ends before column %d", t.column+1)
	case filled(row[min(len(t.header), len(row)):]) > 0:
		e.Problem = fmt.Sprintf("%d cells in a table of %d; a cell with %q in it needs quotes", len(row), len(t.header), t.delimiter)
	case strings.TrimSpace(row[t.column]) == "":
		e.Skipped = "empty cell"
	case t.headerLine > 0 && slices.Equal(row, t.header):
		e.Skipped = "repeated header"
	default:
		e.Input = strings.Clone(row[t.column]) // or it would keep its whole row alive
	}
	s.add(e)
}

func filled(cells []string) (n int) {
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			n++
		}
	}
	return n
}
