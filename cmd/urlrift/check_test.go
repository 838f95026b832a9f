package main

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
	"github.com/urlrift/urlrift/compare/regress"
)

func TestMuchDriftFitsOneScreenAndIsWholeForPrograms(t *testing.T) {
	testkit.Long(t)
	t.Chdir(t.TempDir())
	urlrift(t, 0, "", "snapshot", "--builtin", "--parser=whatwg", "--output=b")
	var result struct {
		Total, Drifted int
		Groups         []struct{ Count int }
		Drift          []regress.Drift
	}
	if err := json.Unmarshal(
		[]byte(urlrift(t, 1, "", "check", "--parser=net/url", "--format=json", "b")), &result,
	); err != nil {
		t.Fatal(err)
	}
	inGroups := 0
	for _, g := range result.Groups {
		inGroups += g.Count
	}
	if result.Drifted < 1000 || len(result.Drift) != result.Drifted || inGroups != result.Drifted {
		t.Errorf("%d inputs drifted, %d are listed, and %d are in groups", result.Drifted, len(result.Drift), inGroups)
	}
	if !slices.IsSortedFunc(result.Drift, func(a, b regress.Drift) int {
		return int(b.Severity()) - int(a.Severity())
	}) {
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
	if len(suite.Cases) != result.Total || suite.Failures != result.Drifted ||
		strings.Count(junit, "<failure ") != result.Drifted {
		t.Errorf("JUnit has %d cases and %d failures, want %d and %d",
			len(suite.Cases), suite.Failures, result.Total, result.Drifted)
	}

	text := urlrift(t, 1, "", "check", "--parser=net/url", "b")
	shown := strings.Count(text, " inputs)") + strings.Count(text, " input)")
	if strings.Count(text, "\n") > 40 ||
		!strings.Contains(text, fmt.Sprintf("\nand %d more group", len(result.Groups)-shown)) {
		t.Errorf("want one screen, which counts the rest of %d groups:\n%s", len(result.Groups), text)
	}
}

func TestDamageAtTheEndGivesNoVerdictAndNoUpdate(t *testing.T) {
	testkit.Long(t)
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
