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
	t, err := findTable(head, s.Column)
	if err != nil {
		return err
	}
	if t.guessed {
		s.Note(fmt.Sprintf("%s: taken for the header, as it has no URL in column %s", s.line(t.headerLine), s.Column))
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

		if errors.Is(err, csv.ErrBareQuote) {
			// Tab-separated exports do not quote, and URLs do have quotes in them.
			again := t.reader(bytes.NewReader(written))
			again.LazyQuotes = true
			row, err = again.Read()
		}
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, csv.ErrQuote) && bytes.Count(written, []byte(`"`))%2 == 1 && raw.Len() == 0 && atEnd(text):
			return placedError{e.Place, errors.New("a quote is never closed; the file may be truncated")}
		case errors.Is(err, csv.ErrQuote):
			e.Problem = fmt.Sprintf("text follows a closing quote, in a row that ends before line %d", line)
		case err != nil:
			return placedError{e.Place, err}
		case e.Place.Number <= t.headerLine || filled(row) == 0:
			continue
		default:
			t.fill(row, &e)
		}
		s.add(e)
	}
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

func (t *table) fill(row []string, e *Entry) {
	switch {
	case t.column >= len(row):
		e.Problem = fmt.Sprintf("the row ends before column %d", t.column+1)
	case t.header != nil && filled(row[min(len(t.header), len(row)):]) > 0:
		e.Problem = fmt.Sprintf("%d cells under %d headers; a cell with %q in it needs quotes", len(row), len(t.header), t.delimiter)
	case strings.TrimSpace(row[t.column]) == "":
		e.Skipped = "empty cell"
	case slices.Equal(row, t.header):
		e.Skipped = "repeated header"
	default:
		e.Input = strings.Clone(row[t.column]) // or it would keep its whole row alive
	}
}

func filled(cells []string) (n int) {
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			n++
		}
	}
	return n
}
