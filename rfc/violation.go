package rfc

import (
	"fmt"
	"unicode"
	"unicode/utf8"
)

// MaxViolations caps the list of one [SyntaxError]: binary junk has one a byte.
const MaxViolations = 32

// A SyntaxError is a rejection by the grammar.
type SyntaxError struct {
	// Violations holds at least one and at most [MaxViolations], by offset.
	Violations []Violation
}

func (e *SyntaxError) Error() string {
	if len(e.Violations) == 0 {
		return "rfc: syntax error"
	}
	first := e.Violations[0]
	text := fmt.Sprintf("rfc: byte %d: %s (rule %s)", first.Offset, first.Message(), first.Rule)
	if more := len(e.Violations) - 1; more > 0 {
		text += fmt.Sprintf(", and %d more", more)
	}
	return text
}

// A Rule is the name of an ABNF rule of Appendix A, such as "segment".
type Rule string

const (
	ruleURIReference Rule = "URI-reference"
	ruleAbsoluteURI  Rule = "absolute-URI"
	ruleScheme       Rule = "scheme"
	ruleUserinfo     Rule = "userinfo"
	ruleHost         Rule = "host"
	ruleRegName      Rule = "reg-name"
	ruleIPLiteral    Rule = "IP-literal"
	ruleIPv6Address  Rule = "IPv6address"
	ruleIPvFuture    Rule = "IPvFuture"
	rulePort         Rule = "port"
	rulePathNoscheme Rule = "path-noscheme"
	ruleSegment      Rule = "segment"
	ruleQuery        Rule = "query"
	ruleFragment     Rule = "fragment"
	rulePctEncoded   Rule = "pct-encoded"
)

// A Violation is one place where an input breaks the grammar.
type Violation struct {
	Offset int // in bytes
	Rule   Rule

	input  string
	reason string // empty when the character at Offset is the reason
}

var places = map[Rule]string{
	ruleURIReference: "at the start of a URI reference",
	ruleScheme:       "in a scheme",
	ruleUserinfo:     "in the userinfo",
	ruleRegName:      "in a host",
	rulePort:         "in a port",
	ruleSegment:      "in a path",
	ruleQuery:        "in a query",
	ruleFragment:     "in a fragment",
}

// Message says in plain words what is wrong. It is printable ASCII.
func (v Violation) Message() string {
	if v.reason != "" {
		return v.reason
	}
	if !v.hasCharacter() {
		return "the grammar does not match"
	}
	return describe(v.character()) + " is not allowed " + places[v.uriRule()]
}

// hasCharacter is false for a Violation that no parse has made.
func (v Violation) hasCharacter() bool { return 0 <= v.Offset && v.Offset < len(v.input) }

func (v Violation) character() string {
	rest := v.input[v.Offset:]
	_, size := utf8.DecodeRuneInString(rest)
	return rest[:size]
}

func describe(character string) string {
	c, size := utf8.DecodeRuneInString(character)
	switch {
	case c == ' ':
		return "a space"
	case c == '\t':
		return "a tab"
	case c == '\n' || c == '\r':
		return "a line break"
	case c == '\\':
		return "a backslash"
	case c == '"':
		return "a double quote"
	case c == utf8.RuneError && size == 1:
		return fmt.Sprintf("the byte 0x%02X", character[0])
	case unicode.IsControl(c):
		return fmt.Sprintf("the control character %U", c)
	case size > 1:
		return fmt.Sprintf("the non-ASCII character %U", c)
	}
	return `"` + character + `"`
}
