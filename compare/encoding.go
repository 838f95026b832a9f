package compare

import (
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/whatwg"
)

// correctQueryHints replaces the hints that would change what a page in another
// encoding sends. Those of package rfc escape a character as UTF-8.
func (r *Result) correctQueryHints(violations []RFCError) {
	l := whatwg.Cut(r.Input, r.Base.WHATWG())
	if l.PathEnd == l.QueryEnd {
		return
	}
	// A relative link with no base is on a page all the same.
	scheme := cmp.Or(l.Scheme, "https")
	encode := func(query string, encoding whatwg.Encoding) string {
		u, _ := whatwg.ParseEncoded(scheme+"://host/?"+query+"#", nil, encoding)
		encoded, _ := u.Query()
		return escapeForRFC(encoded)
	}
	start, end := l.InputSpan(l.PathEnd, l.QueryEnd)
	query := r.Input[start+len("?") : end]
	if encode("é", r.Encoding) == encode("é", whatwg.UTF8) {
		return // the encoding does not govern this scheme
	}
	// ISO-2022-JP has states, so there the bytes of a character depend on its neighbours.
	isStateful := r.Encoding == "iso-2022-jp" && strings.ContainsFunc(query, isSpecialToISO2022JP)
	for i := range violations {
		v := &violations[i]
		if v.Offset < start || v.Offset >= end {
			continue
		}
		c, size := utf8.DecodeRuneInString(r.Input[v.Offset:])
		switch {
		case isStateful:
			v.Hint = "write the whole query as WHATWG gives it"
		case size > 1:
			v.Hint = "write " + encode(string(c), r.Encoding)
		}
	}
}

func isSpecialToISO2022JP(c rune) bool {
	return c >= utf8.RuneSelf || c == 0x0E || c == 0x0F || c == 0x1B
}

// unmappable is what the query state writes for a code point that the encoding lacks.
var unmappable = regexp.MustCompile(`%26%23\d+%3B`)

func (r *Result) hasUnmappable() bool {
	query, _ := r.WHATWG.Query()
	if r.Encoding == "" || !strings.Contains(query, "%26%23") {
		return false
	}
	// The author may have written such escapes too.
	asUTF8, _ := whatwg.Parse(r.Input, r.Base.WHATWG())
	written, _ := asUTF8.Query()
	return len(unmappable.FindAllStringIndex(query, -1)) > len(unmappable.FindAllStringIndex(written, -1))
}
