package output

import (
	"io"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
)

var equalityTitles = map[compare.EqualityTest]string{
	compare.EqualText:      "Identical text",
	compare.EqualRFCSyntax: "RFC 3986, syntax-based normalization",
	compare.EqualRFCScheme: "RFC 3986, scheme-based normalization",
	compare.EqualWHATWG:    "WHATWG equality",
	compare.EqualOrigin:    "Same origin",
}

// Equality writes the answer of each test on A and B.
func Equality(p *screen.Page, a, b string, base *compare.Base) {
	const titleWidth = 39
	p.Value("A  ", a)
	p.Value("B  ", b)
	p.Gap()
	for _, test := range compare.EqualityTests() {
		answer := compare.Equal(test, a, b, base)
		line := screen.Pad(equalityTitles[test], titleWidth)
		switch {
		case answer.Equal:
			line += p.Paint(screen.Green, "yes")
		case answer.Applies:
			line += p.Paint(screen.Red, "no")
		default:
			line += p.Paint(screen.Yellow, "cannot tell")
		}
		if answer.A == answer.B {
			p.Line(line)
		} else {
			p.Linef("%s: the %s differs", line, answer.Component)
			p.Line("  A  " + around(answer.A, answer.B, screen.Columns-5))
			p.Line("  B  " + around(answer.B, answer.A, screen.Columns-5))
		}
		if answer.Reason != "" {
			p.Prose("  ", answer.Reason)
		}
	}
}

type equalityJSON struct {
	Test      compare.EqualityTest `json:"test"`
	Equal     *bool                `json:"equal"`
	Reason    string               `json:"reason,omitempty"`
	Component *compare.Component   `json:"component"`
	A         compare.Value        `json:"a"`
	B         compare.Value        `json:"b"`
}

// EqualityJSON writes what [Equality] does, as one object.
func EqualityJSON(w io.Writer, a, b string, base *compare.Base) error {
	var tests []equalityJSON
	for _, test := range compare.EqualityTests() {
		answer := compare.Equal(test, a, b, base)
		object := equalityJSON{Test: test, Reason: answer.Reason, A: answer.A, B: answer.B}
		if answer.Applies {
			object.Equal = &answer.Equal
		}
		if answer.A != answer.B {
			object.Component = &answer.Component
		}
		tests = append(tests, object)
	}
	return WriteJSON(w, struct {
		A     string         `json:"a"`
		B     string         `json:"b"`
		Base  compare.Value  `json:"base"`
		Tests []equalityJSON `json:"tests"`
	}{a, b, compare.Value{Text: base.String(), Present: base != nil}, tests})
}
