package compare_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

// These tests cover what the reference's records do not have.

// WHATWG's href is a portable spelling where the frames agree on it, so there must be one.
func TestPortableIsOfferedWhereTheHrefWouldDo(t *testing.T) {
	for _, e := range expectations(t, ownCases) {
		r := e.compare()
		if !e.WHATWG.Valid || e.Outcome == compare.Agree {
			continue
		}
		href := e.WHATWG.Href.Text
		if _, ok := r.Portable(); !ok && compare.Compare(href, r.Base).Outcome == compare.Agree {
			t.Errorf("%+q against %+q has no portable spelling, though %q is one", e.Input, e.Base.Text, href)
		}
	}
}

func TestRecordJSONIsPrintable(t *testing.T) {
	for _, e := range expectations(t, ownCases) {
		record := e.compare().Record()
		text := string(record.AppendJSON(nil))
		if strings.ContainsFunc(text, func(c rune) bool { return !unicode.IsPrint(c) }) {
			t.Errorf("%+q", text)
		}
	}
}

func TestErrorsOfTheBase(t *testing.T) {
	for _, tc := range []struct {
		input, base string
		rfcErrors   string
		baseFailure whatwg.ValidationError
	}{
		{"a b", "http://h/c d#e f", "input 1 segment, base 10 segment", 0},
		{"x", "/a", "base 0 scheme", whatwg.MissingSchemeNonRelativeURL},
		{"x", "http://h:65536/", "", whatwg.PortOutOfRange},
		{"x", "http://[::1/", "base 7 IP-literal", whatwg.IPv6Unclosed},
		{"//h:x", "http://h/", "input 4 port", 0},
		{"x", "http://[::1]ab/", "base 12 host", whatwg.IPv6Unclosed},
	} {
		record := compare.Compare(tc.input, compare.NewBase(tc.base)).Record()
		var rfcErrors []string
		for _, e := range record.RFC.Errors {
			rfcErrors = append(rfcErrors, fmt.Sprintf("%s %d %s", e.In, e.Offset, e.Rule))
		}
		if got := strings.Join(rfcErrors, ", "); got != tc.rfcErrors {
			t.Errorf("%q against %q: got the RFC errors %q, want %q", tc.input, tc.base, got, tc.rfcErrors)
		}
		if got := record.WHATWG.BaseFailure; got != tc.baseFailure {
			t.Errorf("%q against %q: got the base failure %q, want %q", tc.input, tc.base, got, tc.baseFailure)
		}
	}
}

// Two parsers can differ in ways that the two frames never do.
func TestSeverityBetweenAnyReadings(t *testing.T) {
	for _, tc := range []struct {
		a, b string
		want compare.Severity
	}{
		{"http://h/a#f", "http://h/a#f", compare.SeverityNone},
		{"http://%75@h/%61?%71#%66", "http://u@h/a?q#f", compare.SeveritySpelling},
		{"http://u@h/", "http://v@h/", compare.SeverityContent},
		{"http://h/a%2Cb", "http://h/a,b", compare.SeverityContent},
		{"http://h/?q", "http://h/?r", compare.SeverityContent},
		{"http://h/#f", "http://h/#g", compare.SeverityContent},
		{"http://h/#", "http://h/", compare.SeverityContent},
		{"http://h/a%2Fb", "http://h/a/b", compare.SeverityPath},
		{"http://h/a/", "http://h/a", compare.SeverityPath},
		{"http://h/", "ws://h/", compare.SeverityDestination},
		{"x://h:0/", "x://h/", compare.SeverityDestination},
		{"x://localhost/", "x:///", compare.SeverityDestination},
		{"http://[::1]/", "http://[::2]/", compare.SeverityDestination},
	} {
		a, b := compare.Split(tc.a), compare.Split(tc.b)
		if got, reversed := compare.SeverityBetween(a, b), compare.SeverityBetween(b, a); got != tc.want ||
			reversed != tc.want {
			t.Errorf("%q and %q: got %s, and %s reversed; want %s", tc.a, tc.b, got, reversed, tc.want)
		}
	}
}

func TestCutsOfEveryComponent(t *testing.T) {
	for _, tc := range []struct {
		input           string
		byRFC, byWHATWG []string
	}{
		{
			" ht\ttp://u@h:1/p?q#f ",
			[]string{"path ht\ttp://u@h:1/p", "query q", "fragment f"},
			[]string{"scheme ht\ttp", "userinfo u", "host h", "port 1", "path /p", "query q", "fragment f"},
		},
		{
			` http://u\v@h:1/p?q#f `,
			[]string{"scheme http", `userinfo u\v`, "host h", "port 1", "path /p", "query q", "fragment f"},
			[]string{"scheme http", "host u", `path \v@h:1/p`, "query q", "fragment f"},
		},
	} {
		texts := func(pieces []compare.Piece) (list []string) {
			for _, p := range pieces {
				list = append(list, p.Component.String()+" "+tc.input[p.Start:p.End])
			}
			return list
		}
		byRFC, byWHATWG := compare.Compare(tc.input, nil).Cuts()
		if diff := cmp.Diff(tc.byRFC, texts(byRFC)); diff != "" {
			t.Errorf("%q by RFC 3986 (-want +got):\n%s", tc.input, diff)
		}
		if diff := cmp.Diff(tc.byWHATWG, texts(byWHATWG)); diff != "" {
			t.Errorf("%q by WHATWG (-want +got):\n%s", tc.input, diff)
		}
	}
}

func TestRefusedInputIsCutBetweenCharacters(t *testing.T) {
	record := compare.Compare("a"+strings.Repeat("é", whatwg.MaxLength), nil).Record()
	if want := "a" + strings.Repeat("é", 99); record.Input != want {
		t.Errorf("got %+q, want the 199 bytes of %+q", record.Input, want)
	}
}
