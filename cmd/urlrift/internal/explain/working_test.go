package explain

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

func working(input, base string, encoding whatwg.Encoding) Working {
	var parsed *compare.Base
	if base != "" {
		parsed = compare.NewBase(base)
	}
	r := compare.CompareEncoded(input, parsed, encoding)
	rec := r.Record()
	return NewWorking(&r, &rec)
}

func (w Working) steps(id SectionID) []Step {
	return w.Sections[slices.IndexFunc(w.Sections, func(s Section) bool { return s.ID == id })].Steps
}

// outline has each step's text, or "-" for none, after its state where that changes.
func outline(steps []Step) (lines []string) {
	state := ""
	for _, step := range steps {
		text := step.Text.Text
		switch {
		case strings.HasPrefix(step.Action, "failure: "):
			text = "FAILURE"
		case !step.Text.Present:
			text = "-"
		case text == "":
			text = `""`
		}
		if step.State != state {
			state = step.State
			lines = append(lines, state+":")
		}
		lines[len(lines)-1] += " " + text
	}
	return lines
}

// The expected steps are worked out from the standard's basic URL parser.
func TestWHATWGStates(t *testing.T) {
	const http = "scheme state: http; "
	const base = "http://u@h:1/a/b?q"
	for _, tc := range []struct{ input, base, want string }{
		{"http://h/a/%2e%2e/b", "", http + "host state: h; path state: /a/%2e%2e/b - /b; URL serializer: http://h/b"},
		{
			" x:\ta\xff", "",
			"UTF-8 decode without BOM:  x:\ta\ufffd; basic URL parser: x:\ta\ufffd x:a\ufffd; scheme state: x; " +
				"opaque path state: a\ufffd %EF%BF%BD a%EF%BF%BD; URL serializer: x:a%EF%BF%BD",
		},
		{
			`HTTP:\h\.`, "",
			http +
				`special authority slashes state: -; special authority ignore slashes state: \; authority state: h; ` +
				`host state: h; path state: \. /. - - /; URL serializer: http://h/`,
		},
		{
			"http://a@b:c:@H:080", "",
			http +
				"authority state: a@b:c: %40 %3A a%40b:c%3A; host state: H; domain parser: h; port state: 080 -; " +
				"path state: /; URL serializer: http://a%40b:c%3A@h/",
		},
		{
			"http://:@h:/", "",
			http + "authority state: : -; host state: h; port state: -; path state: /; URL serializer: http://h/",
		},
		{
			"http://%C3%A9/", "",
			http +
				"host state: %C3%A9; host parser: é; domain parser: xn--9ca; path state: /; URL serializer: " +
				"http://xn--9ca/",
		},
		{
			"http://０x7f.010./", "",
			http +
				"host state: ０x7f.010.; domain parser: 0x7f.010.; host parser: -; IPv4 number parser: 127 8; " +
				"IPv4 parser: - 127.0.0.8; path state: /; URL serializer: http://127.0.0.8/",
		},
		{
			"http://[0::01]/", "",
			http + "host state: [0::01]; IPv6 parser: [::1]; path state: /; URL serializer: http://[::1]/",
		},
		{
			"x://é?'<#`", "",
			"scheme state: x; host state: é; opaque-host parser: %C3%A9 %C3%A9; path start state: \"\"; " +
				"query state: '< %3C '%3C; fragment state: ` %60 %60; URL serializer: x://%C3%A9?'%3C#%60",
		},
		{"x:/.//a", "", "scheme state: x; path state: /.//a - //a; URL serializer: - x:/.//a"},
		{"x:a  #", "", `scheme state: x; opaque path state: a   - a %20; fragment state: ""; URL serializer: x:a %20#`},

		{"../c", base, "relative state: http u h 1 /a; path state: ../c - /c; URL serializer: http://u@h:1/c"},
		{"#f", base, "relative state: http u h 1 /a/b q; fragment state: f; URL serializer: http://u@h:1/a/b?q#f"},
		{
			"http:/c", base,
			"scheme state: http; special relative or authority state: -; relative slash state: u h 1; path state: " +
				"/c; URL serializer: http://u@h:1/c",
		},
		{
			`/\/g/`, base,
			`relative state: http; relative slash state: /\; special authority ignore slashes state: /; host state: ` +
				`g; path state: /; URL serializer: http://g/`,
		},
		{"?r", base, "relative state: http u h 1 /a/b; query state: r; URL serializer: http://u@h:1/a/b?r"},
		{
			`\c\d`, base,
			`relative state: http; relative slash state: u h 1; path state: \c\d /c/d; URL serializer: ` +
				`http://u@h:1/c/d`,
		},
		{"", "HTTP://h:80", "API URL parser: http://h/; relative state: http h /; URL serializer: http://h/"},
		{"#f", "x:a?q", "no scheme state: x a q; fragment state: f; URL serializer: x:a?q#f"},

		{"file:a", "", `scheme state: file; file state: ""; path state: a /a; URL serializer: file:///a`},
		{
			"file:b", "file://h/a",
			`scheme state: file; file state: - h ""; path state: b /b; URL serializer: file://h/b`,
		},
		{
			"file://LOCALHOST/", "",
			`scheme state: file; file host state: LOCALHOST; domain parser: localhost; file host state: ""; ` +
				`path state: /; URL serializer: file:///`,
		},
		{
			"file://C|/../a", "",
			`scheme state: file; file host state: ""; path state: C|/../a C: - /C:/a; URL serializer: file:///C:/a`,
		},
		{
			"/b", "file://h/C:/a",
			"file state: file; file slash state: h /C:; path state: /b /C:/b; URL serializer: file://h/C:/b",
		},
		{"D|/b", "file://h/C:/a", "file state: file h -; path state: D|/b D: /D:/b; URL serializer: file://h/D:/b"},

		{"a", "", "no scheme state: FAILURE"},
		{"a", "x:b", "no scheme state: FAILURE"},
		{"http://h/", "b", "API URL parser: FAILURE"},
		{"http://u@/", "", http + "authority state: u FAILURE"},
		{"http://u@:1/", "", http + "authority state: u; host state: FAILURE"},
		{"http://a%20b/", "", http + "host state: a%20b; host parser: a b; domain parser: FAILURE"},
		{"http://A.1/", "", http + "host state: A.1; domain parser: a.1; host parser: -; IPv4 parser: FAILURE"},
		{"a", "http://%F3%A0%82%80/", "API URL parser: - FAILURE"},
		{"http://[::1/", "", http + "host state: [::1; host parser: FAILURE"},
		{"http://é:65536/", "", http + "host state: é; domain parser: xn--9ca; port state: 65536 FAILURE"},
	} {
		got := outline(working(tc.input, tc.base, "").steps(WHATWGStates))
		if diff := cmp.Diff(strings.Split(tc.want, "; "), got); diff != "" {
			t.Errorf("%q against %q:\n%s", tc.input, tc.base, diff)
		}
	}
}

