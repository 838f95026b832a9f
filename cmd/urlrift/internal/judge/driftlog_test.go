package judge_test

import (
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

func TestALongExampleIsCutAndItsDriftIsNot(t *testing.T) {
	long := strings.Repeat("é", 50_000)
	change := regress.Change{
		Field: regress.Path, Severity: compare.SeverityPath,
		Old: regress.Some("/" + long + "a" + long), New: regress.Some("/" + long + "b" + long),
	}
	log := judge.NewDriftLog(t.Cleanup)
	drift := regress.Drift{Input: regress.Input{Text: "x:" + change.Old.Text}, Changes: []regress.Change{change}}
	if err := log.Add(drift, drift); err != nil {
		t.Fatal(err)
	}
	groups := log.Groups()
	if len(groups) != 1 {
		t.Fatalf("got %d groups", len(groups))
	}
	shown := groups[0].Example.Changes[0].New.Text
	if len(shown) > 5000 || strings.Trim(shown, "é…") != "b" || !strings.HasPrefix(shown, "…") ||
		!strings.HasSuffix(shown, "…") {
		t.Errorf("the example has %d bytes, want an excerpt around the difference: %.40q", len(shown), shown)
	}
	err := log.Each(func(d regress.Drift, _ string) {
		if d.Changes[0] != change {
			t.Error("the drift itself has been cut")
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}
