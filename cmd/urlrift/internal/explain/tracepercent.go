package explain

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
)

// A percentEncodeSet has the C0 controls, all that is above "~", and further characters.
type percentEncodeSet struct{ name, further string }

// The standard's sets, from its section on percent-encoded bytes.
var (
	c0ControlSet    = percentEncodeSet{"C0 control", ""}
	fragmentSet     = percentEncodeSet{"fragment", " \"<>`"}
	querySet        = percentEncodeSet{"query", ` "#<>`}
	specialQuerySet = percentEncodeSet{"special-query", querySet.further + "'"}
	pathSet         = percentEncodeSet{"path", querySet.further + "?^`{}"}
	userinfoSet     = percentEncodeSet{"userinfo", pathSet.further + `/:;=@[\]|`}
)

func (s percentEncodeSet) has(c rune) bool {
	return c < ' ' || c > '~' || strings.ContainsRune(s.further, c)
}

// maxCharacters is how many different characters of a component get a step each.
const maxCharacters = 8

// An encoder percent-encodes one component, and adds a step when it first meets a character.
type encoder struct {
	trace     *trace
	component compare.Component
	state     string
	set       percentEncodeSet
	describe  func(rune) (action, encoded string)

	described []rune
	others    int // characters that were encoded, and are not among those described
}

func (t *trace) newEncoder(c compare.Component, state string, set percentEncodeSet) *encoder {
	describe := func(c rune) (action, encoded string) {
		return fmt.Sprintf("%s is in the %s percent-encode set", characterName(c), set.name), string(appendPercentEncoded(nil, c))
	}
	return &encoder{trace: t, component: c, state: state, set: set, describe: describe}
}

// percentEncode is for a component that is encoded in one piece.
func (t *trace) percentEncode(c compare.Component, state string, set percentEncodeSet, text string) string {
	encoder := t.newEncoder(c, state, set)
	encoded := encoder.encode(text)
	encoder.finish()
	return encoded
}

// encode is the standard's UTF-8 percent-encode.
func (e *encoder) encode(text string) string {
	encoded := make([]byte, 0, len(text))
	for _, c := range text {
		if e.set.has(c) {
			e.meet(c)
			encoded = appendPercentEncoded(encoded, c)
		} else {
			encoded = append(encoded, byte(c))
		}
	}
	return string(encoded)
}

func (e *encoder) meet(c rune) {
	switch {
	case slices.Contains(e.described, c):
	case len(e.described) == maxCharacters:
		e.others++
	default:
		e.described = append(e.described, c)
		action, encoded := e.describe(c)
		e.trace.add(e.component, e.state, action, present(encoded))
	}
}

// finish counts the characters that got no step.
func (e *encoder) finish() {
	if e.others > 0 {
		e.trace.add(e.component, e.state, fmt.Sprintf("further characters, encoded likewise: %d", e.others), absent)
	}
}

func appendPercentEncoded(b []byte, c rune) []byte {
	const upperHex = "0123456789ABCDEF"
	var buffer [utf8.UTFMax]byte
	for _, octet := range utf8.AppendRune(buffer[:0], c) {
		b = append(b, '%', upperHex[octet>>4], upperHex[octet&15])
	}
	return b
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
