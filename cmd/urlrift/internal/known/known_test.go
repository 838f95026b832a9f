package known_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/known"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

const fixture = "../../../../testdata/departures-v1.jsonl"

type fields = []regress.Field

var inFixture = []known.Entry{
	{Input: regress.Input{Text: "../a"}, Fields: fields{"valid"}, Severity: compare.SeverityVerdict, Label: "newly accepted"},
	{Input: regress.Input{Text: "../a", Base: regress.Some("http://a.example/caf\xe9")}, Fields: fields{"path", "href"}, Severity: compare.SeverityPath, Label: "path changed"},
	{Input: regress.Input{Text: "http://a.example/caf\xe9"}, Fields: fields{"path", "href"}, Severity: compare.SeverityPath, Label: "path changed"},
	{Input: regress.Input{Text: `http://a.example\@b.example/`}, Fields: fields{"host", "userinfo", "href"}, Severity: compare.SeverityDestination, Label: "backslash-as-slash"},
}

func load(t *testing.T, text string) (*known.List, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "f")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return known.Load(path, false)
}

// Every release must read this file whole.
func TestVersion1(t *testing.T) {
	data, err := os.ReadFile(fixture)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{string(data), "\ufeff" + strings.ReplaceAll(string(data), "\n", "\r\n\r\n")} {
		list, err := load(t, text)
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range slices.Backward(inFixture) {
			e.Input.Source, e.Label = "links.txt:1", "another label"
			if !list.Accepts(e) {
				t.Errorf("%+v is not accepted", e)
			}
		}
		var rewritten strings.Builder
		if err := list.Write(&rewritten); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(string(data), rewritten.String()); diff != "" {
			t.Error(diff)
		}
	}
}

func TestANewBugNeverHidesInAKnownGroup(t *testing.T) {
	for name, tc := range map[string]struct {
		edit     func(*known.Entry)
		accepted bool
	}{
		"fewer fields":  {func(e *known.Entry) { e.Fields = fields{"href"} }, true},
		"less grave":    {func(e *known.Entry) { e.Severity = compare.SeveritySpelling }, true},
		"another field": {func(e *known.Entry) { e.Fields = fields{"path", "query"} }, false},
		"graver":        {func(e *known.Entry) { e.Severity = compare.SeverityDestination }, false},
		"another byte":  {func(e *known.Entry) { e.Input.Text = "http://a.example/caf\xe8" }, false},
		"an empty base": {func(e *known.Entry) { e.Input.Base = regress.Some("") }, false},
	} {
		list, err := known.Load(fixture, false)
		if err != nil {
			t.Fatal(err)
		}
		e := inFixture[2]
		tc.edit(&e)
		if list.Accepts(e) != tc.accepted {
			t.Errorf("%s: accepted is not %v", name, tc.accepted)
		}
	}
}

func TestGone(t *testing.T) {
	list, err := known.Load(fixture, false)
	if err != nil {
		t.Fatal(err)
	}
	list.Accepts(inFixture[3])
	want := []known.Gone{
		{Label: "path changed", Count: 2, Example: inFixture[2].Input},
		{Label: "newly accepted", Count: 1, Example: inFixture[0].Input},
	}
	if diff := cmp.Diff(want, list.Gone()); diff != "" {
		t.Error(diff)
	}
}

func TestBadFiles(t *testing.T) {
	const header = `{"urlrift":"departures","version":1}` + "\n"
	for text, want := range map[string]string{
		"http://a.example/":                         "f:1: not the header",
		`{"urlrift":"accept","version":2}`:          "f:1: this is an accept file of report",
		`{"urlrift":"baseline","version":1}`:        "f:1: this is a baseline",
		`{"urlrift":"departures","version":2}`:      "f:1: format version 2 is newer",
		header + "<<<<<<< HEAD":                     "f:2: a merge conflict marker",
		header + `{"input":"a","fie`:                "f:2: not an entry",
		header + `{"input":"a","fields":["valid"]}`: "f:2: an entry needs",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestAnInputThatWasNotComparedIsNotGone(t *testing.T) {
	list, err := known.Load(fixture, false)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range inFixture {
		list.Keep(e.Input)
	}
	list.Keep(regress.Input{Text: "not in the file"})
	if gone := list.Gone(); len(gone) > 0 || list.Len() != len(inFixture) {
		t.Errorf("%d entries are kept, and gone are %v", list.Len(), gone)
	}
}
