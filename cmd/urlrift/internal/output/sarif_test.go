package output_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/compare"
)

func TestSARIF(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a b#.txt", []byte("http://h/a\\b\nhttp://h/\nhttp://h/{x}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	data := command{Options: gate("path"), files: []string{filepath.FromSlash("./a b#.txt")}}.report(t, process.Tripped, "sarif")
	type region struct{ StartLine, StartColumn int }
	var log struct {
		Version string
		Runs    []struct {
			ColumnKind string
			Tool       struct {
				Driver struct{ Rules []struct{ ID string } }
			}
			Results []struct {
				RuleID, Level string
				Message       struct{ Text string }
				Locations     []struct {
					PhysicalLocation struct {
						ArtifactLocation struct{ URI string }
						Region           region
					}
				}
			}
		}
	}
	if err := json.Unmarshal([]byte(data), &log); err != nil {
		t.Fatal(err)
	}
	run := log.Runs[0]
	if log.Version != "2.1.0" || run.ColumnKind != "unicodeCodePoints" {
		t.Errorf("version %q, columnKind %q", log.Version, run.ColumnKind)
	}
	for i, cause := range compare.Catalogue() {
		if run.Tool.Driver.Rules[i].ID != string(cause.ID) {
			t.Errorf("no rule for %s", cause.ID)
		}
	}
	type result struct {
		Rule, Level, FirstLine, URI string
		Region                      region
	}
	var got []result
	for _, r := range run.Results {
		firstLine, _, _ := strings.Cut(r.Message.Text, "\n")
		firstLine, _, _ = strings.Cut(firstLine, " (")
		at := r.Locations[0].PhysicalLocation
		got = append(got, result{r.RuleID, r.Level, firstLine, at.ArtifactLocation.URI, at.Region})
	}
	want := []result{
		{"backslash-as-slash", "error", `http://h/a\b -> http://h/a/b`, "a%20b%23.txt", region{1, 1}},
		{"character-escaped", "warning", "http://h/{{x}} -> http://h/%7Bx%7D", "a%20b%23.txt", region{3, 1}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	empty := command{stdin: "http://h/"}.report(t, 0, "sarif")
	if !json.Valid([]byte(empty)) || !strings.Contains(empty, `"results": []`) {
		t.Errorf("a clean run gives %s", empty)
	}
}
