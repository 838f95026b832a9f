package domain_test

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"golang.org/x/net/idna"

	"github.com/urlrift/urlrift/whatwg"
)

const failsAsDomain = "fails: domain-to-ASCII"

// answer is the href and validation errors, or the failure.
func answer(u whatwg.URL, err error) string {
	if failure, ok := errors.AsType[*whatwg.Failure](err); ok {
		return "fails: " + failure.Cause.String()
	}
	return fmt.Sprintf("%s %v", u, u.ValidationErrors())
}

// hostOf returns the host with its labels decoded, or the failure.
func hostOf(domain string) string {
	u, err := whatwg.Parse("ws://"+domain, nil)
	if err != nil {
		return answer(u, err)
	}
	host, _ := u.Host()
	decoded, _ := idna.Punycode.ToUnicode(host)
	return decoded
}

// Each case pins the answer of UTS #46 and the wrong one of x/net/idna, so it
// fails when that is mended, and its correction can go.
func TestIDNACorrectionsAreRightAndStillNeeded(t *testing.T) {
	lenient := idna.New(idna.MapForLookup(), idna.BidiRule(), idna.StrictDomainName(false), idna.CheckHyphens(false))
	for _, tc := range []struct {
		correction, domain, standard string
		profile                      *idna.Profile
		accepts                      bool
	}{
		{"bidi-before-mapping", "ℵ.1a", failsAsDomain, lenient, true},
		{"non-ascii-ace-label", "xn--é-", failsAsDomain, lenient, true},
		{"non-joiner", "\u0628\u200c1", failsAsDomain, lenient, true},
		{"hyphen-position", "ü--x", "ws://xn----x-goa/ []", idna.Lookup, false},
		{
			"long-label", strings.Repeat("é", 300), "ws://xn--9ca" + strings.Repeat("a", 299) + "/ [domain-to-ASCII]",
			lenient, false,
		},
	} {
		if got := answer(whatwg.Parse("ws://"+tc.domain, nil)); got != tc.standard {
			t.Errorf("[%s] %+q: got %s, want %s", tc.correction, tc.domain, got, tc.standard)
		}
		if _, err := tc.profile.ToASCII(tc.domain); (err == nil) != tc.accepts {
			t.Errorf("[%s] may no longer be needed: x/net/idna answers %+q with %v", tc.correction, tc.domain, err)
		}
	}
}

func TestStrictChecks(t *testing.T) {
	for domain, want := range map[string]string{
		"üa--x": "ws://xn--a--x-zra/ [domain-to-ASCII]",
		"a≠b":   "ws://xn--ab-miv/ []",
	} {
		if got := answer(whatwg.Parse("ws://"+domain, nil)); got != want {
			t.Errorf("%+q: got %s, want %s", domain, got, want)
		}
	}
}

// The ranges are those in which IdnaMappingTable.txt 18.0 differs from 15.0, for
// characters that both assign. A range maps to consecutive characters, or to none.
func TestOutdatedMappings(t *testing.T) {
	const ignored = 0
	for _, r := range []struct{ first, last, to rune }{
		{0x04C0, 0x04C0, 0x04CF}, {0x10A0, 0x10C5, 0x2D00}, {0x1E9E, 0x1E9E, 0x00DF}, {0x2132, 0x2132, 0x214E},
		{0x2183, 0x2183, 0x2184},
		{0x2F868, 0x2F868, 0x36FC}, {0x2F874, 0x2F874, 0x5F53}, {0x2F91F, 0x2F91F, 0x243AB}, {0x2F95F, 0x2F95F, 0x7AEE},
		{0x2F9BF, 0x2F9BF, 0x45D7},
		{0x115F, 0x1160, ignored}, {0x17B4, 0x17B5, ignored}, {0x180E, 0x180E, ignored}, {0x2061, 0x2063, ignored},
		{0x206A, 0x206F, ignored}, {0x3164, 0x3164, ignored}, {0xFFA0, 0xFFA0, ignored}, {0x1D173, 0x1D17A, ignored},
	} {
		for c := r.first; c <= r.last; c++ {
			label, want := "a"+string(c)+"b", "ab"
			if r.to != ignored {
				want = "a" + string(r.to+c-r.first) + "b"
			}
			for domain, want := range map[string]string{
				label: want, url.PathEscape(label): want, "é." + whatwg.Punycode(label): failsAsDomain,
			} {
				if got := hostOf(domain); got != want {
					t.Errorf("%+q: got %+q, want %+q", domain, got, want)
				}
			}
		}
	}
}

func checkVerdicts(t *testing.T, verdicts map[string]bool) {
	t.Helper()
	for domain, valid := range verdicts {
		want := failsAsDomain
		if valid {
			want = "é." + domain
		}
		for _, spelling := range []string{domain, whatwg.Punycode(domain)} {
			if got := hostOf("é." + spelling); got != want {
				t.Errorf("%+q: got %+q, want %+q", spelling, got, want)
			}
		}
	}
}

