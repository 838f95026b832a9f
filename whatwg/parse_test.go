package whatwg_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/idna"

	"github.com/urlrift/urlrift/whatwg"
)

func TestEveryValidationErrorHasACase(t *testing.T) {
	inputs := map[string]string{
		"domain-to-ASCII": "https://a%23b.example", "domain-percent-encoded": "https://%61.example",
		"host-invalid-code-point": "x://a[b", "IPv4-empty-part": "ws://192.0.2.1./", "IPv4-too-few-parts": "ws://1.2.3",
		"IPv4-too-many-parts": "ws://1.2.3.4.5", "IPv4-non-numeric-part": "ws://a.42",
		"IPv4-non-decimal-part":  "ws://1.2.0x3.4",
		"IPv4-out-of-range-part": "ws://1.2.4000.1", "IPv4-non-ASCII-input": "ws://１.2.3.4",
		"IPv6-unclosed":            "ws://[::1",
		"IPv6-invalid-compression": "ws://[:1]", "IPv6-too-many-pieces": "ws://[1:2:3:4:5:6:7:8:9]",
		"IPv6-multiple-compression": "ws://[1::1::1]", "IPv6-invalid-code-point": "ws://[1:2:3:]",
		"IPv6-too-few-pieces": "ws://[1:2:3]", "IPv6-piece-leading-zero": "ws://[::01]",
		"IPv4-in-IPv6-too-many-pieces":    "ws://[1:1:1:1:1:1:1:1.2.3.4]",
		"IPv4-in-IPv6-invalid-code-point": "ws://[::1.00.3.4]",
		"IPv4-in-IPv6-out-of-range-part":  "ws://[::1.2.3.400]", "IPv4-in-IPv6-too-few-parts": "ws://[::1.2.3]",
		"invalid-URL-unit": "ws://h/>", "special-scheme-missing-following-solidus": "ws:h",
		"missing-scheme-non-relative-URL": "a", "invalid-reverse-solidus": `ws://h\a`, "invalid-credentials": "x://u@h",
		"host-missing": "ws://:1", "port-out-of-range": "ws://h:70000", "port-invalid": "ws://h:7z",
		"file-invalid-Windows-drive-letter": "c|/a", "file-invalid-Windows-drive-letter-host": "file://c:",
	}
	for e := whatwg.DomainToASCII; e < whatwg.EndOfValidationErrors; e++ {
		base := ""
		if e == whatwg.FileInvalidWindowsDriveLetter {
			base = "file:///"
		}
		u, err := parse(inputs[e.String()], base)
		got := u.ValidationErrors()
		if failure, ok := errors.AsType[*whatwg.Failure](err); ok {
			got = failure.ValidationErrors()
		}
		if !slices.Contains(got, e) || e.Meaning() == "" {
			t.Errorf("%s: %q gives %v", e, inputs[e.String()], got)
		}
	}
}

func TestPunycodeEqualsIDNA(t *testing.T) {
	random := rand.New(rand.NewPCG(3492, 1))
	for range 2000 {
		domain := make([]rune, 1+random.IntN(30))
		for i := range domain {
			domain[i] = []rune{'.', 'a', 0xE0, 0x4E00, 0x1F600}[random.IntN(5)] + random.Int32N(3)*random.Int32N(12)
		}
		if want, err := idna.Punycode.ToASCII(string(domain)); err != nil || whatwg.Punycode(string(domain)) != want {
			t.Fatalf("%+q: got %q, want %q, %v", string(domain), whatwg.Punycode(string(domain)), want, err)
		}
	}
}

