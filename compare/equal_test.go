package compare_test

import (
	"testing"

	"github.com/urlrift/urlrift/compare"
)

func TestEqualByScheme(t *testing.T) {
	for _, tc := range []struct {
		a, b           string
		applies, equal bool
	}{
		{"mailto:Joe@Example.COM", "mailto:Joe@example.com", true, true}, // RFC 3986, section 6.2.3
		{"mailto:Joe@example.com", "mailto:joe@example.com", true, false},
		{"mailto:%22a@B,c%22@x.example", "mailto:%22a@b,c%22@x.example", false, false},
		{"mailto:a@b%C3%9C.example", "mailto:a@b%C3%BC.example", false, false},
		{"urn:ISBN:1", "urn:isbn:1", false, false},
		{"URN:a:%7e", "urn:a:~", true, true},
		{"urn:a", "tel:a", true, false},
	} {
		if got := compare.Equal(compare.EqualRFCScheme, tc.a, tc.b, nil); got.Applies != tc.applies ||
			got.Equal != tc.equal {
			t.Errorf("%s and %s: got %+v", tc.a, tc.b, got)
		}
	}
}
