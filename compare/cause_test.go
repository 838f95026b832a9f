package compare_test

import (
	"flag"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

var generated = flag.Int("generated", 50_000, "how many generated inputs the property test tries")

func causeIDs(r compare.Result) map[compare.CauseID]bool {
	ids := map[compare.CauseID]bool{}
	for _, f := range r.Causes() {
		ids[f.ID] = true
	}
	return ids
}

func TestCatalogue(t *testing.T) {
	seen := map[compare.CauseID]bool{}
	for _, c := range compare.Catalogue() {
		if seen[c.ID] || len(c.Examples) == 0 || len(c.LookAlikes) == 0 ||
			slices.Contains(
				[]string{c.Title, c.RFC.Does, c.RFC.Section, c.WHATWG.Does, c.WHATWG.Section, c.Matters, c.Advice}, "",
			) {
			t.Errorf("%s is defined twice, or in part", c.ID)
		}
		seen[c.ID] = true
		for _, e := range c.Examples {
			if ids := causeIDs(e.Compare()); !ids[c.ID] || len(ids) > 2 {
				t.Errorf("%s: the example %q has %v", c.ID, e, ids)
			}
			holdToInvariants(t, e.Compare())
		}
		for _, e := range c.LookAlikes {
			if causeIDs(e.Compare())[c.ID] {
				t.Errorf("%s fires on its look-alike %q", c.ID, e)
			}
		}
	}
}

// Each cause is written as id/component/severity and the text of its span, with
// "base:" before one in the base.
func TestAttribution(t *testing.T) {
	for _, tc := range []struct{ input, base, want string }{
		{
			"HTTP://A.example:80/a/../b?'", "",
			`query-apostrophe/query/content "'", scheme-case/scheme/spelling "HTTP", host-case/host/spelling ` +
				`"A.example", default-port/port/spelling ":80", dot-segments/path/spelling ".."`,
		},
		{`http://a.example\@b.example/`, "", `backslash-as-slash/host/destination "\\"`},
		{
			`http://a.example\x\y:z/[`, "",
			`backslash-as-slash/host/destination "\\", backslash-as-slash/path/path "\\", ` +
				`bracket-outside-host/path/verdict "["`,
		},
		{"http:u@[::1]:81/x", "", `missing-slashes/host/destination ":"`},
		{
			" ht\ttp://h/é?a  b", "",
			`tab-or-newline/scheme/destination "\t", outer-whitespace/path/verdict " ", ` +
				`non-ascii/path/verdict "é", character-escaped/query/verdict "  "`,
		},
		{
			"http://h/.\t./%2\ne/a", "http://h/",
			`tab-or-newline/path/path "\t", escaped-dot-segments/path/path "%2\ne", tab-or-newline/path/path "\n"`,
		},
		{"x:a b ?q", "", `character-kept/path/verdict " ", character-escaped/path/verdict " "`},
		{
			"HTTP://a.example.1:65536", "",
			`host-ends-in-number/host/verdict "a.example.1", port-range/port/verdict "65536"`,
		},
		{
			"x", "HTTP://A.example:80/a/../b/",
			`base:scheme-case/scheme/spelling "HTTP", base:host-case/host/spelling "A.example", ` +
				`base:default-port/port/spelling ":80"`,
		},
		{
			"//b.example/a b", "HTTP://A.example:80/a/../b/",
			`character-escaped/path/verdict " ", base:scheme-case/scheme/spelling "HTTP"`,
		},
		{"?q", "http://h/a/../b?'", `base:dot-segments/path/spelling ".."`},
		{"#f", "http://h?'", `base:query-apostrophe/query/content "'", base:empty-path/path/spelling ""`},
		{"é", "http://h/a/../b c", `non-ascii/path/verdict "é", base:invalid-base/path/verdict " "`},
		{"x", "http://h/a b/", `base:character-escaped/path/verdict " ", base:invalid-base/path/verdict " "`},
		{`http:\A.example:80`, "", `missing-slashes/host/destination ":\\", backslash-as-slash/host/destination "\\"`},
		{"x y", "http://h/a/%2e", `character-escaped/path/verdict " "`},
		{"x y", "http://h/..", `character-escaped/path/verdict " "`},
		{"../é", "http://h/a|b/é/c", `non-ascii/path/verdict "é", base:invalid-base/path/verdict "|"`},
		{"D|/x", "file:///C:/../a", `drive-letter-bar/path/path "D|"`},
		{"../x", "file:///C:", `drive-letter-kept/path/path ".."`},
		{"x:\xc3\t\xa9", "", `invalid-utf8/path/path "\xc3\t\xa9", tab-or-newline/path/path "\t"`},
		{"//h:99999", "", `no-base/scheme/verdict "//h:99999", port-range/port/verdict "99999"`},
		{"http://h/", "x://:1", `base:invalid-base/host/verdict "x://:1", base:empty-host/host/verdict ""`},
		{"http://h/", "HTTP://A.example:80", ``},
		{"http://[::1", "", ``},
	} {
		var got []string
		for _, f := range (compare.Example{Input: tc.input, Base: tc.base}).Compare().Causes() {
			text, place := tc.input, ""
			if f.In == compare.InBase {
				text, place = tc.base, "base:"
			}
			got = append(got, fmt.Sprintf("%s%s/%s/%s %q", place, f.ID, f.Component, f.Severity, text[f.Start:f.End]))
		}
		if strings.Join(got, ", ") != tc.want {
			t.Errorf("%q against %q:\n got %s\nwant %s", tc.input, tc.base, strings.Join(got, ", "), tc.want)
		}
	}
}

func TestFindingsAreCappedButNoCauseIsLost(t *testing.T) {
	r := compare.Compare("http://h/"+strings.Repeat("a b|", 500)+"?é", nil)
	if got, ids := len(r.Causes()), causeIDs(r); got != 8+8+1 || len(ids) != 3 || !ids["non-ascii"] {
		t.Errorf("got %d findings of %v", got, ids)
	}
}

func TestPortable(t *testing.T) {
	const base = "https://example.test/docs/start"
	for _, tc := range []struct {
		input, base, want string
		changesRequest    bool
	}{
		{"#é", base, "#%C3%A9", false},
		{"../a b", base, "../a%20b", false},
		{`..\%2e\a`, base, ".././a", false},
		{"?a[]=1", base, "?a%5B%5D=1", true},
		{"#a#b", base, "#a%23b", false},
		{"1bad:thing", base, "./1bad:thing", false},
		{"https:x", base, "x", false},
		{`/\B.example`, base, "//b.example/", false},
		{"?q", "http://h", "/?q", false},
		{"x", "http://H/", "//h/x", false},
		{"x", "HTTP://h/", "http://h/x", false},
		{"x:a/../b", base, "x:a/%2E%2E/b", true},
		{`http://a.example\@b.example/`, "", "http://a.example/@b.example/", false},
		{"http://h/50%", "", "http://h/50%25", true},
		{"../..", "file:///C:/a/b", "/C:/", false},
		{"http://a{b/", "", "", false},
		{"x", "http://h/a b", "", false},
		{"http://h/", "", "", false},
		{"/x", "", "", false},
	} {
		got, ok := compare.Example{Input: tc.input, Base: tc.base}.Compare().Portable()
		if want := (compare.Spelling{Text: tc.want, ChangesRequest: tc.changesRequest}); got != want ||
			ok != (tc.want != "") {
			t.Errorf("%q against %q: got %+v, want %+v", tc.input, tc.base, got, want)
		}
	}
}

var escape = regexp.MustCompile(`%[0-9A-Fa-f]{2}`)

func decode(s string) string {
	return escape.ReplaceAllStringFunc(s, func(triplet string) string {
		c, _ := url.PathUnescape(triplet) // the pattern has checked it
		return c
	})
}

// holdToInvariants checks what is true of every result.
func holdToInvariants(t *testing.T, r compare.Result) {
	t.Helper()
	rec := r.Record()
	fail := func(why string) {
		t.Helper()
		t.Fatalf("%s: %+q against %+q: %v\n%s", why, r.Input, rec.Base.Text, rec.Causes, rec.AppendJSON(nil))
	}
	if r.Outcome.Diverges() != (len(rec.Causes) > 0) {
		fail("causes do not go with the outcome")
	}
	if rec.RFC.Valid && rec.WHATWG.Valid &&
		(r.Outcome == compare.Agree) != (rec.RFC.Components == rec.WHATWG.Components) {
		fail("the outcome does not go with the components")
	}
	worst := r.Severity
	for _, f := range rec.Causes {
		text := r.Input
		if f.In == compare.InBase {
			text = rec.Base.Text
		}
		if f.ID == compare.Unexplained || f.Start < 0 || f.Start > f.End || f.End > len(text) || f.Severity > worst {
			fail("a cause is unexplained, misplaced or out of order")
		}
		worst = f.Severity
	}
	byRFC, byWHATWG := r.Cuts()
	for _, p := range slices.Concat(byRFC, byWHATWG) {
		if p.Start > p.End || p.End > len(r.Input) {
			fail("a piece is misplaced")
		}
	}
	if !rec.Portable.Present {
		return
	}
	again := compare.Compare(rec.Portable.Text, r.Base).Record()
	for c, v := range again.WHATWG.Components {
		if want := rec.WHATWG.Components[c]; again.Outcome != compare.Agree || v.Present != want.Present ||
			decode(v.Text) != decode(want.Text) {
			fail("the portable spelling is not")
		}
	}
}

func TestGeneratedInputsAreExplained(t *testing.T) {
	n := 0
	for in := range regress.Generate(1) {
		if holdToInvariants(t, in.Compare()); n == *generated {
			break
		}
		n++
	}
}

func FuzzCompare(f *testing.F) {
	for _, c := range compare.Catalogue() {
		for _, e := range c.Examples {
			f.Add(e.Input, e.Base)
		}
	}
	f.Fuzz(func(t *testing.T, input, base string) {
		holdToInvariants(t, compare.Example{Input: input, Base: base}.Compare())
	})
}
