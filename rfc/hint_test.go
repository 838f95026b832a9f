package rfc_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/rfc"
)

// Each hint is that of the input's last violation.
func TestHints(t *testing.T) {
	for input, want := range map[string]string{
		"/a b": "write %20",
		"/é":   "write %C3%A9",
		"/5%":  "write %25",
		"/a ":  "remove it, or write %20",

		"/{id}": "write %7D if it is data",
		"/a>":   "write %3E if it is data",
		"/a\nb": "write %0A if it is data",
		"/\xe9": "write %E9 if it is data",

		`/a\b`:    "write / for a separator, or %5C for data",
		`//h/\b`:  "write / for a separator, or %5C for data",
		`/\b`:     "write // if a host follows, or %5C for data",
		` x:\\b`:  "write // if a host follows, or %5C for data",
		`//a\@b`:  "write / if the host ends here, or %5C for data",
		`//a\b`:   "write / if the host ends here",
		`?\`:      "write %5C",
		"//é":     "write %C3%A9",
		"//a\nb":  "remove it",
		"//a ":    "remove it",
		"//a b":   "",
		"//{h}":   "",
		"//\xe9":  "",
		"  //a%":  "",
		"//a%@h":  "write %25",
		"//h:80 ": "remove it",
		"//h:x":   "",

		"//2001:db8::1/": "put an IPv6 address in brackets",
		"//v1.a:b/":      "",

		"1:a":            "write ./1:a",
		"1:2a":           "write ./1:2a",
		"é:a":            "put ./ in front",
		"my_app://h":     "",
		"ma\nilto:a":     "",
		"192.0.2.1:80/a": "",
		"git@h:a":        "",
	} {
		list := violations(t, rfc.URIReference, input)
		if got := list[len(list)-1].Hint(); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

// A hint with no condition must not move a delimiter of the scheme or the host.
func TestEscapeHintsKeepTheHost(t *testing.T) {
	unconditional := regexp.MustCompile(`^write ((?:%[0-9A-F]{2})+)$`)
	pieces := []string{"x:", "//", "/", `\`, "a", "@", ":", "[", "]", "%", " ", "\n", "é", "?", "#", "^", "."}
	random := rand.New(rand.NewPCG(3986, 2))
	followed := 0
	for range 20_000 {
		input := ""
		for range 1 + random.IntN(7) {
			input += pieces[random.IntN(len(pieces))]
		}
		for _, v := range violations(t, rfc.URIReference, input) {
			match := unconditional.FindStringSubmatch(v.Hint())
			if match == nil {
				continue
			}
			followed++
			escape := match[1]
			fixed := input[:v.Offset] + escape + input[v.Offset+len(escape)/len("%00"):]
			if before, after := schemeAndHost(input), schemeAndHost(fixed); before != after {
				t.Fatalf("%q becomes %q, with %q for %q", input, fixed, after, before)
			}
		}
	}
	if followed < 5000 {
		t.Errorf("followed only %d hints", followed)
	}
}

func schemeAndHost(input string) string {
	split := rfc.Split(input)
	scheme, _ := split.Scheme()
	host, _ := split.Host()
	return scheme + " " + strings.ReplaceAll(host, "%C3%A9", "é")
}
