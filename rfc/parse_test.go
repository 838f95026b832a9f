package rfc_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/rfc"
)

// show writes the seven components in order, with "-" for an absent one.
func show(r rfc.Reference) string {
	or := func(s string, ok bool) string {
		if !ok {
			return "-"
		}
		return "<" + s + ">"
	}
	return strings.Join([]string{
		or(r.Scheme()), or(r.Userinfo()), or(r.Host()), or(r.Port()), or(r.Path(), true), or(r.Query()),
		or(r.Fragment()),
	}, " ")
}

func recompose(r rfc.Reference) string {
	around := func(before string, get func() (string, bool), after string) string {
		if s, ok := get(); ok {
			return before + s + after
		}
		return ""
	}
	s := around("", r.Scheme, ":")
	if host, ok := r.Host(); ok {
		s += "//" + around("", r.Userinfo, "@") + host + around(":", r.Port, "")
	}
	return s + r.Path() + around("?", r.Query, "") + around("#", r.Fragment, "")
}

func TestComponents(t *testing.T) {
	for _, tc := range []struct {
		input, want string
		kind        rfc.Kind // empty for a lenient split
	}{
		{
			"foo://u:p@example.test:8042/over/there?name=ferret#nose",
			"<foo> <u:p> <example.test> <8042> </over/there> <name=ferret> <nose>", rfc.KindURI,
		},
		{"urn:example:animal", "<urn> - - - <example:animal> - -", rfc.KindAbsoluteURI},
		{"x://@:?#", "<x> <> <> <> <> <> <>", rfc.KindURI},
		{"//u:80@[::1]:80", "- <u:80> <[::1]> <80> <> - -", rfc.KindNetworkPath},
		{"/a:b", "- - - - </a:b> - -", rfc.KindAbsolutePath},
		{"", "- - - - <> - -", rfc.KindRelativePath},
		{" http://a b/ \n", "<http> - <a b> - </> - -", ""},
		{`http://a.example\@b.example/`, `<http> <a.example\> <b.example> - </> - -`, ""},
		{"//u@v@[::1]x:1:2#a#b", "- <u@v> <[::1]x> <1:2> <> - <a#b>", ""},
		{"//[::1/", "- - <[> <:1> </> - -", ""},
		{"1bad://thing", "- - - - <1bad://thing> - -", ""},
	} {
		r := rfc.Split(tc.input)
		if got := show(r); got != tc.want || r.Valid() != (tc.kind != "") || r.Valid() && r.Kind() != tc.kind {
			t.Errorf("%q: got %s, valid %t, %s; want %s, %s", tc.input, got, r.Valid(), r.Kind(), tc.want, tc.kind)
		}
	}
}

func TestViolations(t *testing.T) {
	for _, tc := range []struct {
		production  rfc.Production
		input, want string
	}{
		{rfc.URIReference, "1bad:thing", "scheme@0 path-noscheme@4"},
		{rfc.URIReference, "a_b:c d", "scheme@1 path-noscheme@3 segment@5"},
		{rfc.URIReference, " http://h/ ", "URI-reference@0 segment@10"},
		{rfc.URIReference, "//u@v@é:8a/%z?[#a#", "userinfo@3 reg-name@6 port@10 pct-encoded@12 query@15 fragment@18"},
		{rfc.URIReference, "//[::1", "IP-literal@2"},
		{rfc.URIReference, "//[::1%25e]", "IPv6address@6"},
		{rfc.URIReference, "//[v.a]x", "IPvFuture@3 host@7"},
		{rfc.URI, "/a", "scheme@0"},
		{rfc.URI, "1bad:thing", "scheme@0"},
		{rfc.AbsoluteURI, "x:a#b", "absolute-URI@3"},
		{rfc.RelativeRef, "x:a", "path-noscheme@1"},
	} {
		var got []string
		for _, v := range violations(t, tc.production, tc.input) {
			got = append(got, fmt.Sprintf("%s@%d", v.Rule, v.Offset))
		}
		if strings.Join(got, " ") != tc.want {
			t.Errorf("%q: got %v, want %s", tc.input, got, tc.want)
		}
	}
}

func TestViolationsAreCappedFromTheStart(t *testing.T) {
	got := violations(t, rfc.URIReference, "a"+strings.Repeat("|", 100)+":")
	if len(got) != rfc.MaxViolations || got[len(got)-1].Offset != rfc.MaxViolations-1 {
		t.Errorf("got %d violations, the last at %d", len(got), got[len(got)-1].Offset)
	}
}

func violations(t *testing.T, p rfc.Production, s string) []rfc.Violation {
	t.Helper()
	_, err := p.Parse(s)
	if syntax, ok := errors.AsType[*rfc.SyntaxError](err); ok {
		return syntax.Violations
	}
	return nil
}