func TestActionsSayWhy(t *testing.T) {
	for _, tc := range []struct {
		input    string
		encoding whatwg.Encoding
		action   string
		text     string
	}{
		{"ws://h", "", "take the scheme, which is special", "ws"},
		{"Git://h", "", "lowercase the scheme, which is not special", "git"},
		{`http://a\@b`, "", `the authority ends at "\", as the scheme is special`, "a"},
		{"http://1.2", "", "part 2 is the last, so it fills 3 bytes", ""},
		{"x://[@h", "", `"[" is in the userinfo percent-encode set`, "%5B"},
		{"x:/^", "", `"^" is in the path percent-encode set`, "%5E"},
		{"file:///C|/C:", "", "write the Windows drive letter", "C:"},
		{"x:é", "", "U+00E9 is in the C0 control percent-encode set", "%C3%A9"},
		{"x:?<", "", `"<" is in the query percent-encode set`, "%3C"},
		{"http://h?'", "", `"'" is in the special-query percent-encode set`, "%27"},
		{"x:#`", "", "\"`\" is in the fragment percent-encode set", "%60"},
		{
			"http://h?я", "windows-1251", "encode U+044F in windows-1251, with the special-query percent-encode set",
			"%FF",
		},
		{"http://h?君", "windows-1251", "windows-1251 lacks U+541B", "%26%2321531%3B"},
		{"http://h?¥a", "iso-2022-jp", "encode it as a whole", `%1B(J\a%1B(B`},
		{"ws://h?я", "windows-1251", "U+044F is in the special-query percent-encode set", "%D1%8F"},
		{"http://\U000E0080/", "", "The host has a character that this build's Unicode tables do not know", ""},
		{"x:/" + strings.Repeat("./", 35), "", "further dot segments, treated likewise: 3", ""},
		{"x:абвгдежзиииа", "", "further characters are encoded likewise", ""},
	} {
		steps := working(tc.input, "", tc.encoding).steps(WHATWGStates)
		if !slices.ContainsFunc(steps, func(s Step) bool {
			return strings.HasPrefix(s.Action, tc.action) && s.Text.Text == tc.text
		}) {
			t.Errorf("%q: no step has %q with %q in %v", tc.input, tc.action, tc.text, steps)
		}
	}
}

