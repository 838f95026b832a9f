package rfc_test

import (
	"testing"

	"github.com/urlrift/urlrift/rfc"
)

// Section 5.2.2 lets the base's scheme be ignored, and by section 3.1 case plays no part in a scheme.
func TestNonStrictIgnoresTheBasesSchemeInAnyCase(t *testing.T) {
	base := rfc.Split("http://a.example/b/c")
	for ref, want := range map[string]string{
		"HTTP:g":  "http://a.example/b/g",
		"Http:/g": "http://a.example/g",
		"https:g": "https:g",
	} {
		if got := base.ResolveNonStrict(rfc.Split(ref)).String(); got != want {
			t.Errorf("%q: got %q, want %q", ref, got, want)
		}
	}
}
