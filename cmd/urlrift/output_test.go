package main

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/compare"
)

// The secrets are spelled with ZQ, which nothing else in an output has.
func TestNoOutputShowsASecret(t *testing.T) {
	skipIfShort(t)
	random := rand.New(rand.NewPCG(12, 12))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	punctuation := strings.Split(`  / \ @ : ? # % ; = & ?a= #a= /../ é | " ' , [`, " ")
	secret := func() string {
		return pick("ZQZQ", "77") + pick(punctuation...) + "ZQZQ" + pick(punctuation...) + "ZQZQ"
	}
	var inputs []string
	for range 3000 {
		start := pick("https://", " //", "https//", "http://CORP/", "postgres://", "", "jdbc:x://")
		inputs = append(inputs, start+"u:"+secret()+"@"+pick("h", "H:443", "[::1")+pick("", "/a b", `/a\b`)+pick("", "?k=ZQZQ", "#ZQZQ", ";k=ZQZQ"))
	}
	// These are refused, and the reader does not hold the second as far as its "@".
	inputs = append(inputs, "https://u:"+strings.Repeat("ZQZQ", 400_000)+"@h", "https://u:"+strings.Repeat("ZQZQ", 1_000_000)+"@h")

	for _, format := range output.FormatNames() {
		for _, base := range [][]string{nil, {"--base", "https://u:ZQZQ@h/?k=ZQZQ"}} {
			out := urlrift(t, 0, strings.Join(inputs, "\n"), append([]string{"report", "--redact", "--format", string(format)}, base...)...)
			if i := strings.Index(strings.ToUpper(out), "ZQZQ"); i >= 0 {
				t.Errorf("%s shows a secret: %s", format, out[max(i-200, 0):i+4])
			}
			if !strings.Contains(out, "redacted") {
				t.Errorf("%s does not say that it is redacted", format)
			}
		}
	}
}

func TestNoMessageShowsASecret(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, tc := range []struct {
		file, text string
		status     int
		flags      []string
	}{
		{"a.csv", "https://u:Z,Z@h/,3", 2, nil},
		{"a.csv", "1,https://h/?k=Z,Z", 2, []string{"--column", "9"}},
		{"a.csv", "url,n\nhttps://u:Z,Z@h/", 0, nil},
		{"a.md", "See https://u:Z<Z@h/", 0, nil},
		{"a.jsonl", `{"url":"https://u:p\Z@h"}`, 2, nil},
		{"a.json", `[{"url":"https://u:p"Z@h"}]`, 2, nil},
		{"a.txt", "a b", 2, []string{"--base", "https://u:1/Z/Z@h/../a b"}},
		{"accepted", `{"urlrift":"accept","version":1}` + "\n" + `{"input":"x://u:*@Z#k=***","cause":"neither"}`, 0, []string{"--accept"}},
	} {
		if err := os.WriteFile(tc.file, []byte(tc.text+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		args := slices.Concat([]string{"report", "--redact", "--format", "concise"}, tc.flags, []string{tc.file})
		out, err := exec.Command("urlrift", args...).CombinedOutput()
		if exitStatus(err) != tc.status || strings.Contains(string(out), "Z") {
			t.Errorf("%q gives %q, %v", tc.text, out, err)
		}
	}
}

func TestSARIF(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a b#.txt", []byte("http://h/a\\b\nhttp://h/\nhttp://h/{x}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	urlrift(t, 1, "", "report", "--fail-on", "path", "--output", "out.sarif", filepath.FromSlash("./a b#.txt"))
	data, err := os.ReadFile("out.sarif")
	if err != nil {
		t.Fatal(err)
	}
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
	if err := json.Unmarshal(data, &log); err != nil {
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
	if empty := urlrift(t, 0, "http://h/", "report", "--format", "sarif"); !json.Valid([]byte(empty)) || !strings.Contains(empty, "\"results\":[\n]") {
		t.Errorf("a clean run gives %s", empty)
	}
}
