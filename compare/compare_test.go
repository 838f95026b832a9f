package compare_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

const docsBase = "https://example.test/docs/start"

// cell writes a reading as its components and request target, "-" for absent.
func cell(r compare.Reading) string {
	if !r.Valid {
		return "rejects"
	}
	var parts []string
	for _, v := range append(r.Components[:], r.RequestTarget) {
		if !v.Present {
			v.Text = "-"
		}
		parts = append(parts, v.Text)
	}
	return strings.Join(parts, " ")
}

func TestStudySet(t *testing.T) {
	const (
		first = "https - example.test - /a x=1 part /a?x=1"
		urn   = "urn - - - isbn:9780131103627 - - -"
		help  = "https - example.test - /help q=2 - /help?q=2"
		image = "https - example.test - /img/a.png - - /img/a.png"
	)
	// The kind; RFC and WHATWG without the base; both with it; the result with it.
	want := [][]string{
		{"URI", first, first, first, first, "agree none"},
		{"absolute-URI", urn, urn, urn, urn, "agree none"},
		{"absolute-path", "- - - - /help q=2 - -", "rejects", help, help, "agree none"},
		{"relative-path", "- - - - ../img/a.png - - -", "rejects", image, image, "agree none"},
		{
			"", "rejects", "rejects", "rejects", "https - example.test - /docs/1bad:thing - - /docs/1bad:thing",
			"whatwg-only verdict",
		},
	}
	data, err := os.ReadFile("../testdata/study.txt")
	if err != nil {
		t.Fatal(err)
	}
	var got [][]string
	for input := range strings.FieldsSeq(string(data)) {
		alone, based := compare.Compare(input, nil).Record(), compare.Compare(input, compare.NewBase(docsBase)).Record()
		got = append(got, []string{
			string(based.RFC.Kind), cell(alone.RFC.Reading), cell(alone.WHATWG.Reading),
			cell(based.RFC.Reading), cell(based.WHATWG.Reading), fmt.Sprint(based.Outcome, based.Severity),
		})
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if !compare.Compare("urn:isbn:9780131103627", nil).WHATWG.HasOpaquePath() ||
		!compare.Compare("./1bad:thing", nil).RFC.Valid() {
		t.Error("the URN's path is opaque, and ./1bad:thing is valid")
	}
}

func TestRecordJSON(t *testing.T) {
	for _, tc := range []struct{ input, base, want string }{
		{"../a b", docsBase, `{"input":"../a b","base":"https://example.test/docs/start","source":null,"location":null,
"outcome":"whatwg-only","severity":"verdict",
"rfc":{"valid":false,"kind":null,"iri":false,"href":null,"normalized":null,
"scheme":"https","userinfo":null,"host":"example.test",
"port":null,"path":"/a b","query":null,"fragment":null,"request_target":null,
"errors":[{"in":"input","offset":4,"rule":"segment","message":"a space is not allowed in a path","hint":"write %20"}]},
"whatwg":{"valid":true,"href":"https://example.test/a%20b","origin":"https://example.test",
"scheme":"https","userinfo":null,
"host":"example.test","port":null,"path":"/a%20b","query":null,"fragment":null,"request_target":"/a%20b",
"validation_errors":["invalid-URL-unit"],"failure":null},
"differences":[{"component":"path","rfc":"/a b","whatwg":"/a%20b"}],
"causes":[{"id":"character-escaped","component":"path","in":"input","start":4,"end":5,"severity":"verdict"}],
"portable":"../a%20b"}`},
		{"\xff\x1b\u202e\U000E0041\"é" + strings.Repeat("a", whatwg.MaxLength), "",
			`{"input":"` + "\ufffd" + `\u001B\u202E\uDB40\uDC41\"é` + strings.Repeat("a", 188) + `",
"input_base64":"/xvigK7zoIGBIsOp` + strings.Repeat("YWFh", 62) +
				`YWE=","base":null,"source":null,"location":null,"outcome":"refused","severity":"none",
"reason":"length over 256 KiB, once decoded as UTF-8",
"rfc":null,"whatwg":null,"differences":[],"causes":[],"portable":null}`},
	} {
		got, err := json.Marshal(compare.Example{Input: tc.input, Base: tc.base}.Compare().Record())
		if diff := cmp.Diff(strings.ReplaceAll(tc.want, "\n", ""), string(got)); diff != "" || err != nil {
			t.Error(diff, err)
		}
	}
}

func TestSeverity(t *testing.T) {
	for input, want := range map[string]compare.Severity{
		"http://[::0:1]:080":       compare.SeveritySpelling,
		"file://LOCALHOST/x":       compare.SeveritySpelling,
		"http://b%C3%9Ccher/":      compare.SeveritySpelling,
		"http://h/?'":              compare.SeverityContent,
		"http://h/a b":             compare.SeverityVerdict,
		"http://h/public/%2e%2e/a": compare.SeverityPath,
		`http://h/public\..\admin`: compare.SeverityPath,
		"http://0x7f.1/":           compare.SeverityDestination,
		"http://fuß\u00ad/":        compare.SeverityDestination,
		"http://fa%C3%9F.example/": compare.SeverityDestination,
		"http://οδός/":             compare.SeverityDestination,
		"http://क्\u200dष/":        compare.SeverityDestination,
		"http://क्\u200cष/":        compare.SeverityDestination,
		"x://faß/":                 compare.SeverityVerdict,

		"http://" + strings.Repeat("é", 300) + "/": compare.SeverityVerdict,
	} {
		if got := compare.Compare(input, nil).Severity; got != want {
			t.Errorf("%.40q: got %s, want %s", input, got, want)
		}
	}
}

func TestLimitsHoldForTheBase(t *testing.T) {
	r := compare.Compare("x", compare.NewBase("http://h"+strings.Repeat("/", whatwg.MaxPathSegments+1)))
	if rec := r.Record(); rec.Outcome != compare.Refused || rec.Reason != "base: more than 1,024 path segments" ||
		len(rec.Base.Text) > 200 {
		t.Errorf("got %s, %q", rec.Outcome, rec.Reason)
	}
}

func TestAgreementAllocatesNothing(t *testing.T) {
	for _, base := range []*compare.Base{nil, compare.NewBase(docsBase)} {
		for _, input := range []string{
			"https://www.example.test/a/.b/c%20d.html?q=1#f", "http://192.0.2.1:8080/", "https://a_b.example/",
		} {
			var r compare.Result
			n := testing.AllocsPerRun(10, func() {
				r = compare.Compare(input, base)
				_ = r.Causes()
			})
			if n != 0 || r.Outcome != compare.Agree {
				t.Errorf("%q: %s with %v allocations", input, r.Outcome, n)
			}
		}
	}
}

func TestBaseIsShared(t *testing.T) {
	const text = "HTTP://A.example/a/b?c=1"
	want := compare.Compare("../x y", compare.NewBase(text)).Record()
	base := compare.NewBase(text)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if diff := cmp.Diff(want, compare.Compare("../x y", base).Record()); diff != "" {
				t.Error(diff)
			}
		})
	}
	group.Wait()
}

func Example() {
	r := compare.Compare(`http://a.example\@b.example/`, nil)
	fmt.Println(r.Outcome, r.Severity)
	for _, d := range r.Differences() {
		fmt.Printf("%s: %q or %q\n", d.Component, d.RFC.Text, d.WHATWG.Text)
	}
	for _, f := range r.Causes() {
		fmt.Println(f.ID, "at byte", f.Start)
	}
	if portable, ok := r.Portable(); ok {
		fmt.Println(portable.Text)
	}
	// Output:
	// whatwg-only destination
	// userinfo: "a.example\\" or ""
	// host: "b.example" or "a.example"
	// path: "/" or "/@b.example/"
	// backslash-as-slash at byte 16
	// http://a.example/@b.example/
}
