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
	"unicode/utf8"
)

func readCSV(s *source) error {
	firstLine, _, err := s.skipBlankLines(" \t,;")
	if errors.Is(err, io.EOF) {
		return nil
	}
	if err != nil {
		return err
	}
	text := bufio.NewReaderSize(s.text, headSize)
	head, err := text.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if endsFirstLineInCR(head) {
		s.add(Entry{
			Place: s.line(0), Kind: Note, Why: "the first line ends in a CR, so each CR is taken for a line end",
		})
		head = new(lineEndReader).convert(slices.Clone(head))
		text = bufio.NewReader(&lineEndReader{Reader: text})
	}
	first, others := "", s.Columns
	if len(others) > 0 {
		first, others = others[0], others[1:]
	}
	t, err := findTable(head, firstLine, first, s.Redactor.Level)
	if err != nil {
		return err
	}
	file := csvFile{source: s, table: t, bases: baseCache{mapsIRIs: true}}
	if err := file.findColumns(others); err != nil {
		return err
	}
	if t.headerIsGuessed {
		s.add(Entry{
			Place: s.line(t.headerLine), Kind: Note, Why: "taken for the header, as it has no URL in column " + first,
		})
	}
	return file.readRows(&recorder{text: text, limit: maxValue, place: s.lineStart(firstLine)})
}

// endsFirstLineInCR reports whether the first line ends in a lone CR, as in Excel's Macintosh format. That
// format has LFs only inside cells.
func endsFirstLineInCR(head []byte) bool {
	end := bytes.IndexAny(head, "\r\n")
	return end >= 0 && head[end] == '\r' && !bytes.HasPrefix(head[end:], []byte("\r\n"))
}

// A csvFile is a file whose table has been found.
type csvFile struct {
	*source
	table      table
	urlColumns []int // from 0, in order
	baseColumn int   // -1 for none
	bases      baseCache
}

func (f *csvFile) findColumns(others []string) (err error) {
	f.urlColumns, f.baseColumn = []int{f.table.column}, -1
	for _, name := range others {
		column, err := f.table.find(name, f.Redactor.Level)
		if err != nil {
			return err
		}
		f.urlColumns = append(f.urlColumns, column)
	}
	f.urlColumns = slices.Compact(slices.Sorted(slices.Values(f.urlColumns)))
	if f.BaseColumn != "" {
		f.baseColumn, err = f.table.find(f.BaseColumn, f.Redactor.Level)
	}
	return err
}

// A row is one record of a CSV file.
type row struct {
	cells   []string
	line    int                    // on which it starts
	placeOf func(column int) Place // where a cell starts, inside any quote
}

func (f *csvFile) readRows(text *recorder) error {
	rows := f.table.newReader(text)
	linesAbove := text.place.Line - 1 // the blank lines that were skipped before the CSV reader started
	for {
		cells, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		written, start := text.takeTo(rows.InputOffset())
		// The reader has passed over any empty lines before the row.
		trimmed := bytes.TrimLeft(written, "\r\n")
		start = placeAfter(start, written[:len(written)-len(trimmed)])

		isUnclosed := errors.Is(err, csv.ErrQuote) && bytes.Count(trimmed, []byte(`"`))%2 == 1 &&
			text.kept.Len() == 0 &&
			text.err != nil
		isTruncated := isUnclosed && !bytes.HasSuffix(trimmed, []byte("\n"))
		parser, parserLine := rows, start.Line-linesAbove
		if errors.Is(err, csv.ErrBareQuote) {
			// A quote inside a cell that is not quoted is a character like any other.
			parser, parserLine = f.table.newReader(bytes.NewReader(trimmed)), 1
			parser.LazyQuotes = true
			cells, err = parser.Read()
		}
		switch {
		case f.table.delimiter == '\t' && isMisquoted(cells, err) && !isTruncated:
			f.addUnquotedRows(string(trimmed), start)
		case isUnclosed:
			return placedError{start, errors.New("a quote is never closed; the file may be truncated")}
		case errors.Is(err, csv.ErrQuote):
			f.add(Entry{
				Place: start, Kind: Unreadable,
				Why: fmt.Sprintf("text follows a closing quote, in a row that ends before line %d", text.place.Line),
			})
		case err != nil:
			return placedError{start, err}
		default:
			f.addRow(row{cells: cells, line: start.Line, placeOf: func(cell int) Place {
				line, column := parser.FieldPos(cell)
				return cellPlace(trimmed, start, line-parserLine, column)
			}})
		}
	}
}

