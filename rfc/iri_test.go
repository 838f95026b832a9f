package rfc_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/urlrift/urlrift/rfc"
)

// codePoints takes pairs of a first and a last.
func codePoints(bounds ...rune) rule {
	return func(s string, i int) []int {
		c, size := utf8.DecodeRuneInString(s[i:])
		for n := 0; n < len(bounds); n += 2 {
			if size > 1 && bounds[n] <= c && c <= bounds[n+1] {
				return []int{i + size}
			}
		}
		return nil
	}
}

// This is section 2.2 of RFC 3987, rule for rule.
var (
	iri           = seq(scheme, lit(":"), ihierPart, opt(lit("?"), iquery), opt(lit("#"), ifragment))
	ihierPart     = alt(seq(lit("//"), iauthority, ipathAbempty), ipathAbsolute, ipathRootless, pathEmpty)
	iriReference  = alt(iri, irelativeRef)
	irelativeRef  = seq(irelativePart, opt(lit("?"), iquery), opt(lit("#"), ifragment))
	irelativePart = alt(seq(lit("//"), iauthority, ipathAbempty), ipathAbsolute, ipathNoscheme, pathEmpty)
	iauthority    = seq(opt(iuserinfo, lit("@")), alt(ipLiteral, ipv4Address, iregName), opt(lit(":"), port))
	iuserinfo     = star(alt(iunreserved, pctEncoded, subDelims, lit(":")))
	iregName      = star(alt(iunreserved, pctEncoded, subDelims))
	ipathAbempty  = star(seq(lit("/"), star(ipchar)))
	ipathAbsolute = seq(lit("/"), opt(plus(ipchar), ipathAbempty))
	ipathNoscheme = seq(plus(alt(iunreserved, pctEncoded, subDelims, lit("@"))), ipathAbempty)
	ipathRootless = seq(plus(ipchar), ipathAbempty)
	ipchar        = alt(iunreserved, pctEncoded, subDelims, oneOf(":@"))
	iquery        = star(alt(ipchar, iprivate, oneOf("/?")))
	ifragment     = star(alt(ipchar, oneOf("/?")))
	iunreserved   = alt(unreserved, ucschar)
	ucschar       = codePoints(0xA0, 0xD7FF, 0xF900, 0xFDCF, 0xFDF0, 0xFFEF,
		0x10000, 0x1FFFD, 0x20000, 0x2FFFD, 0x30000, 0x3FFFD, 0x40000, 0x4FFFD, 0x50000, 0x5FFFD, 0x60000, 0x6FFFD,
		0x70000, 0x7FFFD, 0x80000, 0x8FFFD, 0x90000, 0x9FFFD, 0xA0000, 0xAFFFD, 0xB0000, 0xBFFFD, 0xC0000, 0xCFFFD,
		0xD0000, 0xDFFFD, 0xE1000, 0xEFFFD)
	iprivate = codePoints(0xE000, 0xF8FF, 0xF0000, 0xFFFFD, 0x100000, 0x10FFFD)
)

const bidiFormatting = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e" // section 4.1

func TestIRIEqualsABNF(t *testing.T) {
	pieces := strings.Fields("http: a : // / ? # @ [ ] [v1. " +
		"[::1] 80 % %41 ~ | \\ é é é 日 😀 \xe9 \u200e \u202e \ue000 \U000F0000 \ufffd \ufffe")
	pieces = append(pieces, " ", "\u0085", "//", "//[v1.")
	random := rand.New(rand.NewPCG(3987, 1))
	accepted := 0
	for range 40_000 {
		s := ""
		for range random.IntN(7) {
			s += pieces[random.IntN(len(pieces))]
		}
		for production, abnf := range map[rfc.Production]rule{rfc.IRI: iri, rfc.IRIReference: iriReference} {
			want := abnf.matches(s) && !strings.ContainsAny(s, bidiFormatting)
			uri, err := production.Parse(s)
			syntax, _ := errors.AsType[*rfc.SyntaxError](err)
			if (err == nil) != want || uri.Valid() != want || !want && len(syntax.Violations) == 0 {
				t.Fatalf("%q as %d: %v, but the ABNF says %t", s, production, err, want)
			}
			if want {
				accepted++
			}
		}
	}
	if accepted < 10_000 {
		t.Errorf("only %d were IRIs", accepted)
	}
}

func TestEveryCodePointOfAnIRI(t *testing.T) {
	for c := rune(0x80); c <= utf8.MaxRune; c++ {
		if c&0xFF > 0x30 && c&0xFF < 0xCF && c > 0xFF { // no range starts or ends there
			continue
		}
		s := string(c)
		inPath := ucschar.matches(s) && !strings.Contains(bidiFormatting, s)
		_, pathErr := rfc.IRIReference.Parse(s)
		_, queryErr := rfc.IRIReference.Parse("?" + s)
		if (pathErr == nil) != inPath || (queryErr == nil) != (inPath || iprivate.matches(s)) {
			t.Fatalf("%U: %v in a path, and %v in a query", c, pathErr, queryErr)
		}
	}
}

func TestAnIRIIsMappedToAURI(t *testing.T) {
	// The example is that of section 3.1.
	uri, err := rfc.IRI.Parse("http://www.example.org/red%09ros\u00e9#red")
	if err != nil || uri.String() != "http://www.example.org/red%09ros%C3%A9#red" {
		t.Errorf("got %s, %v", uri, err)
	}
}

func TestViolationsOfAnIRI(t *testing.T) {
	for s, want := range map[string]string{
		"x:é b":        "byte 4: a space is not allowed in a path (rule isegment)",
		"x:?é\u202e":   "byte 5: U+202E is bidirectional formatting, which section 4.1 of RFC 3987 bans (rule iquery)",
		"x:#\ue000":    "byte 3: the character U+E000 is not allowed in a fragment (rule ifragment)",
		"é":            "byte 0: an IRI starts with a scheme and a colon (rule scheme)",
		"x://\ufffe/é": "byte 4: the character U+FFFE is not allowed in a host (rule ireg-name)",
	} {
		if _, err := rfc.IRI.Parse(s); err == nil || err.Error() != "rfc: "+want {
			t.Errorf("%q: got %v, want %s", s, err, want)
		}
	}
}
