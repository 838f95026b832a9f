package compare_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/whatwg"
)

var pageBase = compare.NewBase("https://example.test/")

func TestCompareEncoded(t *testing.T) {
	for _, tc := range []struct {
		encoding                whatwg.Encoding
		input, target, portable string
	}{
		{"windows-1251", "/я?q=я", "/%D1%8F?q=%FF", "/%D1%8F?q=%FF"},
		{"windows-1251", "/s?q=君", "/s?q=%26%2321531%3B", "/s?q=%26%2321531%3B"},
		{"shift_jis", "/表/x?q=表", `/%E8%A1%A8/x?q=%95\`, "/%E8%A1%A8/x?q=%95%5C"},
		{"iso-2022-jp", "?ア", "/?%1B$B%%22%1B(B", "?%1B$B%25%22%1B(B"},
		{"utf-16le", "?я", "/?%D1%8F", "?%D1%8F"},
	} {
		rec := compare.CompareEncoded(tc.input, pageBase, tc.encoding).Record()
		if rec.WHATWG.RequestTarget.Text != tc.target || rec.Portable.Text != tc.portable {
			t.Errorf("%q in %s: sends %s, and is respelled %s",
				tc.input, tc.encoding, rec.WHATWG.RequestTarget.Text, rec.Portable.Text)
		}
		hasOtherCause := slices.ContainsFunc(rec.Causes, func(f compare.Finding) bool { return f.ID != "non-ascii" })
		if rec.Severity != compare.SeverityVerdict || hasOtherCause {
			t.Errorf("%q in %s: severity %s, causes %v", tc.input, tc.encoding, rec.Severity, rec.Causes)
		}
	}
	if r := compare.CompareEncoded("?a", pageBase, "other"); r.Outcome != compare.Refused ||
		!strings.Contains(r.Reason(), "unknown encoding") {
		t.Errorf("in an unknown encoding: %s, %q", r.Outcome, r.Reason())
	}
}

func TestRecordNamesTheEncoding(t *testing.T) {
	for given, named := range map[whatwg.Encoding]whatwg.Encoding{
		"koi8-r": "koi8-r", "latin1": "windows-1252", "": "", "utf-8": "", "utf-16be": "", "replacement": "",
	} {
		want := compare.CompareEncoded("?я\xff", pageBase, given).Record()
		data := want.AppendJSON(nil)
		if want.Encoding != named || strings.Contains(string(data), `"encoding":`) != (named != "") {
			t.Errorf("%q: got %s", given, data)
		}
		var got compare.Record
		if err := json.Unmarshal(data, &got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q: %s", given, diff)
		}
	}
}

func TestHintsKeepTheEncodingOfAQuery(t *testing.T) {
	const whole = "write the whole query as WHATWG gives it"
	for _, tc := range []struct {
		encoding whatwg.Encoding
		input    string
		want     []string
	}{
		{"windows-1251", "http://h/я?я|#я", []string{"write %D1%8F", "write %FF", "write %7C", "write %D1%8F"}},
		{"windows-1251", " \thttp://h/?я", []string{"remove it", "remove it", "write %FF"}},
		{"windows-1251", "/no-base?君", []string{"write %26%2321531%3B"}},
		{"windows-1251", "ws://h/?я", []string{"write %D1%8F"}},
		{"windows-1251", "mailto:a?я", []string{"write %D1%8F"}},
		{"shift_jis", "http://h/?表", []string{"write %95%5C"}},
		{"iso-2022-jp", "http://h/?|", []string{"write %7C"}},
		{"iso-2022-jp", `http://h/?¥\`, []string{whole, whole}},
		{"iso-2022-jp", "http://h/?\x1ba", []string{whole}},
	} {
		var got []string
		for _, e := range compare.CompareEncoded(tc.input, nil, tc.encoding).Record().RFC.Errors {
			got = append(got, e.Hint)
		}
		if !slices.Equal(got, tc.want) {
			t.Errorf("%q in %s: got %q, want %q", tc.input, tc.encoding, got, tc.want)
		}
	}
}

func TestUnmappableNote(t *testing.T) {
	for input, want := range map[string]bool{
		"?君": true, "?%26%231%3B君": true, "?%26%231%3Bя": false, "/君#君": false, "x:?君": false,
	} {
		notes := compare.CompareEncoded(input, pageBase, "windows-1251").Notes()
		if got := slices.Contains(notes, compare.NoteUnmappable.Note()); got != want {
			t.Errorf("%q: got %v", input, notes)
		}
	}
}

// An encoding changes the bytes of a query, and never the outcome or the causes.
func TestGeneratedInputsInOtherEncodings(t *testing.T) {
	encodings := []whatwg.Encoding{"windows-1251", "shift_jis", "iso-2022-jp", "gb18030", "big5"}
	queries := []string{"", "?я", "?表'", "?¥a\\", "?アチ亜#я", "?\x1b‽%"}
	tried := 0
	for in := range regress.Generate(4) {
		in.Text += queries[tried%len(queries)]
		encoding := encodings[tried%len(encodings)]
		plain := in.Compare()
		r := compare.CompareEncoded(plain.Input, plain.Base, encoding)
		if r.Outcome != plain.Outcome || r.Severity != plain.Severity || !slices.Equal(r.Causes(), plain.Causes()) {
			t.Errorf("%+q in %s: %s, %s, %v", r.Input, encoding, r.Outcome, r.Severity, r.Causes())
		}
		_, wantPortable := plain.Portable()
		spelling, hasPortable := r.Portable()
		again := compare.CompareEncoded(spelling.Text, r.Base, encoding)
		keepsBytes := again.Outcome == compare.Agree && decode(again.WHATWG.String()) == decode(r.WHATWG.String())
		if hasPortable != wantPortable || hasPortable && !keepsBytes {
			t.Errorf("%+q in %s is %s, and is respelled %q", r.Input, encoding, r.WHATWG, spelling.Text)
		}
		tried++
		if tried == 6000 {
			break
		}
	}
}