func TestFailureSaysWhatIsAtFault(t *testing.T) {
	const toASCII = "UTS #46's ToASCII fails, " +
		"or its result is empty or has a forbidden domain code point (domain-to-ASCII)"
	for input, want := range map[string]string{
		"http://a_b^c":                  `"^" is a forbidden domain code point (domain-to-ASCII)`,
		"http://é%00":                   "U+0000 is a forbidden domain code point (domain-to-ASCII)",
		"file://h:1":                    `":" is a forbidden domain code point (domain-to-ASCII)`,
		"http://a／b":                    toASCII,
		"http://\u00ad":                 toASCII,
		"http://<\u0338\u200d":          toASCII,
		`x://a%\b`:                      `"\" is a forbidden host code point (host-invalid-code-point)`,
		"http://1..2":                   "part 2 is no number (IPv4-non-numeric-part)",
		"http://256.09":                 "part 2 is no number (IPv4-non-numeric-part)",
		"http://0xg.1":                  "part 1 is no number (IPv4-non-numeric-part)",
		"http://+1.1":                   "part 1 is no number (IPv4-non-numeric-part)",
		"http://1.0x100.1":              "part 2 is too large for its bytes of the address (IPv4-out-of-range-part)",
		"http://1.2.3.256":              "part 4 is too large for its bytes of the address (IPv4-out-of-range-part)",
		"http://1.2.65536":              "part 3 is too large for its bytes of the address (IPv4-out-of-range-part)",
		"http://0x10000000000000000000": "part 1 is too large for its bytes of the address (IPv4-out-of-range-part)",
		"http://a.2.3.4.5":              "the host ends in a number but has over four parts (IPv4-too-many-parts)",
	} {
		steps := working(input, "", "").steps(WHATWGStates)
		if got := steps[len(steps)-1].Action; got != "failure: "+want {
			t.Errorf("%q: got %s, want %s", input, got, want)
		}
	}
}

func TestRows(t *testing.T) {
	marks := map[Relation]string{Same: "=", Part: "!", Unreached: "?"}
	// A mark each for scheme, userinfo, host, port, path, query and fragment.
	for _, tc := range []struct{ input, base, want string }{
		{"http://h/a?b#c", "", "======="},
		{"http://h/a/%2e%2e/b", "", "====!=="},
		{`http://a\@b/`, "", "=!!=!=="},
		{"http://h/?a[]", "", "=====!="},
		{"http://h/" + strings.Repeat("[a", 40) + "?[#ok", "", "====!!="},
		{"http://H:65536/", "", "==!!???"},
		{"http://a b/", "", "===????"},
		{"/a", "", "!??????"},
		{"h_p://a/", "", "=??????"},
		{"1:a", "http://h/", "!===!=="}, // neither a scheme nor a path-noscheme
		{"x://h ", "", "==!===="},
		{"x://h:1 ", "", "===!==="},
		{"x: ", "", "====!=="},
		{"a", "http://h/?[#[", "=====!="},
		{"a", "http://h:65536/", "???????"},
	} {
		got := ""
		for _, row := range working(tc.input, tc.base, "").Rows {
			got += marks[row.Workings]
		}
		if got != tc.want {
			t.Errorf("%q against %q: got %s, want %s", tc.input, tc.base, got, tc.want)
		}
	}
}

