package main

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/drift"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/study"
	"github.com/urlrift/urlrift/compare/regress"
)

// The rest of the planted bugs would only make the tests slow.
const everyNthBug = 8

func TestOneBugIsAtMostThreeGroupsOfDrift(t *testing.T) {
	skipIfShort(t)
	for bugs := range slices.Chunk(slices.Concat(plantedInWHATWG, plantedInRFC), everyNthBug) {
		bug := bugs[0]
		groups := driftGroups(t, bug.frame, bug.parser())
		if len(groups) < 1 || len(groups) > 3 {
			t.Errorf("%s: %d groups", bug.name, len(groups))
		}
	}
}

func TestEachOfSeveralBugsHasAGroupOfDrift(t *testing.T) {
	skipIfShort(t)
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
	baseline, err := regress.Snapshot(frame, study.ProbeInputs())
	if err != nil {
		t.Fatal(err)
	}
	drifts, _, err := baseline.Check(p)
	if err != nil {
		t.Fatal(err)
	}
	log := drift.NewLog(t.Cleanup)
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

func TestMuchDriftFitsOneScreenAndIsWholeForPrograms(t *testing.T) {
	skipIfShort(t)
	t.Chdir(t.TempDir())
	urlrift(t, 0, "", "snapshot", "--builtin", "--parser=whatwg", "--output=b")
	var result struct {
		Total, Drifted int
		Groups         []struct{ Count int }
		Drift          []regress.Drift
	}
	if err := json.Unmarshal([]byte(urlrift(t, 1, "", "check", "--parser=net/url", "--format=json", "b")), &result); err != nil {
		t.Fatal(err)
	}
	inGroups := 0
	for _, g := range result.Groups {
		inGroups += g.Count
	}
	if result.Drifted < 1000 || len(result.Drift) != result.Drifted || inGroups != result.Drifted {
		t.Errorf("%d inputs drifted, %d are listed, and %d are in groups", result.Drifted, len(result.Drift), inGroups)
	}
	if !slices.IsSortedFunc(result.Drift, func(a, b regress.Drift) int { return int(b.Severity()) - int(a.Severity()) }) {
		t.Error("the drift is not gravest first")
	}

	var suite struct {
		Cases    []struct{} `xml:"testcase"`
		Failures int        `xml:"failures,attr"`
	}
	junit := urlrift(t, 1, "", "check", "--parser=net/url", "--format=junit", "b")
	if err := xml.Unmarshal([]byte(junit), &suite); err != nil {
		t.Fatal(err)
	}
	if len(suite.Cases) != result.Total || suite.Failures != result.Drifted || strings.Count(junit, "<failure ") != result.Drifted {
		t.Errorf("JUnit has %d cases and %d failures, want %d and %d", len(suite.Cases), suite.Failures, result.Total, result.Drifted)
	}

	text := urlrift(t, 1, "", "check", "--parser=net/url", "b")
	shown := strings.Count(text, " inputs)") + strings.Count(text, " input)")
	if strings.Count(text, "\n") > 40 || !strings.Contains(text, fmt.Sprintf("\nand %d more group", len(result.Groups)-shown)) {
		t.Errorf("want one screen, which counts the rest of %d groups:\n%s", len(result.Groups), text)
	}
}

func TestDamageAtTheEndGivesNoVerdictAndNoUpdate(t *testing.T) {
	skipIfShort(t)
	t.Chdir(t.TempDir())
	whole := urlrift(t, 0, strings.Repeat("http://a.example/\n", 10_000), "snapshot", "--output=-")
	damaged := strings.ReplaceAll(whole, `"host":"a.example"`, `"host":"b.example"`) + "<<<<<<< HEAD\n"
	if err := os.WriteFile("b", []byte(damaged), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, flag := range []string{"--update", "--format=json", "--format=junit"} {
		if out := urlrift(t, 2, "", "check", flag, "b"); out != "" {
			t.Errorf("%s printed %.200s", flag, out)
		}
	}
	if after, err := os.ReadFile("b"); err != nil || string(after) != damaged {
		t.Errorf("the baseline has changed (%v)", err)
	}
}
