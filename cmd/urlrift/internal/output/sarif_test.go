package output_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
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
	data := command{Options: gate("path"), files: []string{filepath.FromSlash("./a b#.txt")}}.report(t, process.Tripped,
		"sarif")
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

func TestSARIFKeepsTheGravestThatCodeScanningTakes(t *testing.T) {
	list := strings.Repeat("http://h/a b\n", 25_000) + "http://h/a\\b\nhttp://h/c d\n"
	var log struct {
		Runs []struct {
			Results []struct {
				Level               string
				PartialFingerprints map[string]string
			}
		}
	}
	data := command{Options: gate("path"), stdin: list}.report(t, process.Tripped, "sarif")
	if err := json.Unmarshal([]byte(data), &log); err != nil {
		t.Fatal(err)
	}
	results := log.Runs[0].Results
	fingerprints := map[string]bool{}
	for _, r := range results {
		fingerprints[r.PartialFingerprints["urlriftLink/v1"]] = true
	}
	if len(results) != 25_000 || len(fingerprints) != 25_000 || results[24_999].Level != "error" {
		t.Errorf("%d results with %d fingerprints, and the last is %+v",
			len(results), len(fingerprints), results[len(results)-1])
	}
	if !strings.Contains(data, "Of 25,002 results") {
		t.Error("it does not say that some are left out")
	}
}

func TestAFingerprintDoesNotDependOnTheLine(t *testing.T) {
	fingerprint := func(list string) string {
		return regexp.MustCompile(`"urlriftLink/v1":"[^"]+"`).FindString(
			command{stdin: list}.report(t, 0, "sarif"),
		)
	}
	first, moved := fingerprint("http://h/a b"), fingerprint("http://h/\nhttp://h/a b")
	other := fingerprint("http://h/a c")
	if first != moved || first == other {
		t.Errorf("%s, once moved %s, and of another link %s", first, moved, other)
	}
}
