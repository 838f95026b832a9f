package known_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/compare/regress/known"
)

type fields = map[string]compare.Value

func departure(in redact.Input, severity compare.Severity, label string, answer fields) known.Entry {
	return known.Entry{
		Input: in, Severity: severity, Fields: slices.Sorted(maps.Keys(answer)), Answer: answer, Label: label,
	}
}

var some = regress.Some

// inFixtures is in the order of the files. Version 1 lacks the answers.
func inFixtures() []known.Entry {
	return []known.Entry{
		departure(redact.Input{Text: "../a"}, compare.SeverityVerdict, "newly accepted", fields{"valid": some("true")}),
		departure(redact.Input{Text: "../a", Base: some("http://a.example/caf\xe9")},
			compare.SeverityPath, "path changed", fields{"path": some("/b"), "href": some("http://a.example/b")}),
		departure(redact.Input{Text: "http://a.example/caf\xe9"},
			compare.SeverityPath, "path changed", fields{"path": some("/caf"), "href": some("http://a.example/caf")}),
		departure(redact.Input{Text: `http://a.example\@b.example/`}, compare.SeverityDestination, "backslash-as-slash",
			fields{"host": some("b.example"), "userinfo": {}, "href": some("http://b.example/")}),
	}
}

func fixture(t *testing.T, version int) string {
	t.Helper()
	return readFile(t, fmt.Sprintf("departures-v%d.jsonl", version))
}

// Every release must read these files whole.
func TestEveryVersionOfDepartures(t *testing.T) {
	for _, text := range []string{fixture(t, 1), asWindowsSavesIt(fixture(t, 1)), fixture(t, 2)} {
		list := read(t, known.Departures, text)
		found := inFixtures()
		slices.Reverse(found)
		for i := range found {
			found[i].Input.Source, found[i].Label = "links.txt:1", "another label"
			if !list.Accepts(&found[i]) {
				t.Errorf("%+v is not accepted", found[i])
			}
		}
		if diff := cmp.Diff(fixture(t, 2), update(t, known.Departures, text, redact.Nothing, found...)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestANewBugNeverHidesInAKnownGroup(t *testing.T) {
	for name, tc := range map[string]struct {
		edit       func(*known.Entry)
		acceptedBy []int // versions
	}{
		"fewer fields":   {func(e *known.Entry) { e.Fields = e.Fields[:1]; delete(e.Answer, "path") }, []int{1, 2}},
		"less grave":     {func(e *known.Entry) { e.Severity = compare.SeveritySpelling }, []int{1, 2}},
		"another answer": {func(e *known.Entry) { e.Answer["path"] = some("/cab") }, []int{1}},
		"another field":  {func(e *known.Entry) { e.Fields = []string{"path", "query"} }, nil},
		"graver":         {func(e *known.Entry) { e.Severity = compare.SeverityDestination }, nil},
		"another byte":   {func(e *known.Entry) { e.Input.Text = "http://a.example/caf\xe8" }, nil},
		"an empty base":  {func(e *known.Entry) { e.Input.Base = some("") }, nil},
	} {
		for _, version := range []int{1, 2} {
			e := inFixtures()[2]
			tc.edit(&e)
			if want := slices.Contains(tc.acceptedBy, version); read(t, known.Departures, fixture(t, version)).Accepts(
				&e,
			) != want {
				t.Errorf("%s: in version %d, accepted is not %v", name, version, want)
			}
		}
	}
}

func TestAKnownDepartureHasNoPasswordAndStillKnowsItsHost(t *testing.T) {
	withHost := func(host string) *known.Entry {
		answer := fields{
			"host": some(host), "userinfo": some("u:ZQ"), "path": some("/zq"), "href": some("http://u:ZQ@" + host),
		}
		return new(departure(redact.Input{Text: "a", Base: some("http://u:ZQ@h/")},
			compare.SeverityDestination, "", answer))
	}
	for _, level := range []redact.Level{redact.Nothing, redact.Secrets} {
		text := update(t, known.Departures, "", level, *withHost("b.example"))
		list := read(t, known.Departures, text)
		if strings.Contains(strings.ToUpper(text), "ZQ") || !list.Accepts(withHost("b.example")) ||
			list.Accepts(withHost("c.example")) {
			t.Errorf("got %s", text)
		}
	}
}

func TestStaleDepartures(t *testing.T) {
	list := read(t, known.Departures, fixture(t, 1))
	list.NoteFound(&inFixtures()[3])
	var labels []string
	for _, e := range list.Stale(known.Scope{}) {
		labels = append(labels, e.Label)
	}
	if want := []string{"newly accepted", "path changed", "path changed"}; !slices.Equal(labels, want) {
		t.Errorf("got %q", labels)
	}
}

func TestADepartureThatWasNotComparedIsNotStale(t *testing.T) {
	list := read(t, known.Departures, fixture(t, 2))
	givesNoHost := func(field string) (compare.Value, bool) { return some("other"), field != "host" }
	for _, e := range append(inFixtures(), known.Entry{Input: redact.Input{Text: "not in the file"}}) {
		list.NoteTried(e.Input, givesNoHost)
	}
	list.Prune(known.Scope{})
	text := written(t, list)
	if stale := list.Stale(known.Scope{}); len(stale) != 3 || strings.Count(text, "\n") != 2 ||
		!strings.Contains(text, `"host":"b.example"`) {
		t.Errorf("%d entries are stale, and these are kept:\n%s", len(stale), text)
	}
}

func TestBadFilesOfDepartures(t *testing.T) {
	const header = `{"urlrift":"departures","version":1}` + "\n"
	for text, want := range map[string]string{
		"http://a.example/":                         "f:1: not the header",
		`{"urlrift":"accept","version":2}`:          "f:1: this is an accept file of report",
		`{"urlrift":"baseline","version":1}`:        "f:1: this is a baseline",
		`{"urlrift":"departures","version":3}`:      "f:1: format version 3 is newer",
		header + "<<<<<<< HEAD":                     "f:2: a merge conflict marker",
		header + `{"input":"a","fie`:                "f:2: not an entry",
		header + `{"input":"a","fields":["valid"]}`: "f:2: an entry needs",
	} {
		if _, err := known.Read(
			strings.NewReader(text), "f", known.Departures, redact.Redactor{},
		); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
