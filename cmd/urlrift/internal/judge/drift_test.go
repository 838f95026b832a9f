package judge_test

import (
	"slices"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/study"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
	"github.com/urlrift/urlrift/compare/redact"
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

// driftGroups is what check finds on the built-in inputs when p takes a frame's place.
func driftGroups(t *testing.T, frame regress.Frame, p regress.Func) []judge.DriftGroup {
	t.Helper()
	baseline, err := regress.Snapshot(frame, study.ProbeInputs)
	if err != nil {
		t.Fatal(err)
	}
	drifts, _, err := baseline.Check(p)
	if err != nil {
		t.Fatal(err)
	}
	log := judge.NewDriftLog(redact.Redactor{}, t.Cleanup)
	byInput := map[regress.Input]regress.Drift{}
	for _, d := range drifts {
		byInput[d.Input] = d
	}
	for in, answer := range baseline.All() {
		d, hasDrifted := byInput[in]
		if !hasDrifted {
			log.AddSteady(in, answer.Valid)
		} else if _, err := log.Add(d); err != nil {
			t.Fatal(err)
		}
	}
	return log.Groups()
}
