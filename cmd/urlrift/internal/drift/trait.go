package drift

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/rfc"
)

// A trait is something that some inputs have and others lack: a cause of the frames,
// an unusual character, or a shape. There are a few thousand in all, so that each
// can be counted over a baseline of any size.
type trait struct {
	cause       compare.CauseID
	what, where string
}

func (t trait) String() string {
	switch {
	case t.cause != "":
		return string(t.cause)
	case t.where == "":
		return t.what
	}
	return t.what + " in the " + t.where
}

// maxLength bounds the work on one input. Of a longer one, only the start has traits.
const maxLength = 4 << 10

// traitsOf lists each of an input's traits once. It has those of its base too, since
// a parser reads both with the same code.
func traitsOf(in regress.Input) traits {
	var list traits
	if max(len(in.Text), len(in.Base.Text)) > maxLength {
		list.add(trait{what: "a length over 4 KiB"})
		in.Text, in.Base.Text = start(in.Text), start(in.Base.Text)
	}
	for _, finding := range in.Compare().Causes() {
		list.add(trait{cause: finding.ID})
	}
	list.addText(in.Text)
	list.addAbsences(compare.Split(in.Text))
	if in.Base.Present {
		list.add(trait{what: "a base"})
		list.addText(in.Base.Text)
	}
	return list
}

// start ends between two characters, so that the cut adds no invalid UTF-8.
func start(text string) string {
	for i := range text {
		if i >= maxLength {
			return text[:i]
		}
	}
	return text
}

type traits []trait

func (list *traits) add(t trait) {
	if !slices.Contains(*list, t) {
		*list = append(*list, t)
	}
}

func (list *traits) addText(text string) {
	c := compare.Split(text)
	list.addCharacters(text, "")
	for i, value := range c {
		name := compare.Component(i).String()
		list.addCharacters(value.Text, name)
		switch {
		case value.Text != "":
			list.add(trait{what: "a " + name})
		case value.Present:
			list.add(trait{what: "an empty " + name})
		}
	}
	for _, component := range []compare.Component{compare.Userinfo, compare.Host, compare.Port} {
		list.addCharacters(c[component].Text, "authority")
	}
	if first, _ := utf8.DecodeRuneInString(text); isBlank(first) {
		list.add(trait{what: "a leading space or control"})
	}
	if c[compare.Port].Present && strings.HasSuffix(":"+c[compare.Port].Text, ":") {
		list.add(trait{what: "an empty port"})
	}
	switch scheme := strings.ToLower(c[compare.Scheme].Text); {
	case scheme == "file":
		list.add(trait{what: "the scheme file"})
	case scheme != "" && rfc.DefaultPort(scheme) == "":
		list.add(trait{what: "a scheme that is not special"})
	}
}

func (list *traits) addAbsences(components compare.Components) {
	for i, value := range components {
		if !value.Present {
			list.add(trait{what: "no " + compare.Component(i).String()})
		}
	}
}

// isBlank reports whether c is a space, a control or a format character such as U+FEFF.
func isBlank(c rune) bool { return unicode.IsSpace(c) || unicode.In(c, unicode.Cc, unicode.Cf) }

func (list *traits) addCharacters(text, where string) {
	add := func(what string) { list.add(trait{what: what, where: where}) }
	for i, c := range text {
		switch {
		case unicode.IsLower(c) && c < utf8.RuneSelf, '0' <= c && c <= '9', c == '.', c == '/':
		case c == '-' && where != "host": // only there is it more than a letter
		case c >= utf8.RuneSelf && isBlank(c):
			add("an invisible character")
			add("a non-ASCII character")
		case c >= utf8.RuneSelf:
			add("a non-ASCII character")
		case unicode.IsUpper(c):
			add("a capital letter")
		case c == '\t' || c == '\n' || c == '\r':
			add("a tab or line break")
		case unicode.IsControl(c):
			add("a control character")
		case c == ' ':
			add("a space")
		case c == '%':
			add(`"%"`)
			if escape := escapeAt(text[i:]); escape != "" {
				add(escape)
			}
		default:
			add(`"` + string(c) + `"`)
		}
	}
}

// escapeAt names the percent-escape with which text starts, if it does.
func escapeAt(text string) string {
	const length = len("%00")
	if len(text) < length {
		return ""
	}
	value, err := strconv.ParseUint(text[1:length], 16, 8)
	switch {
	case err != nil:
		return ""
	case value >= utf8.RuneSelf:
		return "an escape above %7F"
	case unicode.IsLetter(rune(value)), unicode.IsDigit(rune(value)):
		return "an escaped letter or digit"
	}
	return fmt.Sprintf(`"%%%02X"`, value)
}
