package read_test

import (
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
)

func TestStyleSheets(t *testing.T) {
	const (
		needsQuotes = "(browsers drop this url(): write its URL in quotes, on one line)"
		openQuote   = "(browsers drop this URL: its quote is not closed on its line)"
	)
	for sheet, want := range map[string][]string{
		"@import 'a';\n@IMPORT/**/\"b\" screen;@import url(c);": {"1:10 a", "2:13 b", "2:35 c"},
		"é{b:URL(\n  a\n),url( ' b)' )}":                        {"2:3 a", "3:9  b)"},
		`url(a\ b\)\5c c\00005cd) url("\"\é\\")`:                {`1:5 a b)\c\d`, "1:31 \"é\\"},
		"url('a\\\nb') url('\\61\nb') url(\\61\nb)":             {"1:6 ab", "2:10 ab", "3:9 ab"},
		`image-set("a" 1x type("image/png"), url(b), 'c') 'x'`:  {"1:12 a", "1:41 b", "1:46 c"},
		"url('a' /* b */) url(c":                                {"1:6 a", "1:22 c"},
		"url(a b) url(a'b) url(c)": {
			"1:5 " + needsQuotes, "1:14 " + needsQuotes, "1:23 c",
		},
		"@import 'a\n;url('b\n);url(c)": {"1:10 " + openQuote, "2:7 " + openQuote, "3:7 c"},
		`\75rl(a)`:                      {"1:1 (url() is not read if its name has an escape)"},

		"/* url(x) */ a{content:'url(x)'; b:my-url(x); c:url(); d:url('')}": nil,
		"@namespace svg url(x); @namespace 'x'; @charset 'x';":              nil,
	} {
		checkHoweverSaved(t, read.CSS, sheet, want...)
	}
}

func TestEscapesOfNoCharacter(t *testing.T) {
	got := linksWithColumns(&read.Reader{}, read.File{Format: read.CSS}, `url(\0 \110000\d800)`)
	if len(got) != 1 || got[0] != "1:5 \ufffd\ufffd\ufffd" {
		t.Errorf("got %q", got)
	}
}
