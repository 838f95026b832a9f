package judge_test

import (
	"bytes"
	"io"
	"os"
	"slices"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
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

// driftGroups is what check finds on the built-in inputs when p takes a frame's place.
func driftGroups(t *testing.T, frame regress.Frame, p regress.Func) (groups []judge.DriftGroup) {
	t.Helper()
	baseline, err := regress.Snapshot(frame, study.ProbeInputs)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := baseline.Write(&file); err != nil {
		t.Fatal(err)
	}
	r, err := run.New(new(process.Process), run.Options{Output: os.DevNull})
	if err != nil {
		t.Fatal(err)
	}
	open := func(*regress.Baseline) (*parsers.Parser, error) {
		return &parsers.Parser{Parser: p, Name: parsers.Name(frame)}, nil
	}
	check := judge.Recheck(&file, "baseline", open, r.Options, judge.NewDriftLog(t.Cleanup))
	err = run.Do(r, check, func(io.Writer) (out run.Output[*judge.Drift, *judge.Check]) {
		out.End = func(summary *judge.Check) error {
			groups = summary.Groups
			return nil
		}
		return out
	})
	if err != nil {
		t.Fatal(err)
	}
	return groups
}
