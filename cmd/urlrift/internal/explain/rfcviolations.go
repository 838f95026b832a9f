package explain

import (
	"fmt"
	"slices"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/rfc"
)

// textAround makes a reference of a component, valid if the component is.
var textAround = map[compare.Component]struct{ before, after string }{
	compare.Userinfo: {"//", "@"},
	compare.Host:     {"//", ""},
	compare.Port:     {"//:", ""},
	compare.Path:     {"///", ""},
	compare.Query:    {"?", ""},
	compare.Fragment: {"#", ""},
}

// violations has a step for each component of a text that breaks the grammar.
// The text is the input or the base, as the place says.
func violations(rec *compare.Record, in compare.Place, text string) (steps []Step) {
	pieces, _ := compare.Result{Input: text}.Cuts()
	var found []compare.Component
	add := func(c compare.Component, action string) {
		if !slices.Contains(found, c) {
			found = append(found, c)
			steps = append(steps, Step{Action: action, Components: []compare.Component{c}})
		}
	}
	for _, e := range rec.RFC.Errors {
		if e.In == in {
			add(componentAt(pieces, e.Offset), fmt.Sprintf("byte %d of the %s breaks the rule %s", e.Offset, in, e.Rule))
		}
	}
	if len(steps) == 0 {
		return nil
	}
	// The record has only the first violations, which may all be in one component.
	for _, piece := range pieces {
		around, ok := textAround[piece.Component]
		isUnused := in == compare.InBase && piece.Component == compare.Fragment // section 5.1
		if ok && !isUnused && !rfc.Split(around.before+text[piece.Start:piece.End]+around.after).Valid() {
			add(piece.Component, fmt.Sprintf("the %s of the %s breaks the grammar", piece.Component, in))
		}
	}
	return steps
}

// componentAt returns the first piece that ends after offset, or the last.
func componentAt(pieces []compare.Piece, offset int) compare.Component {
	i := slices.IndexFunc(pieces, func(p compare.Piece) bool { return offset < p.End })
	if i < 0 {
		i = len(pieces) - 1
	}
	return pieces[i].Component
}
