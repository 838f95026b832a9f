package known_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress"
)

func finding(input string, cause compare.CauseID, severity compare.Severity) store.Entry {
	return store.Entry{Input: regress.Input{Text: input}, Cause: cause, Severity: severity}
}

func read(t *testing.T, kind store.Kind, text string) *store.List {
	t.Helper()
	list, err := store.Read(strings.NewReader(text), "f", kind)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

// update returns the file as --update leaves it after these findings.
func update(t *testing.T, list *store.List, level redact.Level, findings ...store.Entry) string {
	t.Helper()
	if level == redact.Secrets {
		list.Redact()
	}
	for _, e := range findings {
		list.Record(e, list.Match(&e), redact.New(level))
	}
	var text strings.Builder
	if err := list.Write(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func asWindowsSavesIt(text string) string {
	return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n\r\n")
}

// Every release must read these files whole.
func TestEveryVersion(t *testing.T) {
	const anySeverity = compare.SeverityDestination
	for name, want := range map[string][]store.Entry{
		"accept-v1.jsonl": {
			finding("http://[::1", "neither", anySeverity),
			finding("http://a.example/caf\xe9", "invalid-utf8", anySeverity),
			finding("https://example.test/public/%2e%2e/admin", "escaped-dot-segments", anySeverity),
			finding(`https://example.test\@other.example/login`, "backslash-as-slash", anySeverity),
		},
		"accept-v2.jsonl": {
			finding("http://[::1", "neither", compare.SeverityNone),
			finding("http://a.example/a b?k=***", "character-escaped", compare.SeverityVerdict),
			finding("http://a.example/caf\xe9", "invalid-utf8", compare.SeverityPath),
		},
	} {
		data := testkit.ReadFile(t, "../../../../testdata/"+name)
		rewritten := update(t, read(t, store.Accept, ""), redact.Nothing, want...)
		for _, text := range []string{data, asWindowsSavesIt(data), rewritten} {
			if diff := cmp.Diff(want, read(t, store.Accept, text).Stale(redact.Redactor{})); diff != "" {
				t.Error(name, diff)
			}
		}
	}
	if list := read(t, store.Accept, testkit.ReadFile(t, "../../../../testdata/accept-v2.jsonl")); !list.Match(new(finding("http://a.example/a b?k=abc", "character-escaped", 0))).Accepts() {
		t.Error("the masked entry is not read as one")
	}
}

func TestWhatUpdateMasks(t *testing.T) {
	old, added := finding("http://u:ZQ@h/a b?k=secret", "c", 0), finding("http://h/c d?k=other", "c", 0)
	byDefault := update(t, read(t, store.Accept, ""), redact.Nothing, old)
	if got := update(t, read(t, store.Accept, byDefault), redact.Nothing, old, added); !strings.Contains(got, "u:**@h/a b?k=secret") || !strings.Contains(got, "k=other") {
		t.Errorf("by default, got %s", got)
	}
	withRedact := update(t, read(t, store.Accept, ""), redact.Secrets, old)
	if got := update(t, read(t, store.Accept, withRedact), redact.Nothing, old, added); !strings.Contains(got, "u:**@h/a b?k=******") || !strings.Contains(got, "k=*****") {
		t.Errorf("after --redact, got %s", got)
	}
	const byHand = `{"urlrift":"accept","version":1}` + "\n" + `{"input":"http://u:**@h/a b?********","cause":"c"}`
	if got := update(t, read(t, store.Accept, byHand), redact.Nothing, old); !strings.Contains(got, "b?********") {
		t.Errorf("after a wider mask, got %s", got)
	}
	withNothingToMask := update(t, read(t, store.Accept, ""), redact.Secrets, finding("a b", "c", 0))
	if got := update(t, read(t, store.Accept, withNothingToMask), redact.Nothing, added); !strings.Contains(got, "k=*****") {
		t.Errorf("after --redact with nothing to mask, got %s", got)
	}
	const literal = `{"urlrift":"accept","version":1}` + "\n" + `{"input":"http://*.example/ ?q=*","cause":"c"}`
	if got := update(t, read(t, store.Accept, literal), redact.Nothing, added); !strings.Contains(got, "k=other") {
		t.Errorf(`after a literal "*", got %s`, got)
	}
}

func TestAMaskedHostStillTellsTwoFindingsApart(t *testing.T) {
	for _, level := range []redact.Level{redact.Nothing, redact.Secrets} {
		at := func(host string) *store.Entry { return new(finding("http://u:pw@"+host+`\@b.example/`, "c", 0)) }
		text := update(t, read(t, store.Accept, ""), level, *at("good.example"))
		list := read(t, store.Accept, text)
		if strings.Contains(text, "good") || !list.Match(at("good.example")).Accepts() || list.Match(at("evil.example")).Accepts() {
			t.Errorf("got %s", text)
		}
	}
}

func TestASecondUpdateChangesNothing(t *testing.T) {
	findings := []store.Entry{finding("https://u:SEK#RETl@a.example/ x", "c", 0), finding("https://u:SEK/RETm@a.example/ x", "c", 0)}
	first := update(t, read(t, store.Accept, ""), redact.Secrets, findings...)
	if second := update(t, read(t, store.Accept, first), redact.Secrets, findings...); second != first {
		t.Errorf("got %s, and then %s", first, second)
	}
}

func TestUpdateCountsWhatItAddsAndRemoves(t *testing.T) {
	stays, goes, grows := finding("a", "c", compare.SeverityPath), finding("b", "c", compare.SeverityPath), finding("c", "c", compare.SeverityVerdict)
	list := read(t, store.Accept, update(t, read(t, store.Accept, ""), redact.Nothing, stays, goes, grows))
	grows.Severity = compare.SeverityPath
	update(t, list, redact.Nothing, stays, stays, grows, finding("d", "c", 0), finding("d", "c", 0), finding("e", "c", 0))
	if total, added, removed := list.Counts(); total != 4 || added != 3 || removed != 2 {
		t.Errorf("got %d entries, %d added and %d removed", total, added, removed)
	}
}

func maskedFindings(n int) (list []store.Entry) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range n {
		first := 1 + random.IntN(20)
		text := fmt.Sprintf("http://u:%s@h/%05d b?a=%s&b=%s", "pw*"[:1+i%3], i, strings.Repeat("x", first), strings.Repeat("y", 21-first))
		list = append(list, finding(text, "c", 0))
	}
	return list
}

func TestEachOfManyMaskedEntriesIsFound(t *testing.T) {
	findings := maskedFindings(2000)
	list := read(t, store.Accept, update(t, read(t, store.Accept, ""), redact.Secrets, findings[:1000]...))
	for i, e := range findings {
		if list.Match(&e).Accepts() != (i < 1000) {
			t.Errorf("%s is entry %d", e.Input.Text, i)
		}
	}
}

func TestAMaskedEntryMatchesByItsUnmaskedBytes(t *testing.T) {
	for _, tc := range []struct {
		entry, input string
		matches      bool
	}{
		{"http://u:**@h/?k=***#*", "http://u:pw@h/?k=abc#d", true},
		{"http://u:*****@h/", "http://u:p@/?w@h/", true},
		{"x://h;password=**;a=b", "x://h;password=pw;a=b", true},
		{"http://h/?k=***", "http://h/?j=abc", false},
		{"http://h/?k=***", "http://h/?k=abcd", false},
		{"http://*.example/ ", "http://b.example/ ", false},
		{"http://*.example/@me", "http://b.example/@me", false},
		{"http://h/?q=a*", "http://h/?q=ab", false},
		{"http://h/?q=*.go", "http://h/?q=a.go", false},
		{"http://h/a;b/*/c", "http://h/a;b/x/c", false},
		{"http://h/Special:*", "http://h/Special:X", false},
		{"http://u:**", "http://u:pw", true},
	} {
		text := fmt.Sprintf("{\"urlrift\":\"accept\",\"version\":1}\n{\"input\":%q,\"cause\":\"neither\"}", tc.entry)
		if read(t, store.Accept, text).Match(new(finding(tc.input, "neither", 0))).Accepts() != tc.matches {
			t.Errorf("%+v", tc)
		}
	}
}

func TestOwnersMayAddKeys(t *testing.T) {
	const text = `{"urlrift":"accept","version":1}
{"input":"?","input_base64":"/w==","cause":"neither","source":{"line":3},"base":7}`
	if !read(t, store.Accept, text).Match(new(finding("\xff", "neither", 0))).Accepts() {
		t.Error("the entry is lost")
	}
}

func TestBadAcceptFiles(t *testing.T) {
	const header = `{"urlrift":"accept","version":1}` + "\n"
	for text, want := range map[string]string{
		"http://a.example/":                                                      "f:1: not the header",
		`{"urlrift":"accept","version":3}`:                                       "f:1: format version 3 is newer",
		`{"urlrift":"departures","version":1}`:                                   "f:1: this is a file of known departures",
		strings.Replace(header, "1", "2", 1) + `{"input":"a","cause":"neither"}`: `f:2: an entry needs a "severity"`,
		header + "<<<<<<< HEAD":                                                  "f:2: a merge conflict marker",
		header + `{"input":"a","cau`:                                             "f:2: not an entry",
		header + `{"input":"a","input_base64":"!","cause":"neither"}`:            "f:2: not an entry",
		header + `{"input":"a"}`:                                                 "f:2: an entry needs",
	} {
		if _, err := store.Read(strings.NewReader(text), "f", store.Accept); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
