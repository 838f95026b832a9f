package judge_test

import (
	"slices"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/drift"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/redact"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/study"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
	"github.com/urlrift/urlrift/compare/regress"
)

// The rest of the planted bugs would only make the tests slow.
const everyNthBug = 8

func TestOneBugIsAtMostThreeGroupsOfDrift(t *testing.T) {
	testkit.Long(t)
	for bugs := range slices.Chunk(slices.Concat(plantedInWHATWG, plantedInRFC), everyNthBug) {
		bug := bugs[0]
		groups := driftGroups(t, bug.frame, bug.parser())
		if len(groups) < 1 || len(groups) > 3 {
			t.Errorf("%s: %d groups", bug.name, len(groups))
		}
	}
}

func TestEachOfSeveralBugsHasAGroupOfDrift(t *testing.T) {
	testkit.Long(t)
	var bugs []plantedBug
	for some := range slices.Chunk(plantedInWHATWG, everyNthBug) {
		bugs = append(bugs, some[0])
	}
	faithful := faithfulTo(regress.WHATWG)
	shows := func(bug plantedBug, in regress.Input) bool { return departs(bug.parser()(in), faithful(in)) }
	groups := driftGroups(t, regress.WHATWG, func(in regress.Input) regress.Answer {
		if i := slices.IndexFunc(bugs, func(bug plantedBug) bool { return shows(bug, in) }); i >= 0 {
			return bugs[i].parser()(in)
		}
		return faithful(in)
	})
	for _, bug := range bugs {
		if !slices.ContainsFunc(groups, func(g *drift.Group) bool { return shows(bug, g.Example.Input) }) {
			t.Errorf("%s: no group's example shows it", bug.name)
		}
	}
}

// driftGroups is what check finds on the built-in inputs when p takes a frame's place.
func driftGroups(t *testing.T, frame regress.Frame, p regress.Func) []*drift.Group {
	t.Helper()
	baseline, err := regress.Snapshot(frame, study.ProbeInputs)
	if err != nil {
		t.Fatal(err)
	}
	drifts, _, err := baseline.Check(p)
	if err != nil {
		t.Fatal(err)
	}
	log := drift.NewLog(redact.Redactor{}.Drift, t.Cleanup)
	drifted := map[regress.Input]bool{}
	for _, d := range drifts {
		drifted[d.Input] = true
		if err := log.Add(d); err != nil {
			t.Fatal(err)
		}
	}
	for in := range baseline.All() {
		if !drifted[in] {
			log.AddSteady(in)
		}
	}
	groups, err := log.Groups()
	if err != nil {
		t.Fatal(err)
	}
	return groups
}
