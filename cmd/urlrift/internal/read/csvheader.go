package read

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/urlrift/urlrift/compare/redact"
)

// The header is looked for in this much of a file, after any blank lines.
const (
	headSize = 64 << 10
	headRows = 30
)

var urlHeaders = []string{"url", "uri", "href", "link", "address"}

// A table is where the URLs stand in a CSV file.
type table struct {
	delimiter       rune
	isPadded        bool // a space follows each delimiter
	header          []string
	headerLine      int // 0 without a header
	headerIsGuessed bool
	column          int // from 0
}

func (t *table) newReader(text io.Reader) *csv.Reader {
	rows := csv.NewReader(text)
	rows.Comma = t.delimiter
	rows.TrimLeadingSpace = t.isPadded
	rows.FieldsPerRecord = -1
	return rows
}

// findTable finds the delimiter, the header and the column of URLs. It gets the start of the file, the
// number of its first line, and --column.
func findTable(head []byte, firstLine int, column string, mask redact.Level) (table, error) {
	candidates := candidateTables(head, firstLine)
	names := urlHeaders
	if column != "" {
		names = []string{column}
	}
	best := namedHeader(candidates, names)
	if column == "" && best.isBelowHeader(candidates) {
		best = table{}
	}
	matches := best.columnsNamed(names)
	number, err := strconv.Atoi(column)
	// A --column such as "2024" is a column's number, unless the first line has it as a heading.
	isNumber := err == nil && best.headerLine != firstLine
	switch {
	case isNumber:
		return numberedColumn(candidates, number, mask)
	case len(matches) == 1:
		best.column = matches[0]
		return best, nil
	case len(matches) > 1:
		return best, fmt.Errorf("several columns could hold the URLs; choose among %s with --column",
			best.columnList(mask))
	}
	return best, fmt.Errorf("no column is headed %s; choose among %s with --column",
		strings.Join(names, " or "), likeliestHeader(candidates).columnList(mask))
}

// find returns a further column, by its heading or its number.
func (t *table) find(column string, mask redact.Level) (int, error) {
	if named := t.columnsNamed([]string{column}); len(named) == 1 && t.headerLine > 0 {
		return named[0], nil
	}
	if number, err := strconv.Atoi(column); err == nil && 1 <= number && number <= len(t.header) {
		return number - 1, nil
	}
	return 0, fmt.Errorf("no one column is headed %s; choose among %s", column, t.columnList(mask))
}

var hostOrPath = regexp.MustCompile(`\w\.\w+[./]\w`)

// columnList lists the columns for a message. It gives their numbers and not their headings if the header
// may be a row of data, which may hold secrets.
func (t table) columnList(mask redact.Level) string {
	isData := slices.ContainsFunc(t.header, func(cell string) bool {
		return holdsURL(cell) || hostOrPath.MatchString(cell) || redact.Secrets.Text(cell) != cell
	})
	if isData || mask == redact.Secrets {
		return fmt.Sprintf("the columns 1 to %d", len(t.header))
	}
	return quoteAll(t.header)
}

// candidateTables returns a candidate for each delimiter and each of the first rows as the header. The tab
// comes first, since it is the safest delimiter for a file of one column.
func candidateTables(head []byte, firstLine int) (candidates []table) {
	isUnpadded := func(cell string) bool { return !strings.HasPrefix(cell, " ") }
	for _, delimiter := range "\t,;" {
		rows := (&table{delimiter: delimiter}).newReader(bytes.NewReader(head))
		rows.LazyQuotes = true
		for range headRows {
			cells, err := rows.Read()
			if err != nil {
				break
			}
			if delimiter == '\t' && isMisquoted(cells, nil) {
				// A quote has swallowed rows. Only the first line belongs to this one.
				first, _, _ := strings.Cut(strings.Join(cells, "\t"), "\n")
				cells = strings.Split(first, "\t")
			}
			line, _ := rows.FieldPos(0)
			if line > 1 && len(cells) == 1 && isBlank(cells[0]) {
				continue // a line of spaces says nothing of the table's width
			}
			candidates = append(candidates, table{
				delimiter:  delimiter,
				isPadded:   delimiter != '\t' && len(cells) > 1 && !slices.ContainsFunc(cells[1:], isUnpadded),
				header:     cells,
				headerLine: firstLine + line - 1,
			})
		}
	}
	return candidates
}

// namedHeader returns the first candidate whose header has one of the names, or the zero table. A row with
// only one filled cell may be a title, so a later and wider row is preferred.
func namedHeader(candidates []table, names []string) (best table) {
	for _, t := range candidates {
		// A row of data may have the word "link" too.
		if len(t.columnsNamed(names)) == 0 || slices.ContainsFunc(t.header, holdsURL) {
			continue
		}
		beatsBest := countFilled(t.header) > 1 && (countFilled(best.header) == 1 || t.headerLine < best.headerLine)
		if best.header == nil || beatsBest {
			best = t
		}
	}
	return best
}

// relativeLink matches "a.html", "a/b" and "#top", and not the heading "Avg. position".
var relativeLink = regexp.MustCompile(`[./\\#?]\w`)

// isBelowHeader reports whether a row is data that happens to have a value such as "link". That is so if the row
// also has a relative link, and an earlier row could be its header.
func (t *table) isBelowHeader(candidates []table) bool {
	couldBeHeader := func(other table) bool {
		isAbove := other.delimiter == t.delimiter && other.headerLine < t.headerLine
		return isAbove && countFilled(other.header) >= countFilled(t.header)
	}
	return slices.ContainsFunc(t.header, relativeLink.MatchString) && slices.ContainsFunc(candidates, couldBeHeader)
}

func holdsURL(cell string) bool {
	return strings.Contains(cell, "://") || strings.HasPrefix(cell, "/")
}

func (t *table) columnsNamed(names []string) (columns []int) {
	for i, cell := range t.header {
		heading := strings.Trim(cell, ` "`)
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(heading, name) }) {
			columns = append(columns, i)
		}
	}
	return columns
}

// likeliestHeader picks the header when no heading is known. It prefers the delimiter that gives most rows
// the same number of cells, and several cells, and takes the first such row.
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
		// A spreadsheet pads a title to the table's width, so filled cells break a tie.
		return 2*alike*(min(len(t.header), 3)-1) + min(countFilled(t.header), 2)
	}
	return slices.MaxFunc(candidates, func(a, b table) int { return cmp.Compare(weight(a), weight(b)) })
}

func numberedColumn(candidates []table, number int, mask redact.Level) (table, error) {
	t := likeliestHeader(candidates)
	if number < 1 || number > len(t.header) {
		return t, fmt.Errorf("there is no column %d among %s", number, t.columnList(mask))
	}
	t.column = number - 1
	if strings.ContainsAny(t.header[t.column], `/\:.?#`) {
		t.headerLine = 0 // the row is data
	} else {
		t.headerIsGuessed = !slices.Contains(t.columnsNamed(urlHeaders), t.column)
	}
	return t, nil
}
