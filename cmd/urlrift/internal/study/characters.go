package study

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
)

// A Treatment is what a frame does with a character in a component.
type Treatment string

// The treatments.
const (
	Keeps      Treatment = "keeps"
	Escapes    Treatment = "escapes"
	Rejects    Treatment = "rejects"
	Delimiter  Treatment = "delimiter"
	Lowercases Treatment = "lowercases"
	Removes    Treatment = "removes"
)

// A Cell is one character tried in one component.
type Cell struct {
	Input  string    `json:"input"`
	RFC    Treatment `json:"rfc"`
	WHATWG Treatment `json:"whatwg"`
}

// A Row is a run of characters that are treated alike. Cells are those of the
// first, in the order of the components.
type Row struct {
	Label   string `json:"label"`
	Special []Cell `json:"special"` // with http
	Other   []Cell `json:"other"`   // with a scheme that is not special
}

// Characters tries each ASCII character in each component.
func Characters() (rows []Row) {
	var first byte
	for c := range byte(utf8.RuneSelf) {
		row := Row{name(c), cells("http", c), cells("x", c)}
		if c > 0 && class(c) != 0 && class(c) == class(c-1) && rows[len(rows)-1].treatments() == row.treatments() {
			rows[len(rows)-1].Label = name(first) + "-" + name(c)
		} else {
			rows, first = append(rows, row), c
		}
	}
	return rows
}

// class tells the runs that may share a row. Each punctuation mark has its own.
func class(c byte) byte {
	for _, r := range []string{"\x01\x1f", "09", "AZ", "az"} {
		if r[0] <= c && c <= r[1] {
			return r[0]
		}
	}
	return 0
}

func name(c byte) string {
	switch {
	case c == ' ':
		return "space"
	case c < ' ' || c > '~':
		return fmt.Sprintf("0x%02X", c)
	}
	return string(c)
}

func (r Row) treatments() (all string) {
	for i := range r.Special {
		all += fmt.Sprint(r.Special[i].RFC, r.Special[i].WHATWG, r.Other[i].RFC, r.Other[i].WHATWG)
	}
	return all
}

func cells(scheme string, c byte) (list []Cell) {
	for component, template := range []string{
		"_://h/", "S://_@h/", "S://_/", "S://h:_/", "S://h/_", "S://h/?_", "S://h/#_",
	} {
		component := compare.Component(component)
		before, after := "a", "z"
		if component == compare.Port {
			before, after = "1", "1"
		} else if component == compare.Host && c == ':' {
			after = "1" // so that it can start a port
		}
		input := strings.Replace(strings.Replace(template, "S", scheme, 1), "_", before+string(c)+after, 1)
		byRFC, byWHATWG := compare.Compare(input, nil).Readings()
		list = append(list, Cell{
			input, treatment(byRFC, component, before, c, after), treatment(byWHATWG, component, before, c, after),
		})
	}
	return list
}

func treatment(r compare.Reading, component compare.Component, before string, c byte, after string) Treatment {
	if !r.Valid {
		return Rejects
	}
	got := r.Components[component].Text
	if component == compare.Path {
		got = strings.TrimPrefix(got, "/")
		if strings.Contains(got, "/") {
			return Delimiter
		}
	}
	switch got {
	case before + string(c) + after:
		return Keeps
	case fmt.Sprintf("%s%%%02X%s", before, c, after):
		return Escapes
	case before + strings.ToLower(string(c)) + after:
		return Lowercases
	case before + after:
		return Removes
	}
	return Delimiter
}