func TestComponentsOfRFCSteps(t *testing.T) {
	for _, tc := range []struct {
		input, base string
		section     SectionID
		want        string
	}{
		{"x://u@h:1/p?q#f", "", RFCProductions, "[] [scheme] [userinfo] [host] [port] [path] [query] [fragment]"},
		{"x:a?[", "", RFCProductions, "[] [scheme] [path] [query] [query]"},
		{"../c", "x://u@h/a/b?q", RFCResolution, "[scheme] [userinfo] [host] [path] [path] []"},
		{"#f", "x:/a?q", RFCResolution, "[scheme] [path] [query] []"},
		{"//g", "x://u@h/a", RFCResolution, "[host] [scheme] []"},
		{"HTTP://H:80?%7e", "", RFCNormalization, "[query] [scheme host] [port] [path]"},
	} {
		var got []string
		for _, step := range working(tc.input, tc.base, "").steps(tc.section) {
			got = append(got, fmt.Sprintf("%v", step.Components))
		}
		if strings.Join(got, " ") != tc.want {
			t.Errorf("%q against %q: got %s, want %s", tc.input, tc.base, got, tc.want)
		}
	}
}

func TestRFCStepsSayWhy(t *testing.T) {
	for _, tc := range []struct {
		input, base string
		section     SectionID
		want        string
	}{
		{"http://0x7f.1/", "", RFCProductions, "IPv4address does not match"},
		{"x://1.2.3.256/", "", RFCProductions, "so the host is a name"},
		{"http://h/a/%2e%2e/é", "", RFCProductions, "only literal dot segments"},
		{"http://h/a|b", "", RFCProductions, `"|" is not allowed in a path`},
		{"http://h/" + strings.Repeat("[a", 40) + "?^", "", RFCProductions, `"^" is not allowed in a query`},
		{"http://h/é%zz", "", RFCProductions, "two hexadecimal digits"},
		{"https:x", "https://h/", RFCResolution, "has a scheme, so the base is not used"},
	} {
		steps := working(tc.input, tc.base, "").steps(tc.section)
		if !slices.ContainsFunc(steps, func(s Step) bool { return strings.Contains(s.Action, tc.want) }) {
			t.Errorf("%q: no step has %q in %v", tc.input, tc.want, steps)
		}
	}
}

func TestRFCStepsAreAboutRFCsOwnHost(t *testing.T) {
	for _, input := range []string{`http://0x7f.1\@b.example/`, "http:///0x7f.1/"} {
		if steps := working(input, "", "").steps(RFCProductions); strings.Contains(fmt.Sprint(steps), "IPv4address") {
			t.Errorf("%q: %v", input, steps)
		}
	}
}

func TestWHATWGStatesAreBounded(t *testing.T) {
	var different strings.Builder
	for c := range rune(20000) {
		different.WriteRune('一' + c)
	}
	text := different.String()
	for _, input := range []string{
		"data:" + strings.Repeat(text, 30),
		"http://h/" + strings.Repeat(strings.Repeat("é", 100)+"/../", 500) + "?" + text + "#" + text,
	} {
		steps := working(input, "", "gb18030").steps(WHATWGStates)
		href := steps[len(steps)-1]
		steps = steps[:len(steps)-1]
		encoded, err := json.Marshal(steps)
		if err != nil || len(steps) > 100 || len(encoded) > 50000 {
			t.Errorf("%.20q: got %d steps in %d bytes, %v", input, len(steps), len(encoded), err)
		}
		isBroken := func(s Step) bool { return !utf8.ValidString(s.Text.Text) }
		if href.Clipped || slices.ContainsFunc(steps, isBroken) {
			t.Errorf("%.20q: the href is clipped, or a text is clipped inside a character", input)
		}
	}
}

func TestStepKeepsBytesThatAreNotUTF8(t *testing.T) {
	path := working("a\xff", "", "").steps(RFCProductions)[1]
	if string(path.TextBytes) != "a\xff" {
		t.Errorf("got %+v", path)
	}
}