// cellPlace returns the place of a cell in a row as written. The cell starts after so many line ends in the
// row, at a column that counts bytes.
func cellPlace(written []byte, start Place, lineEnds, column int) Place {
	offset := 0
	for range lineEnds {
		offset += bytes.IndexByte(written[offset:], '\n') + 1
	}
	offset = min(offset+column-1, len(written))
	if bytes.HasPrefix(written[offset:], []byte(`"`)) {
		offset++
	}
	return placeAfter(start, written[:offset])
}

// isMisquoted reports whether a quote in a tab-separated row was not meant as quoting. Either the reader
// failed on it, or it made one cell of several rows.
func isMisquoted(cells []string, err error) bool {
	return errors.Is(err, csv.ErrQuote) || slices.ContainsFunc(cells, func(cell string) bool {
		return strings.Contains(cell, "\t") && strings.Contains(cell, "\n")
	})
}

// addUnquotedRows reads rows by splitting at tabs alone. Many tab-separated exports do not quote a cell that
// has quotes in it.
func (f *csvFile) addUnquotedRows(written string, start Place) {
	for line := range strings.Lines(written) {
		r := row{cells: strings.Split(strings.TrimRight(line, "\r\n"), "\t"), line: start.Line}
		r.placeOf = func(column int) Place {
			place := start
			for _, cell := range r.cells[:column] {
				place.Column += utf8.RuneCountInString(cell) + len("\t")
			}
			return place
		}
		f.addRow(r)
		start.Line++
	}
}

func (f *csvFile) addRow(r row) {
	t := &f.table
	if countFilled(r.cells) == 0 || r.line == t.headerLine {
		return
	}
	hasColumn := t.column < len(r.cells)
	// A row above the header is a title, unless it has a URL. Sorting a file can move rows of data above the
	// header.
	isTitle := r.line < t.headerLine && (!hasColumn || !startsLikeURL(r.cells[t.column]))
	e := Entry{Place: f.line(r.line)}
	last := f.urlColumns[len(f.urlColumns)-1]
	switch {
	case isTitle:
		e.Kind, e.Why = Skipped, "title row"
	case last >= len(r.cells):
		e.Kind, e.Why = Unreadable, fmt.Sprintf("the row ends before column %d", last+1)
	case countFilled(r.cells[min(len(t.header), len(r.cells)):]) > 0:
		e.Kind, e.Why = Unreadable, fmt.Sprintf("%d cells in a table of %d; a cell with %q in it needs quotes",
			len(r.cells), len(t.header), t.delimiter)
	case t.headerLine > 0 && slices.Equal(r.cells, t.header):
		e.Kind, e.Why = Skipped, "repeated header"
	default:
		f.addCells(r)
		return
	}
	f.add(e)
}

func (f *csvFile) addCells(r row) {
	base := f.Base
	if 0 <= f.baseColumn && f.baseColumn < len(r.cells) && countFilled(r.cells[f.baseColumn:][:1]) > 0 {
		base = f.bases.get(r.cells[f.baseColumn])
	}
	for _, column := range f.urlColumns {
		if strings.TrimSpace(r.cells[column]) == "" {
			f.add(Entry{Place: f.line(r.line), Kind: Skipped, Why: "empty cell"})
			continue
		}
		// The cell is copied, or it would keep its whole row alive.
		f.add(Entry{Place: r.placeOf(column), Input: strings.Clone(r.cells[column]), Base: base})
	}
}

func countFilled(cells []string) (n int) {
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			n++
		}
	}
	return n
}
