package read

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The header is looked for in this much of a file.
const (
	headSize = 64 << 10
	headRows = 30
)

var urlHeaders = []string{"url", "uri", "href", "link", "address"}

// A table is where the URLs stand in a CSV file.
type table struct {
	delimiter  rune
	padded     bool // a space follows each delimiter
	header     []string
	headerLine int // 0 without a header
	guessed    bool
	column     int
}

// headRowsOf yields each of the first rows as if it were the header. A file of
// one column has no delimiter, and is best read with the tab, which comes first.
func headRowsOf(head []byte) (candidates []table) {
	for _, delimiter := range "\t,;" {
		t := table{delimiter: delimiter}
		rows := t.reader(bytes.NewReader(head))
		rows.LazyQuotes = true
		for range headRows {
			row, err := rows.Read()
			if err != nil {
				break
			}
			t.header = row
			t.headerLine, _ = rows.FieldPos(0)
			t.padded = delimiter != '\t' && len(row) > 1 && !slices.ContainsFunc(row[1:], func(cell string) bool { return !strings.HasPrefix(cell, " ") })
			candidates = append(candidates, t)
		}
	}
	return candidates
}

func findTable(head []byte, column string) (table, error) {
	candidates, names := headRowsOf(head), urlHeaders
	if column != "" {
		names = []string{column}
	}
	// A title may stand above the header, so the first row that has the name wins,
	// unless it stands alone and a wider one follows.
	var best table
	var matches []int
	for _, t := range candidates {
		found := t.columnsNamed(names)
		if len(found) > 0 && !slices.ContainsFunc(t.header, looksLikeURL) && (matches == nil || filled(t.header) > 1 && (filled(best.header) == 1 || t.headerLine < best.headerLine)) {
			best, matches = t, found
		}
	}
	number, notNumber := strconv.Atoi(column)
	switch {
	case notNumber == nil && (len(matches) == 0 || best.headerLine > 1):
		return numberedColumn(candidates, number)
	case len(matches) == 1:
		best.column = matches[0]
		return best, nil
	case len(matches) > 1:
		return best, fmt.Errorf("several columns could hold the URLs; choose among %s with --column", quoteAll(best.header))
	}
	return best, fmt.Errorf("no column is headed %s; choose among %s with --column", strings.Join(names, " or "), quoteAll(likeliestHeader(candidates).header))
}

// looksLikeURL keeps a row of data that has the word "link" from being the header.
func looksLikeURL(cell string) bool {
	return strings.Contains(cell, "://") || strings.HasPrefix(cell, "/")
}

func (t *table) columnsNamed(names []string) (columns []int) {
	for i, cell := range t.header {
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(strings.Trim(cell, ` "`), name) }) {
			columns = append(columns, i)
		}
	}
	return columns
}

// likeliestHeader is the first row of the widest shape that most rows have.
func likeliestHeader(candidates []table) table {
	weight := func(t table) int {
		rows, alike := 0, 0
		for _, other := range candidates {
			if other.delimiter == t.delimiter {
				rows++
				if len(other.header) == len(t.header) {
					alike++
				}
			}
		}
		if 2*alike <= rows {
			return 0
		}
		// A spreadsheet pads a title to the table's width.
		return 2*alike*(min(len(t.header), 3)-1) + min(filled(t.header), 2)
	}
	return slices.MaxFunc(candidates, func(a, b table) int { return cmp.Compare(weight(a), weight(b)) })
}

func numberedColumn(candidates []table, number int) (table, error) {
	t := likeliestHeader(candidates)
	if number < 1 || number > len(t.header) {
		return t, fmt.Errorf("there is no column %d among %s", number, quoteAll(t.header))
	}
	t.column = number - 1
	if strings.ContainsAny(t.header[t.column], "/:.?#") {
		t.headerLine = 0
	} else {
		t.guessed = !slices.Contains(t.columnsNamed(urlHeaders), t.column)
	}
	return t, nil
}
