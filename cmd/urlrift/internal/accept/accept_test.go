package accept_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/accept"
)

// Every release must read this file whole.
func TestVersion1(t *testing.T) {
	data, err := os.ReadFile("../../../../testdata/accept-v1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	want := accept.List{
		{"http://[::1", "neither"}:                                           false,
		{"http://a.example/caf\xe9", "invalid-utf8"}:                         false,
		{"https://example.test/public/%2e%2e/admin", "escaped-dot-segments"}: false,
		{`https://example.test\@other.example/login`, "backslash-as-slash"}:  false,
	}
	occurred := accept.List{}
	for e := range want {
		occurred[e] = true
	}
	var rewritten bytes.Buffer
	if err := occurred.Write(&rewritten); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{string(data), "\ufeff" + strings.ReplaceAll(string(data), "\n", "\r\n\r\n"), rewritten.String()} {
		got, err := accept.Read(strings.NewReader(text), "f")
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Error(diff, err)
		}
	}
}

func TestOwnersMayAddKeys(t *testing.T) {
	const text = `{"urlrift":"accept","version":1}
{"input":"?","input_base64":"/w==","cause":"neither","source":{"line":3},"base":7}`
	list, err := accept.Read(strings.NewReader(text), "f")
	if _, ok := list[accept.Entry{Input: "\xff", Cause: accept.Neither}]; err != nil || !ok {
		t.Errorf("got %v, %v", list, err)
	}
}

func TestBadFiles(t *testing.T) {
	const header = `{"urlrift":"accept","version":1}` + "\n"
	for text, want := range map[string]string{
		"http://a.example/":                                           "f:1: not the header",
		`{"urlrift":"accept","version":2}`:                            "f:1: format version 2 is newer",
		header + "<<<<<<< HEAD":                                       "f:2: a merge conflict marker",
		header + `{"input":"a","cau`:                                  "f:2: not an entry",
		header + `{"input":"a","input_base64":"!","cause":"neither"}`: "f:2: not an entry",
		header + `{"input":"a"}`:                                      "f:2: an entry needs",
	} {
		if _, err := accept.Read(strings.NewReader(text), "f"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