func holdToABNF(t *testing.T, s string) {
	t.Helper()
	for production, oracle := range map[rfc.Production]rule{
		rfc.URIReference: uriReference, rfc.URI: uri, rfc.AbsoluteURI: absoluteURI, rfc.RelativeRef: relativeRef,
	} {
		r, err := production.Parse(s)
		list := violations(t, production, s)
		if want := oracle.matches(s); (err == nil) != want || (len(list) == 0) != want || r.Valid() != want {
			t.Fatalf("%q as production %d: violations %v, but the ABNF says %t", s, production, list, want)
		}
		if !slices.IsSortedFunc(list, func(a, b rfc.Violation) int { return a.Offset - b.Offset }) {
			t.Fatalf("%q: violations out of order: %v", s, list)
		}
		for _, v := range list {
			if strings.ContainsFunc(v.Message()+v.Hint(), func(c rune) bool { return c < ' ' || c > '~' }) {
				t.Fatalf("%q: %q, %q is not printable ASCII", s, v.Message(), v.Hint())
			}
		}
	}
	r := rfc.Split(s)
	if want := strings.TrimFunc(s, func(c rune) bool { return c <= ' ' }); recompose(r) != want || r.String() != want {
		t.Fatalf("%q recomposes to %q", s, recompose(r))
	}
	if !r.Valid() {
		return
	}
	if lenient := rfc.Split(" " + s); show(lenient) != show(r) {
		t.Fatalf("%q: parsed as %s, but split as %s", s, show(r), show(lenient))
	}
	if want := hostKind(r); r.HostKind() != want {
		t.Fatalf("%q: host is %q, want %q", s, r.HostKind(), want)
	}
	if normal := r.Normalize(); !uriReference.matches(normal.String()) ||
		rfc.Split(normal.String()).Normalize() != normal {
		t.Fatalf("%q: the normal form %q is not stable", s, normal)
	}
}

func hostKind(r rfc.Reference) rfc.HostKind {
	switch host, ok := r.Host(); {
	case !ok:
		return rfc.NoHost
	case seq(lit("["), ipv6Address, lit("]")).matches(host):
		return rfc.IPv6Address
	case ipLiteral.matches(host):
		return rfc.IPvFuture
	case ipv4Address.matches(host):
		return rfc.IPv4Address
	}
	return rfc.RegName
}

func TestParserEqualsABNF(t *testing.T) {
	random := rand.New(rand.NewPCG(3986, 1))
	pick := func(most int, separator string, from ...string) string {
		picked := make([]string, random.IntN(most+1))
		for i := range picked {
			picked[i] = from[random.IntN(len(from))]
		}
		return strings.Join(picked, separator)
	}
	for range 5000 {
		holdToABNF(t,
			pick(9, "", "a", "Z", "1", "x:", "//", "//", "/", ":", "@", "?", "#", ".", "..", "%", "%2e", "%4a", "[",
				"]", "[::1]", "[V1.a]", "+", "_", " ", "é", "\xff"))
		holdToABNF(t,
			"//["+pick(9, ":", "1", "1", "1", "1", "0", "abcd", "abcd", "F", "", "12345", "1.2.3.4", "g")+
				pick(1, "", "::", "::1", ":1.2.3.4")+"]")
		holdToABNF(t, "//"+pick(5, ".", "0", "9", "99", "255", "249", "100", "256", "01", ""))
	}
	for c := range 256 {
		for _, frame := range []string{
			"_", "a_:", "_:", "//_@", "//_", "//:_", "//[v_.a]", "//[v1._]", "//[::_]", "/_", "?_", "#_", "%_0",
			"/abcd_efgh",
		} {
			holdToABNF(t, strings.Replace(frame, "_", string([]byte{byte(c)}), 1))
		}
	}
}

func TestEveryIPv6Form(t *testing.T) {
	pieces := func(n int) string { return strings.TrimSuffix(strings.Repeat("1:", n), ":") }
	for before := range 10 {
		holdToABNF(t, "//["+pieces(before)+"]")
		holdToABNF(t, "//["+pieces(before)+":192.0.2.1]")
		for after := range 10 {
			holdToABNF(t, "//["+pieces(before)+"::"+pieces(after)+"]")
			holdToABNF(t, "//["+pieces(before)+"::"+strings.Repeat("1:", after)+"192.0.2.1]")
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, s := range []string{"http://u:p@[::1.2.3.4]:80/a/../%7e?q#f", "1bad:thing", "//[v1.a]", " x:/.//a"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) { holdToABNF(t, s[:min(len(s), 200)]) })
}

func TestValidParseAllocatesNothing(t *testing.T) {
	for _, s := range []string{"https://u:p@[2001:db8::192.0.2.1]:8080/a%20b?q#f", "../a", "//[v1.a]"} {
		var err error
		if n := testing.AllocsPerRun(10, func() { _, err = rfc.Parse(s) }); n != 0 || err != nil {
			t.Errorf("%q: %v allocations, error %v", s, n, err)
		}
	}
}

func TestRequestTarget(t *testing.T) {
	for input, want := range map[string]string{
		"https://h/a?x=1#part": "/a?x=1", "WS://h": "/", "http://h?": "/?",
		"ftp://h/a": "", "http:///a": "", "http:a": "", "//h/a": "", "http://h/a b": "",
	} {
		if got, ok := rfc.Split(input).RequestTarget(); got != want || ok != (want != "") {
			t.Errorf("%q: got %q, %t; want %q", input, got, ok, want)
		}
	}
}
