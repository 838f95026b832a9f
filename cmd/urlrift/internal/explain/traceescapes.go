package explain

import (
	"fmt"
	"iter"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

// A percentEncodeSet is known by what the parser does with a character between two texts.
type percentEncodeSet struct {
	name, before, after string
	encoding            whatwg.Encoding
}

var (
	userinfoSet     = percentEncodeSet{name: "userinfo", before: "x://a:a", after: "a@h"}
	opaqueHostSet   = percentEncodeSet{name: "C0 control", before: "x://a", after: "a"}
	opaquePathSet   = percentEncodeSet{name: "C0 control", before: "x:a", after: "a"}
	pathSet         = percentEncodeSet{name: "path", before: "x:/a", after: "a"}
	querySet        = percentEncodeSet{name: "query", before: "x:?a", after: "a"}
	specialQuerySet = percentEncodeSet{name: "special-query", before: "http://h/?a", after: "a"}
	fragmentSet     = percentEncodeSet{name: "fragment", before: "x:#a", after: "a"}
)

func (s percentEncodeSet) encode(c rune) string {
	u, _ := whatwg.ParseEncoded(s.before+string(c)+s.after, nil, s.encoding) // it has accepted c there
	return strings.TrimSuffix(strings.TrimPrefix(u.String(), s.before), s.after)
}

// maxCharacters is how many different characters of a component get a step each.
const maxCharacters = 8

// escapes has a step for each character of a component that is percent-encoded.
func (t *trace) escapes(component compare.Component, state string, set percentEncodeSet, written string) {
	told := 0
	for c := range distinctCharacters(written) {
		encoded := set.encode(c)
		if encoded == string(c) {
			continue
		}
		if told == maxCharacters {
			t.add(component, state, "further characters are encoded likewise", absent)
			return
		}
		told++
		t.add(component, state, set.whyEncoded(c, encoded), present(encoded))
	}
}

func (s percentEncodeSet) whyEncoded(c rune, encoded string) string {
	switch {
	case s.encoding == "":
		return fmt.Sprintf("%s is in the %s percent-encode set", characterName(c), s.name)
	case strings.HasPrefix(encoded, "%26%23"):
		return fmt.Sprintf(`%s lacks %s: write "&#", its number and ";", percent-encoded`, s.encoding, characterName(c))
	}
	return fmt.Sprintf("encode %s in %s, with the %s percent-encode set", characterName(c), s.encoding, s.name)
}

func distinctCharacters(text string) iter.Seq[rune] {
	return func(yield func(rune) bool) {
		isMet := map[rune]bool{}
		for _, c := range text {
			if !isMet[c] && !yield(c) {
				return
			}
			isMet[c] = true
		}
	}
}

// characterName is safe to show as it stands.
func characterName(c rune) string {
	switch {
	case c == ' ':
		return "a space"
	case c == '"':
		return "a double quote"
	case c < ' ' || c > '~':
		return fmt.Sprintf("%U", c)
	}
	return `"` + string(c) + `"`
}