func TestOutdatedProperties(t *testing.T) {
	checkVerdicts(t, map[string]bool{
		"a\u1806": true, "\u05d0\u1806\u05d0": true, "\u05d0\u1806": false,
		"a\U0001171E": true, "\u05d0\U0001171E": false, "\u1820\U0001171E\u200c\u1820": false,
		"\U0002EBF0\U0002EE5D": true, "\U0002EE5E": false, "\U000323B0\U00033479": true, "\U0003347A": false,
		"\u05d0\U000323B0": false,
		"a\u1b3a":          true, "\u05d0\u1b3a": false, "\u05d0\u1b3c": false, "\u05d0\u1b42": false,
		"\u1820\u1b3a\u200c\u1820": true,
	})
}

// The answers are those of the reference, whose tables are Unicode 18.0's.
func TestCharactersThatAreNewerThanGosTables(t *testing.T) {
	for domain, want := range map[string]string{
		"\U0001FAE9":                 "\U0001FAE9",         // an emoji of 16.0
		"\U0003D000":                 "\U0003D000",         // seal script, of 18.0
		"\U00010D50":                 "\U00010D70",         // a Garay capital
		"a\U00010D70":                failsAsDomain,        // which is right-to-left
		"\U0001CCD6":                 "a",                  // an outlined letter
		"\u1ACF":                     failsAsDomain,        // a mark
		"\u2FFC":                     failsAsDomain,        // assigned, and disallowed
		"q\u1ACF\u0323":              "q\u0323\u1ACF",      // marks are put in order
		"a\u1ADD\u0301":              "á\u1ADD",            // and one of a lower class blocks no composition
		"a\U0001D25B\u0301":          "á\U0001D25B",        // a mark of 18.0, of class 1
		"\u05D0\u05C9\u05B0":         "\u05D0\u05B0\u05C9", // of class 21, as the dagesh is
		"\uFB30\u05C9":               "\u05D0\u05BC\u05C9",
		"\U000105D2\u0323\u0307":     "\U000105C9\u0323",           // a new composition
		"\U00016D63\U00016D68":       "\U00016D6A",                 // by way of a decomposition
		"\U00011392\U000113CE\u200d": "\U00011392\U000113CE\u200d", // a new virama
		"\U00010EC3\u200c\U00010EC2": "\U00010EC3\u200c\U00010EC2", // new joining letters
		"\U00010EC2\u200c\U00010EC3": failsAsDomain,
		"é." + whatwg.Punycode("\U000105D2\u0307"): failsAsDomain, // not in NFC
	} {
		if got := hostOf(domain); got != want {
			t.Errorf("%+q: got %+q, want %+q", domain, got, want)
		}
	}
}

// The verdicts are those of RFC 5892, appendices A.1 and A.2.
func TestJoiners(t *testing.T) {
	const (
		nonJoiner, joiner = "\u200c", "\u200d"
		dual, right, none = "\u0628", "\u0627", "\u0621" // Arabic beh, alef and hamza
		left, dualPhagsPa = "\ua872", "\ua840"
		transparent       = "\u064e"
		consonant, virama = "\u0915", "\u094d"
	)
	checkVerdicts(t, map[string]bool{
		dual + nonJoiner + dual:  true,
		dual + nonJoiner + right: true,
		right + nonJoiner + dual: false,
		dual + nonJoiner + none:  false,
		dual + nonJoiner:         false,
		nonJoiner + dual:         false,
		dual + joiner + dual:     false,

		left + nonJoiner + dualPhagsPa: true,
		dualPhagsPa + nonJoiner + left: false,
		dualPhagsPa + nonJoiner + "a":  false,

		dual + transparent + nonJoiner + transparent + dual: true,
		dual + transparent + nonJoiner + "1":                false,
		dual + nonJoiner + transparent:                      false,
		dual + nonJoiner + "1" + dual:                       false,
		dual + nonJoiner + nonJoiner + dual:                 false,
		dual + nonJoiner + "." + dual:                       false,
		dual + nonJoiner + dual + nonJoiner + dual:          true,

		consonant + virama + nonJoiner:          true,
		consonant + virama + joiner + consonant: true,
		consonant + virama + joiner + joiner:    false,
		consonant + nonJoiner + consonant:       false,

		dual + virama + nonJoiner + dual + "1" + nonJoiner + dual: false,
	})
}

func TestLongCombiningRunInPunycodeIsRefused(t *testing.T) {
	_, err := whatwg.Parse("ws://é."+whatwg.Punycode("x"+strings.Repeat("\u0300", 31)), nil)
	if _, refused := errors.AsType[*whatwg.LimitError](err); !refused {
		t.Errorf("got %v, want the limit on combining marks", err)
	}
}
