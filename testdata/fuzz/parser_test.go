package fuzz_test

import (
	"strings"
	"testing"

	"github.com/urlrift/urlrift/compare/regress"
)

// planted is RFC 3986 with a bug that no built-in input shows: it drops a query that has "~~" in it.
func planted(in regress.Input) regress.Answer {
	a, _ := regress.RFC.Parse(in)
	if strings.Contains(a.Fields[regress.Query].Text, "~~") {
		a.Fields[regress.Query] = regress.Some("")
	}
	return a
}

func FuzzParser(f *testing.F) {
	known := regress.KnownDepartures{Allow: []regress.Allowable{regress.Normalization}}
	known.Fuzz(f, regress.Func(planted), regress.RFC)
}
