package rfc_test

import (
	"testing"

	"github.com/urlrift/urlrift/rfc"
)

func TestSection54(t *testing.T) {
	examples := map[string]string{
		"g:h": "g:h", "g": "http://a/b/c/g", "./g": "http://a/b/c/g", "g/": "http://a/b/c/g/",
		"/g": "http://a/g", "//g": "http://g", "?y": "http://a/b/c/d;p?y", "g?y": "http://a/b/c/g?y",
		"#s": "http://a/b/c/d;p?q#s", "g#s": "http://a/b/c/g#s", "g?y#s": "http://a/b/c/g?y#s",
		";x": "http://a/b/c/;x", "g;x": "http://a/b/c/g;x", "g;x?y#s": "http://a/b/c/g;x?y#s",
		"": "http://a/b/c/d;p?q", ".": "http://a/b/c/", "./": "http://a/b/c/", "..": "http://a/b/",
		"../": "http://a/b/", "../g": "http://a/b/g", "../..": "http://a/", "../../": "http://a/",
		"../../g": "http://a/g",

		"../../../g": "http://a/g", "../../../../g": "http://a/g", "/./g": "http://a/g", "/../g": "http://a/g",
		"g.": "http://a/b/c/g.", ".g": "http://a/b/c/.g", "g..": "http://a/b/c/g..", "..g": "http://a/b/c/..g",
		"./../g": "http://a/b/g", "./g/.": "http://a/b/c/g/", "g/./h": "http://a/b/c/g/h",
		"g/../h": "http://a/b/c/h", "g;x=1/./y": "http://a/b/c/g;x=1/y", "g;x=1/../y": "http://a/b/c/y",
		"g?y/./x": "http://a/b/c/g?y/./x", "g?y/../x": "http://a/b/c/g?y/../x",
		"g#s/./x": "http://a/b/c/g#s/./x", "g#s/../x": "http://a/b/c/g#s/../x", "http:g": "http:g",
	}
	if len(examples) != 42 {
		t.Fatalf("section 5.4 has 42 examples, not %d", len(examples))
	}
	base := rfc.Split("http://a/b/c/d;p?q")
	for ref, want := range examples {
		if got := base.Resolve(rfc.Split(ref)); got != rfc.Split(want) {
			t.Errorf("%q: got %s, want %s", ref, show(got), want)
		}
		if ref == "http:g" {
			want = "http://a/b/c/g"
		}
		if got := base.ResolveNonStrict(rfc.Split(ref)); got != rfc.Split(want) {
			t.Errorf("%q, non-strict: got %s, want %s", ref, show(got), want)
		}
	}
}

func TestResolveToTheLetter(t *testing.T) {
	for _, tc := range []struct {
		base, ref, want, path string
		valid                 bool
	}{
		{"x:a/b", "../c", "x:/c", "/c", true},
		{"x:/a", "..//b", "x:/.//b", "//b", true},
		{"http://h", "a", "http://h/a", "/a", true},
		{"x:", "a", "x:a", "a", true}, // merge adds a "/" only after an authority
		{"x:?q", "a/b", "x:a/b", "a/b", true},
		{"x://", "a", "x:///a", "/a", true},
		{"http://h/a/../b?q#f", "", "http://h/a/../b?q", "/a/../b", true},
		{"http://h/", "x:mid/content=5/../6", "x:mid/6", "mid/6", true},
		{"http://h/a/", "../b c", "http://h/b c", "/b c", false},
		{"/a/", "b", "/a/b", "/a/b", false},
		{"http://h/a b", "x:y", "x:y", "y", false},
	} {
		got := rfc.Split(tc.base).Resolve(rfc.Split(tc.ref))
		if got.String() != tc.want || got.Path() != tc.path || got.Valid() != tc.valid {
			t.Errorf("%q against %q: got %q, path %q, valid %t", tc.ref, tc.base, got, got.Path(), got.Valid())
		}
	}
}

func TestNormalize(t *testing.T) {
	for _, tc := range []struct{ input, syntax, scheme string }{
		{"eXAMPLE://a/./b/../b/%63/%7bfoo%7d", "example://a/b/c/%7Bfoo%7D", "example://a/b/c/%7Bfoo%7D"},
		{"HTTP://U@%41.%c3%a9:80", "http://U@a.%C3%A9:80", "http://U@a.%C3%A9/"},
		{"http://example.com:/?", "http://example.com:/?", "http://example.com/?"},
		{"https://h:0443/a/%2E%2e/%2f#%7e", "https://h:0443/%2F#~", "https://h/%2F#~"},
		{"https://h:80/", "https://h:80/", "https://h:80/"},
		{"x://[::A]:", "x://[::a]:", "x://[::a]:"},
		{"x:/a/..//b", "x:/.//b", "x:/.//b"},
		{"../%61", "../a", "../a"},
	} {
		r := rfc.Split(tc.input)
		if syntax, scheme := r.NormalizeSyntax().String(), r.Normalize().String(); syntax != tc.syntax ||
			scheme != tc.scheme {
			t.Errorf("%q: got %q and %q, want %q and %q", tc.input, syntax, scheme, tc.syntax, tc.scheme)
		}
	}
}
