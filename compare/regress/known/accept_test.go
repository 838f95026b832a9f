package known_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress/known"
)

func finding(input string, cause compare.CauseID, severity compare.Severity) known.Entry {
	return known.Entry{Input: redact.Input{Text: input}, Cause: cause, Severity: severity}
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("../../../testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func read(t *testing.T, kind known.Kind, text string) *known.List {
	t.Helper()
	return readMasking(t, kind, text, redact.Nothing)
}

func readMasking(t *testing.T, kind known.Kind, text string, level redact.Level) *known.List {
	t.Helper()
	list, err := known.Read(strings.NewReader(text), "f", kind, redact.New(level))
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func written(t *testing.T, list *known.List) string {
	t.Helper()
	var text strings.Builder
	if _, err := list.Write(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// update returns the file as --update leaves it after these findings.
func update(t *testing.T, kind known.Kind, text string, level redact.Level, findings ...known.Entry) string {
	t.Helper()
	list := readMasking(t, kind, text, level)
	for _, e := range findings {
		list.Add(e)
	}
	return written(t, list)
}

func asWindowsSavesIt(text string) string {
	return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n\r\n")
}

// Every release must read these files whole.
func TestEveryVersion(t *testing.T) {
	const anySeverity = compare.SeverityDestination
	for name, want := range map[string][]known.Entry{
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
		data := readFile(t, name)
		rewritten := update(t, known.Accept, data, redact.Nothing)
		for _, text := range []string{data, asWindowsSavesIt(data), rewritten} {
			var got []known.Entry
			for _, e := range read(t, known.Accept, text).Stale(known.Scope{}) {
				got = append(got, *e)
			}
			if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(known.Entry{})); diff != "" {
				t.Error(name, diff)
			}
		}
	}
	if list := read(t, known.Accept, readFile(t, "accept-v2.jsonl")); !list.Accepts(
		new(finding("http://a.example/a b?k=abc", "character-escaped", 0)),
	) {
		t.Error("the masked entry is not read as one")
	}
}

func TestWhatUpdateMasks(t *testing.T) {
	old, added := finding("http://u:ZQ@h/a b?k=normal", "c", 0), finding("http://h/c d?k=other", "c", 0)
	byDefault := update(t, known.Accept, "", redact.Nothing, old)
	if got := update(
		t, known.Accept, byDefault, redact.Nothing, old, added,
	); !strings.Contains(got, "u:**@h/a b?k=normal") || !strings.Contains(got, "k=other") {
		t.Errorf("by default, got %s", got)
	}
	withRedact := update(t, known.Accept, "", redact.Secrets, old)
	if got := update(
		t, known.Accept, withRedact, redact.Nothing, old, added,
	); !strings.Contains(got, "u:**@h/a b?k=******") || !strings.Contains(got, "k=*****") {
		t.Errorf("after --redact, got %s", got)
	}
	const byHand = `{"urlrift":"accept","version":1}` + "\n" + `{"input":"http://u:**@h/a b?********","cause":"c"}`
	if got := update(t, known.Accept, byHand, redact.Nothing, old); !strings.Contains(got, "b?********") {
		t.Errorf("after a wider mask, got %s", got)
	}
	withNothingToMask := update(t, known.Accept, "", redact.Secrets, finding("a b", "c", 0))
	if got := update(t, known.Accept, withNothingToMask, redact.Nothing, added); !strings.Contains(got, "k=*****") {
		t.Errorf("after --redact with nothing to mask, got %s", got)
	}
	const literal = `{"urlrift":"accept","version":1}` + "\n" + `{"input":"http://*.example/ ?q=*","cause":"c"}`
	if got := update(t, known.Accept, literal, redact.Nothing, added); !strings.Contains(got, "k=other") {
		t.Errorf(`after a literal "*", got %s`, got)
	}
}

func TestAMaskedHostStillTellsTwoFindingsApart(t *testing.T) {
	for _, level := range []redact.Level{redact.Nothing, redact.Secrets} {
		at := func(host string) *known.Entry { return new(finding("http://u:pw@"+host+`\@b.example/`, "c", 0)) }
		text := update(t, known.Accept, "", level, *at("good.example"))
		list := read(t, known.Accept, text)
		if strings.Contains(text, "good") || !list.Accepts(at("good.example")) || list.Accepts(at("evil.example")) {
			t.Errorf("got %s", text)
		}
	}
}

func TestASecondUpdateChangesNothing(t *testing.T) {
	findings := []known.Entry{
		finding("https://u:SEK#RETl@a.example/ x", "c", 0), finding("https://u:SEK/RETm@a.example/ x", "c", 0),
	}
	first := update(t, known.Accept, "", redact.Secrets, findings...)
	if second := update(t, known.Accept, first, redact.Secrets, findings...); second != first {
		t.Errorf("got %s, and then %s", first, second)
	}
}

func TestUpdateAddsAndPruneRemoves(t *testing.T) {
	stays, goes := finding("a", "c", compare.SeverityPath), finding("b", "c", compare.SeverityPath)
	grows, added := finding("c", "c", compare.SeverityVerdict), finding("d", "c", 0)
	list := read(t, known.Accept, update(t, known.Accept, "", redact.Nothing, stays, goes, grows))
	grows.Severity = compare.SeverityPath
	for _, e := range []known.Entry{stays, stays, grows, added, added} {
		list.NoteFound(&e)
		list.Add(e)
	}
	accepted := func() (inputs string) {
		for _, e := range []known.Entry{stays, goes, grows, added} {
			if read(t, known.Accept, written(t, list)).Accepts(&e) {
				inputs += e.Input.Text
			}
		}
		return inputs
	}
	if got := accepted(); got != "abcd" || list.Added != 2 || list.Removed != 0 {
		t.Errorf("the update accepts %q, with %d added and %d removed", got, list.Added, list.Removed)
	}
	list.Prune(known.Scope{})
	if got := accepted(); got != "acd" || list.Removed != 1 {
		t.Errorf("the pruned file accepts %q, with %d removed", got, list.Removed)
	}
}

func TestEveryRewriteKeepsAReason(t *testing.T) {
	const reason = `"reason":"see <a> & \"b\""`
	for _, version := range []string{"1", "2"} {
		text := `{"urlrift":"accept","version":` + version + "}\n" +
			`{"input":"http://u:pw@h/a b?k=v","cause":"c","severity":"verdict",` + reason + "}"
		for _, level := range []redact.Level{redact.Nothing, redact.Secrets, redact.Nothing} {
			text = update(t, known.Accept, text, level, finding("http://u:pw@h/a b?k=v", "c", compare.SeverityPath))
			if !strings.Contains(text, reason) || strings.Count(text, "\n") != 2 || strings.Contains(text, "pw") {
				t.Errorf("from version %s: %s", version, text)
			}
		}
	}
}

func TestAMaskedPasswordStandsForNoOtherHost(t *testing.T) {
	for _, level := range []redact.Level{redact.Nothing, redact.Secrets} {
		with := func(password string) known.Entry { return finding("https://u:"+password+"@a.example/a b", "c", 0) }
		list := read(t, known.Accept, update(t, known.Accept, "", level, with("aaaaaaaaaaaaa")))
		if !list.Accepts(new(with("bbbbbbbbbbbbb"))) || list.Accepts(new(with("1/evil.test/a"))) {
			t.Errorf("got %s", written(t, list))
		}
	}
}

// A file is masked by default, then with --redact, and then rewritten by runs that do not meet its finding.
func TestAnEntryStillMatchesAfterEveryRewrite(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	pieces := strings.Fields(`https:// x:// // u : : @ @ pw 1 / ? # & ; = token= password= k= \ * é %40 %3D h.example`)
	for range 5000 {
		input := pieces[random.IntN(3)]
		for range random.IntN(12) {
			input += pieces[random.IntN(len(pieces))]
		}
		e := finding(input, "c", 0)
		text := update(t, known.Accept, "", redact.Nothing, e)
		for _, level := range []redact.Level{redact.Nothing, redact.Secrets, redact.Nothing} {
			text = update(t, known.Accept, text, level)
			if !read(t, known.Accept, text).Accepts(&e) || update(t, known.Accept, text, level, e) != text {
				t.Fatalf("%s is lost from, or added again to:\n%s", input, text)
			}
		}
	}
}

func maskedFindings(n int) (list []known.Entry) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range n {
		first := 1 + random.IntN(20)
		text := fmt.Sprintf("http://u:%s@h/%05d b?a=%s&b=%s",
			"pw*"[:1+i%3], i, strings.Repeat("x", first), strings.Repeat("y", 21-first))
		list = append(list, finding(text, "c", 0))
	}
	return list
}

func TestEachOfManyMaskedEntriesIsFound(t *testing.T) {
	findings := maskedFindings(2000)
	list := read(t, known.Accept, update(t, known.Accept, "", redact.Secrets, findings[:1000]...))
	for i, e := range findings {
		if list.Accepts(&e) != (i < 1000) {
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
		if read(t, known.Accept, text).Accepts(new(finding(tc.input, "neither", 0))) != tc.matches {
			t.Errorf("%+v", tc)
		}
	}
}

func TestOwnersMayAddKeys(t *testing.T) {
	const text = `{"urlrift":"accept","version":1}
{"input":"?","input_base64":"/w==","cause":"neither","source":{"line":3},"base":7}`
	if !read(t, known.Accept, text).Accepts(new(finding("\xff", "neither", 0))) {
		t.Error("the entry is lost")
	}
}

func TestBadAcceptFiles(t *testing.T) {
	const header = `{"urlrift":"accept","version":1}` + "\n"
	for text, want := range map[string]string{
		"http://a.example/":                "f:1: not the header",
		`{"urlrift":"accept","version":3}`: "f:1: format version 3 is newer",
		`{"urlrift":"departures","version":1}`: "f:1: this is a file of known " +
			"departures",
		strings.Replace(header, "1", "2", 1) + `{"input":"a","cause":"neither"}`: `f:2: an entry needs a "severity"`,
		header + "<<<<<<< HEAD":                                       "f:2: a merge conflict marker",
		header + `{"input":"a","cau`:                                  "f:2: not an entry",
		header + `{"input":"a","input_base64":"!","cause":"neither"}`: "f:2: not an entry",
		header + `{"input":"a"}`:                                      "f:2: an entry needs",
	} {
		if _, err := known.Read(
			strings.NewReader(text), "f", known.Accept, redact.Redactor{},
		); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
