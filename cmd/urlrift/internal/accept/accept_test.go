package accept_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/accept"
	"github.com/urlrift/urlrift/compare"
)

// Every release must read these files whole.
func TestEveryVersion(t *testing.T) {
	const anySeverity = compare.SeverityDestination
	for name, want := range map[string][]*accept.Entry{
		"accept-v1.jsonl": {
			{Input: "http://[::1", Cause: "neither", Severity: anySeverity},
			{Input: "http://a.example/caf\xe9", Cause: "invalid-utf8", Severity: anySeverity},
			{Input: "https://example.test/public/%2e%2e/admin", Cause: "escaped-dot-segments", Severity: anySeverity},
			{Input: `https://example.test\@other.example/login`, Cause: "backslash-as-slash", Severity: anySeverity},
		},
		"accept-v2.jsonl": {
			{Input: "http://[::1", Cause: "neither"},
			{Input: "http://a.example/a b?k=***", Cause: "character-escaped", Severity: compare.SeverityVerdict, Redacted: true},
			{Input: "http://a.example/caf\xe9", Cause: "invalid-utf8", Severity: compare.SeverityPath},
		},
	} {
		data, err := os.ReadFile("../../../../testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		var list accept.List
		for _, e := range want {
			list.Add(*e)
		}
		var rewritten bytes.Buffer
		if err := list.Write(&rewritten); err != nil {
			t.Fatal(err)
		}
		for _, text := range []string{string(data), "\ufeff" + strings.ReplaceAll(string(data), "\n", "\r\n\r\n"), rewritten.String()} {
			got, err := accept.Read(strings.NewReader(text), name)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, got.Entries()); diff != "" {
				t.Error(name, diff)
			}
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
		list, err := accept.Read(strings.NewReader(text), "f")
		if err != nil || len(list.Matching(tc.input, accept.Neither)) == 1 != tc.matches {
			t.Errorf("%+v: %v", tc, err)
		}
	}
}

func TestOwnersMayAddKeys(t *testing.T) {
	const text = `{"urlrift":"accept","version":1}
{"input":"?","input_base64":"/w==","cause":"neither","source":{"line":3},"base":7}`
	list, err := accept.Read(strings.NewReader(text), "f")
	if err != nil || len(list.Matching("\xff", accept.Neither)) != 1 {
		t.Errorf("got %v, %v", list, err)
	}
}

func TestBadFiles(t *testing.T) {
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
		if _, err := accept.Read(strings.NewReader(text), "f"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