func TestOrigin(t *testing.T) {
	for input, want := range map[string]string{
		"https://u:p@h:444/a": "https://h:444", "blob:HTTPS://H:443/id": "https://h", "blob:http:h": "http://h",
		"blob:ws://h/": "null", "blob:http://[/": "null", "file:///a": "null", "x://h": "null",
		"blob:http://h" + strings.Repeat("/a", 2*whatwg.MaxPathSegments): "http://h",
	} {
		u, err := whatwg.Parse(input, nil)
		if got, tuple := u.Origin(); err != nil || got != want || tuple != (want != "null") {
			t.Errorf("%.40q: got %q, %t, %v; want %q", input, got, tuple, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	fill := func(prefix, unit string, length int) string {
		return prefix + strings.Repeat(unit, (length-len(prefix))/len(unit))
	}
	for _, tc := range []struct{ within, oneMore, limit string }{
		{fill("http://h/", "a", whatwg.MaxLength), "a", "256 KiB"},
		{fill("data:", "/", 5) + fill("a", "/", whatwg.MaxOpaquePathLength-5), "/", "2 MiB"},
		{"x:/" + strings.Repeat("\xff", whatwg.MaxLength/3-1), "\xff", "256 KiB"},
		{"http:" + strings.Repeat("@", whatwg.MaxAuthorityLength-1) + "h", "h", "authority"},
		{"blob:http://" + strings.Repeat("h", whatwg.MaxAuthorityLength), "h", "authority"},
		{"http://h" + strings.Repeat(`\`, whatwg.MaxPathSegments), "/", "segments"},
		{"x:" + strings.Repeat(`/\`, whatwg.MaxPathSegments), "/", "segments"},
		{"http://a" + strings.Repeat("\u0300", 30), "\u0300", "combining marks"},
	} {
		if _, err := whatwg.Parse(tc.within, nil); err != nil {
			t.Errorf("%.30q: %v", tc.within, err)
		}
		_, err := whatwg.Parse(tc.within+tc.oneMore, nil)
		if limit, ok := errors.AsType[*whatwg.LimitError](err); !ok || !strings.Contains(limit.Limit, tc.limit) {
			t.Errorf("%.30q and one more: got %v, want the limit on %s", tc.within, err, tc.limit)
		}
	}
}

func TestMergedSegmentsCountTogether(t *testing.T) {
	base := "http://h" + strings.Repeat("/", whatwg.MaxPathSegments)
	for input, refused := range map[string]bool{"a": false, "?q": false, "/a/b": false, "a/b": true} {
		_, err := parse(input, base)
		if _, isLimit := errors.AsType[*whatwg.LimitError](err); isLimit != refused {
			t.Errorf("%q: got %v", input, err)
		}
	}
}

func ExampleParse() {
	base, err := whatwg.NewBase("https://example.test/docs/start")
	if err != nil {
		panic(err)
	}
	u, err := whatwg.Parse(`..\a b`, base)
	fmt.Printf("%s %v %v\n", u, u.ValidationErrors(), err)

	_, err = whatwg.Parse("https://example.test:65536/", nil)
	if failure, ok := errors.AsType[*whatwg.Failure](err); ok {
		fmt.Println(failure.Cause)
	}
	// Output:
	// https://example.test/a%20b [invalid-URL-unit invalid-reverse-solidus] <nil>
	// port-out-of-range
}

func TestPercentDecode(t *testing.T) {
	for input, want := range map[string]string{
		"": "", "a+b": "a+b", "%41%6a%6A": "Ajj", "%ff%00": "\xff\x00", "%2541": "%41", "%%41%4%4g%": "%A%4%4g%",
	} {
		if got := whatwg.PercentDecode(input); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
	if allocations := testing.AllocsPerRun(10, func() { whatwg.PercentDecode("/a/b") }); allocations != 0 {
		t.Errorf("%v allocations without a percent sign", allocations)
	}
}

func TestUnassigned(t *testing.T) {
	for host, want := range map[string]rune{
		"a\U00050000.\U00060000":                              0x50000,
		"%F1%90%80%80":                                        0x50000,
		"é." + whatwg.Punycode("\U00050000"):                  0x50000,
		"é." + strings.ToUpper(whatwg.Punycode("\U00050000")): 0x50000,
		whatwg.Punycode("\U00050000") + ".^":                  0,

		"a\uffff": 0, "a\ufdd0": 0, "a\ue000": 0, "a\ufffd": 0, "é%ff": 0, "\u0300a": 0,
	} {
		_, err := whatwg.Parse("http://"+host, nil)
		if failure, ok := errors.AsType[*whatwg.Failure](err); !ok || failure.Unassigned != want {
			t.Errorf("%+q: got %#v, want a failure with %U", host, err, want)
		}
	}
}
