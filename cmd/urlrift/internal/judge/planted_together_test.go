package judge_test

import (
	"slices"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/study"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
	"github.com/urlrift/urlrift/compare/regress"
)

// The third set of bugs was written without sight of the grouper.
func TestEachOfTenBugsHeadsAGroup(t *testing.T) {
	testkit.Long(t)
	for name, examplesOf := range map[string]func(*testing.T, regress.Frame, regress.Func) []regress.Input{
		"probe": examplesOfProbe, "check": examplesOfCheck,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			bugs, heading, groups := 0, 0, 0
			for _, ten := range slices.Concat(inTens(thirdInWHATWG), inTens(thirdInRFC)) {
				examples := examplesOf(t, ten[0].frame, together(ten))
				bugs, groups = bugs+len(ten), groups+len(examples)
				for _, bug := range ten {
					if slices.ContainsFunc(examples, bug.showsOn) {
						heading++
					} else {
						t.Logf("heads no group: %s", bug.name)
					}
				}
			}
			t.Logf("%d of %d bugs head one of %d groups", heading, bugs, groups)
			if 20*heading < 19*bugs || 2*groups > 3*bugs {
				t.Error("want 19 in 20, in at most 1.5 groups a bug")
			}
		})
	}
}

func examplesOfProbe(t *testing.T, frame regress.Frame, p regress.Func) (examples []regress.Input) {
	t.Helper()
	profile, err := regress.Prober{Expect: frame}.Probe(p, study.ProbeInputs, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, g := range profile.Departures {
		examples = append(examples, judge.Minimal(g.Examples[0]).Input)
	}
	return examples
}

func examplesOfCheck(t *testing.T, frame regress.Frame, p regress.Func) (examples []regress.Input) {
	t.Helper()
	for _, g := range driftGroups(t, frame, p) {
		examples = append(examples, g.Example.Input)
	}
	return examples
}

// inTens deals the bugs out, since neighbours in a list are of one component.
func inTens(bugs []plantedBug) [][]plantedBug {
	sets := make([][]plantedBug, (len(bugs)+9)/10)
	for i, bug := range bugs {
		sets[i%len(sets)] = append(sets[i%len(sets)], bug)
	}
	return sets
}

// together returns the parser that has all the bugs.
func together(bugs []plantedBug) regress.Func {
	parser := faithfulTo(bugs[0].frame)
	for _, bug := range bugs {
		inner := parser
		parser = func(in regress.Input) regress.Answer { return bug.mistake(inner, in) }
	}
	return parser
}

func (b plantedBug) showsOn(in regress.Input) bool {
	return departs(b.parser()(in), faithfulTo(b.frame)(in))
}
