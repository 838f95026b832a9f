package whatwg_test

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	libraryerrors "github.com/nlnwa/whatwg-url/errors"
	library "github.com/nlnwa/whatwg-url/url"

	"github.com/urlrift/urlrift/whatwg"
)

// answer is the href and validation errors, or the failure.
func answer(u whatwg.URL, err error) string {
	if failure, ok := errors.AsType[*whatwg.Failure](err); ok {
		return "fails: " + failure.Cause.String()
	} else if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%s %v", u, u.ValidationErrors())
}

func libraryAnswer(input string) string {
	u, err := library.NewParser(library.WithReportValidationErrors()).Parse(input)
	switch {
	case libraryerrors.Type(err) == libraryerrors.InvalidCredentials:
		return "fails on credentials"
	case libraryerrors.Type(err) == libraryerrors.IPv4NonNumericPart:
		return "fails on a non-number"
	case libraryerrors.Type(err) == libraryerrors.DomainInvalidCodePoint:
		return "fails on a code point"
	case err != nil:
		return "fails"
	}
	return fmt.Sprintf("%s with %d errors", u, len(u.ValidationErrors()))
}

// Each case pins the standard's answer and the library's wrong one, so it fails
// when the library is mended, and its correction can go.
func TestCorrectionsAreRightAndStillNeeded(t *testing.T) {
	for _, tc := range []struct{ correction, input, standard, library string }{
		{"caret-in-path", "http://h/^", "http://h/%5E [invalid-URL-unit]", "http://h/^ with 1 errors"},
		{"opaque-path-space", "x:a ?q", "x:a%20?q [invalid-URL-unit]", "x:a ?q with 1 errors"},
		{"ascii-domain", "http://xn--a.example/", "http://xn--a.example/ [domain-to-ASCII]", "fails"},
		{"std3-rules", "http://ü_x.example/", "http://xn--_x-wka.example/ [domain-to-ASCII]", "fails"},
		{"ipv6-brackets", "http://[[::1]]/", "fails: IPv6-invalid-code-point", "http://[::1]/ with 0 errors"},
		{"ends-in-a-number", "http://1.2.3.+4/", "http://1.2.3.+4/ [domain-to-ASCII]", "http://1.2.3.4/ with 0 errors"},
		{"ends-in-a-number", "http://0x-1/", "http://0x-1/ []", "http://255.255.255.255/ with 1 errors"},
		{"ends-in-a-number", "http://a.-1/", "http://a.-1/ [domain-to-ASCII]", "fails on a non-number"},
		{"ends-in-a-number", "http://a../", "http://a../ [domain-to-ASCII]", "http://a../ with 1 errors"},
		{"ipv4-numbers", "http://1.+2.3.4/", "fails: IPv4-non-numeric-part", "http://1.2.3.4/ with 0 errors"},
		{"ipv4-numbers", "http://99999999999999999999/", "fails: IPv4-out-of-range-part", "fails on a non-number"},
		{"host-missing", "http://u@/", "fails: host-missing", "fails on credentials"},
		{"forbidden-in-domain", "http://a^b/", "fails: domain-to-ASCII", "fails on a code point"},
		{"exclamation-mark", "http://h/!", "http://h/! []", "http://h/! with 1 errors"},
		{"broken-utf8", "x:\xe2\x82", "x:%EF%BF%BD []", "x:%EF%BF%BD%EF%BF%BD with 0 errors"},
		{"new-validation-errors", "ws://1", "ws://0.0.0.1/ [IPv4-too-few-parts]", "ws://0.0.0.1/ with 0 errors"},
		{"new-validation-errors", "ws://%61", "ws://a/ [domain-percent-encoded]", "ws://a/ with 0 errors"},
		{"new-validation-errors", "ws://_a", "ws://_a/ [domain-to-ASCII]", "ws://_a/ with 0 errors"},
		{"new-validation-errors", "ws://[::01]", "ws://[::1]/ [IPv6-piece-leading-zero]", "ws://[::1]/ with 0 errors"},
		{
			"new-validation-errors", "ws://１.2.3.4", "ws://1.2.3.4/ [IPv4-non-ASCII-input]",
			"ws://1.2.3.4/ with 0 errors",
		},
	} {
		if got := answer(whatwg.Parse(tc.input, nil)); got != tc.standard {
			t.Errorf("[%s] %q: got %s, want %s", tc.correction, tc.input, got, tc.standard)
		}
		if got := libraryAnswer(tc.input); got != tc.library {
			t.Errorf("[%s] may no longer be needed: the library answers %q with %s", tc.correction, tc.input, got)
		}
	}
}

func TestNullOrEmpty(t *testing.T) {
	for input, want := range map[string]bool{"x:a": false, "x:a?": true} {
		u, err := whatwg.Parse(input, nil)
		if _, hasQuery := u.Query(); err != nil || hasQuery != want {
			t.Errorf("%q: has a query: %t, error %v", input, hasQuery, err)
		}
		if record, err := library.Parse(input); err != nil || record.Search() != "" {
			t.Errorf("[null-or-empty] may no longer be needed: the library answers %q with %v, %v", input, record, err)
		}
	}
}

func TestEveryCorrectionIsListed(t *testing.T) {
	read := func(path string) string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	listed := map[string]string{} // the file of each name
	for _, row := range regexp.MustCompile(`(?m)^//\t(\S+) +([\w/]+\.go)\r?$`).FindAllStringSubmatch(
		read("corrections.go"), -1,
	) {
		listed[row[1]] = row[2]
	}
	manual := read("../docs/conformance.md")
	for name, file := range listed {
		if !strings.Contains(read(file), "["+name+"]") || !strings.Contains(manual, "| `"+name+"` |") {
			t.Errorf("[%s] is missing from %s or from docs/conformance.md", name, file)
		}
	}
	files, err := doublestar.Glob(os.DirFS("."), "**/*.go")
	if err != nil {
		t.Fatal(err)
	}
	nameInBrackets := regexp.MustCompile(` \[([a-z0-9]+(?:-[a-z0-9]+)+)\]`)
	for _, file := range files {
		if strings.HasSuffix(file, "_test.go") {
			continue
		}
		for _, match := range nameInBrackets.FindAllStringSubmatch(read(file), -1) {
			if name := match[1]; listed[name] != file {
				t.Errorf("corrections.go does not list [%s] under %s", name, file)
			}
		}
	}
}

func TestSharedBase(t *testing.T) {
	// Only a write to the base can make its first use cost more than its second.
	const runs = 10
	var bases []*library.Url
	for range runs + 1 {
		base, err := library.Parse("ws://h/?a=1")
		if err != nil {
			t.Fatal(err)
		}
		bases = append(bases, base)
	}
	use := func() float64 {
		next := 0
		return testing.AllocsPerRun(runs, func() { bases[next].Clone(); next++ })
	}
	if first, second := use(), use(); first <= second {
		t.Error("[shared-base] may no longer be needed: the library leaves its base alone")
	}

	base, err := whatwg.NewBase("ws://h/a/b?c=1")
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			for range 200 {
				host := strings.Repeat("h", i+1)
				if got := answer(whatwg.Parse("//"+host, base)) +
					answer(whatwg.Parse("../x", base)); got != "ws://"+host+"/ []ws://h/x []" {
					t.Errorf("got %s", got)
				}
			}
		})
	}
	group.Wait()
}
