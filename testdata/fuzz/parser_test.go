package fuzz_test

import (
	"testing"

	"github.com/urlrift/urlrift/compare/regress"
)

// planted is RFC 3986 with a bug that no built-in input shows: it drops a query that starts with "~" and has
// a "!" next.
func planted(in regress.Input) regress.Answer {
	a, _ := regress.RFC.Parse(in)
	if query := a.Fields[regress.Query].Text; len(query) > 1 && query[0] == '~' && query[1] == '!' {
		a.Fields[regress.Query] = regress.Some("")
	}
	return a
}

func FuzzParser(f *testing.F) {
	known := regress.KnownDepartures{Allow: []regress.Allowable{regress.Normalization}}
	known.Fuzz(f, regress.Func(planted), regress.RFC)
}
