package whatwg_test

import (
	"testing"

	"github.com/urlrift/urlrift/whatwg"
)

// In the scheme state, only a special scheme that is also the base's leads on to the base.
func TestLayoutIsRelative(t *testing.T) {
	for _, tc := range []struct {
		input, base string
		want        bool
	}{
		{"a", "x://h/b", true},
		{"ws:a", "ws://h/b", true},
		{"file:a", "file:///b", true},
		{"x:a", "x://h/b", false},
		{"x:/a", "x://h/b", false},
		{"wss:a", "ws://h/b", false},
		{"//a", "ws://h/b", false},
	} {
		base, err := whatwg.NewBase(tc.base)
		if err != nil {
			t.Fatal(err)
		}
		if got := whatwg.Cut(tc.input, base).Relative; got != tc.want {
			t.Errorf("%q against %q: got %t", tc.input, tc.base, got)
		}
	}
}
