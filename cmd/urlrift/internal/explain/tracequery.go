package explain

import (
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

const queryState = "query state"

func (t *trace) query() {
	written, ok := strings.CutPrefix(t.cut.Text[t.cut.PathEnd:t.cut.QueryEnd], "?")
	if !ok {
		return
	}
	t.set(compare.Query, queryState, `take the query, after "?"`, written)
	set := querySet
	if t.cut.Special {
		set = specialQuerySet
	}
	if t.result.Encoding != "" {
		if t.cut.Special && t.cut.Scheme != "ws" && t.cut.Scheme != "wss" {
			t.queryInPageEncoding(written)
			return
		}
		t.add(compare.Query, queryState, "with this scheme the encoding is UTF-8, and not the page's", absent)
	}
	t.update(compare.Query, queryState, t.percentEncode(compare.Query, queryState, set, written))
}

// queryInPageEncoding asks the parser what becomes of each character, and of the whole.
func (t *trace) queryInPageEncoding(written string) {
	encoding := t.result.Encoding
	query, _ := t.result.WHATWG.Query()
	if encoding == "iso-2022-jp" && query != written {
		// Its encoder has a state, so a character has no bytes of its own.
		t.set(compare.Query, queryState, "encode it as a whole in iso-2022-jp, and percent-encode with the special-query percent-encode set", query)
		return
	}
	encoder := t.newEncoder(compare.Query, queryState, specialQuerySet)
	encoder.describe = func(c rune) (action, encoded string) {
		u, _ := whatwg.ParseEncoded("http://h/?"+string(c)+"#", nil, encoding) // no query makes it fail
		encoded, _ = u.Query()
		if strings.HasPrefix(encoded, "%26%23") {
			return string(encoding) + " lacks " + characterName(c) + `: write "&#", its number and ";", percent-encoded`, encoded
		}
		return "encode " + characterName(c) + " in " + string(encoding) + ", with the special-query percent-encode set", encoded
	}
	encoder.encode(written)
	encoder.finish()
	t.update(compare.Query, queryState, query)
}

func (t *trace) fragment() {
	const state = "fragment state"
	written, ok := strings.CutPrefix(t.cut.Text[t.cut.QueryEnd:], "#")
	if !ok {
		return
	}
	t.set(compare.Fragment, state, `take the fragment, after "#"`, written)
	t.update(compare.Fragment, state, t.percentEncode(compare.Fragment, state, fragmentSet, written))
}
