package known_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress"
)

func departure(in regress.Input, severity compare.Severity, label string, answer regress.Fields) store.Entry {
	return store.Entry{Input: in, Severity: severity, WrongAnswer: regress.WrongAnswer{Fields: slices.Sorted(maps.Keys(answer)), Answer: answer, Label: label}}
}

var some = regress.Some

// inFixtures is in the order of the files. Version 1 lacks the answers.
func inFixtures() []store.Entry {
	return []store.Entry{
		departure(regress.Input{Text: "../a"}, compare.SeverityVerdict, "newly accepted", regress.Fields{"valid": some("true")}),
		departure(regress.Input{Text: "../a", Base: some("http://a.example/caf\xe9")}, compare.SeverityPath, "path changed", regress.Fields{"path": some("/b"), "href": some("http://a.example/b")}),
		departure(regress.Input{Text: "http://a.example/caf\xe9"}, compare.SeverityPath, "path changed", regress.Fields{"path": some("/caf"), "href": some("http://a.example/caf")}),
		departure(regress.Input{Text: `http://a.example\@b.example/`}, compare.SeverityDestination, "backslash-as-slash",
			regress.Fields{"host": some("b.example"), "userinfo": {}, "href": some("http://b.example/")}),
	}
}

func fixture(t *testing.T, version int) string {
	t.Helper()
	return testkit.ReadFile(t, fmt.Sprintf("../../../../testdata/departures-v%d.jsonl", version))
}

// Every release must read these files whole.
func TestEveryVersionOfDepartures(t *testing.T) {
	for _, text := range []string{fixture(t, 1), asWindowsSavesIt(fixture(t, 1)), fixture(t, 2)} {
		list := read(t, store.Departures, text)
		found := inFixtures()
		slices.Reverse(found)
		for i := range found {
			found[i].Input.Source, found[i].Label = "links.txt:1", "another label"
			if !list.Match(&found[i]).Accepts() {
				t.Errorf("%+v is not accepted", found[i])
			}
		}
		if diff := cmp.Diff(fixture(t, 2), update(t, list, redact.Nothing, found...)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestANewBugNeverHidesInAKnownGroup(t *testing.T) {
	for name, tc := range map[string]struct {
		edit       func(*store.Entry)
		acceptedBy []int // versions
	}{
		"fewer fields":   {func(e *store.Entry) { e.Fields = e.Fields[:1]; delete(e.Answer, "path") }, []int{1, 2}},
		"less grave":     {func(e *store.Entry) { e.Severity = compare.SeveritySpelling }, []int{1, 2}},
		"another answer": {func(e *store.Entry) { e.Answer["path"] = some("/cab") }, []int{1}},
		"another field":  {func(e *store.Entry) { e.Fields = []regress.Field{"path", "query"} }, nil},
		"graver":         {func(e *store.Entry) { e.Severity = compare.SeverityDestination }, nil},
		"another byte":   {func(e *store.Entry) { e.Input.Text = "http://a.example/caf\xe8" }, nil},
		"an empty base":  {func(e *store.Entry) { e.Input.Base = some("") }, nil},
	} {
		for _, version := range []int{1, 2} {
			e := inFixtures()[2]
			tc.edit(&e)
			if want := slices.Contains(tc.acceptedBy, version); read(t, store.Departures, fixture(t, version)).Match(&e).Accepts() != want {
				t.Errorf("%s: in version %d, accepted is not %v", name, version, want)
			}
		}
	}
}

func TestAKnownDepartureHasNoPasswordAndStillKnowsItsHost(t *testing.T) {
	withHost := func(host string) *store.Entry {
		answer := regress.Fields{"host": some(host), "userinfo": some("u:ZQ"), "path": some("/zq"), "href": some("http://u:ZQ@" + host)}
		return new(departure(regress.Input{Text: "a", Base: some("http://u:ZQ@h/")}, compare.SeverityDestination, "", answer))
	}
	for _, level := range []redact.Level{redact.Nothing, redact.Secrets} {
		text := update(t, read(t, store.Departures, ""), level, *withHost("b.example"))
		list := read(t, store.Departures, text)
		if strings.Contains(strings.ToUpper(text), "ZQ") || !list.Match(withHost("b.example")).Accepts() || list.Match(withHost("c.example")).Accepts() {
			t.Errorf("got %s", text)
		}
	}
}

func TestStaleDepartures(t *testing.T) {
	list := read(t, store.Departures, fixture(t, 1))
	list.Match(&inFixtures()[3]).NoteOccurrence()
	var labels []string
	for _, e := range list.Stale(redact.Redactor{}) {
		labels = append(labels, e.Label)
	}
	if want := []string{"newly accepted", "path changed", "path changed"}; !slices.Equal(labels, want) {
		t.Errorf("got %q", labels)
	}
}

func TestADepartureThatWasNotComparedIsNotStale(t *testing.T) {
	list := read(t, store.Departures, fixture(t, 2))
	givesNoHost := func(field regress.Field) bool { return field != regress.Host }
	for _, e := range append(inFixtures(), store.Entry{Input: regress.Input{Text: "not in the file"}}) {
		list.KeepUncompared(e.Input, givesNoHost, redact.Redactor{})
	}
	text := update(t, list, redact.Nothing)
	if stale := list.Stale(redact.Redactor{}); len(stale) != 3 || strings.Count(text, "\n") != 2 || !strings.Contains(text, `"host":"b.example"`) {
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
		if _, err := store.Read(strings.NewReader(text), "f", store.Departures); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
