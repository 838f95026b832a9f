package explain

import (
	"errors"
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

// violations has a step for each rule that a component of a text breaks.
// The text is the input or the base, as the place says.
func violations(rec *compare.Record, in compare.Place, text string) (steps []Step) {
	pieces, _ := compare.Result{Input: text}.Cuts()
	found := map[compare.Component][]rfc.Rule{}
	add := func(c compare.Component, rule rfc.Rule, action string) {
		if !slices.Contains(found[c], rule) {
			found[c] = append(found[c], rule)
			steps = append(steps, stepAbout(c, action, absent))
		}
	}
	for _, e := range rec.RFC.Errors {
		if e.In == in {
			add(componentOf(e, pieces),
				e.Rule, fmt.Sprintf("byte %d of the %s breaks the rule %s: %s", e.Offset, in, e.Rule, e.Message))
		}
	}
	if len(steps) == 0 {
		return nil
	}
	// The record has only the first violations, which may all be in one component.
	for _, piece := range pieces {
		around, ok := textAround[piece.Component]
		isUnused := in == compare.InBase && piece.Component == compare.Fragment // section 5.1
		_, err := rfc.Parse(around.before + text[piece.Start:piece.End] + around.after)
		if rejection, isRejected := errors.AsType[*rfc.SyntaxError](err); ok && !isUnused && isRejected &&
			found[piece.Component] == nil {
			first := rejection.Violations[0]
			add(piece.Component, first.Rule,
				fmt.Sprintf("the %s of the %s breaks the rule %s: %s",
					piece.Component, in, first.Rule, first.Message()))
		}
	}
	return steps
}

// componentOf returns the component that a violation is in.
func componentOf(e compare.RFCError, pieces []compare.Piece) compare.Component {
	if e.Rule == "scheme" { // the lenient split has an ill-formed scheme in its path
		return compare.Scheme
	}
	if i := slices.IndexFunc(pieces, func(p compare.Piece) bool { return e.Offset < p.End }); i >= 0 {
		return pieces[i].Component
	}
	// It is at the end of the text. In "x://a " that is the host, and not the empty path.
	last := len(pieces) - 1
	isEmptyPath := pieces[last].Component == compare.Path && pieces[last].Start == pieces[last].End
	if isEmptyPath && last > 0 && pieces[last-1].Component != compare.Scheme {
		last--
	}
	return pieces[last].Component
}
