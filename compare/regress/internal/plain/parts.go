// Package plain knows what is ordinary in a URL, such as the host a.example, and
// what is not. It takes what is odd out of a text, and names the features of a text.
package plain

import (
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/rfc"
)

// A part is a component, or the spaces and controls at one end of the text.
type part = compare.Component

const (
	start part = compare.Fragment + 1 + iota
	end
)

// parts has the components of a text's lenient split, and the white space at each end, which that split
// drops.
type parts [end + 1]compare.Value

func cut(text string) (p parts) {
	isOuter := func(c rune) bool { return c <= ' ' }
	rest := strings.TrimLeftFunc(text, isOuter)
	inner := strings.TrimRightFunc(rest, isOuter)
	components := compare.Split(inner)
	copy(p[:], components[:])
	p[start] = some(text[:len(text)-len(rest)])
	p[end] = some(rest[len(inner):])
	return p
}

func (p parts) String() string {
	delimited := func(prefix string, i part, suffix string) string {
		if !p[i].Present {
			return ""
		}
		return prefix + p[i].Text + suffix
	}
	text := p[start].Text + delimited("", compare.Scheme, ":")
	if p[compare.Host].Present {
		text += "//" + delimited("", compare.Userinfo, "@") + p[compare.Host].Text + delimited(":", compare.Port, "")
	}
	return text + p[compare.Path].Text + delimited("?", compare.Query, "") + delimited("#", compare.Fragment, "") +
		p[end].Text
}

func some(text string) compare.Value { return compare.Value{Text: text, Present: true} }

var absent compare.Value

// ordinary has each part's values that need no explaining, the plainest first.
var ordinary = [end + 1][]compare.Value{
	compare.Scheme:   {some("http"), some("app")},
	compare.Userinfo: {absent, some("u"), some("u:p")},
	compare.Host:     {some("a.example"), some("b.example"), some("192.0.2.1"), some("[2001:db8::1]")},
	compare.Port:     {absent, some("8080")},
	compare.Path:     {some("/"), some("/a"), some("a"), some("/a/b"), some("/a/")},
	compare.Query:    {absent, some("q"), some("q=1")},
	compare.Fragment: {absent, some("f")},
	start:            {some("")},
	end:              {some("")},
}

func (p parts) isOrdinary(i part) bool { return slices.Contains(ordinary[i], p[i]) }

// Scheme returns the scheme as WHATWG reads it, or "" if the text has none.
func Scheme(text string) string {
	return strings.ToLower(compare.Split(tabOrNewline.Replace(text))[compare.Scheme].Text)
}

var tabOrNewline = strings.NewReplacer("\t", "", "\n", "", "\r", "")

// IsSpecial reports whether a scheme in lower case is one of WHATWG's special schemes.
func IsSpecial(scheme string) bool { return scheme == "file" || rfc.DefaultPort(scheme) != "" }
