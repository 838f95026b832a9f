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

// traitsOf lists each of an input's traits once.
func traitsOf(in regress.Input) traits {
	var list traits
	for _, finding := range in.Compare().Causes() {
		list.add(trait{cause: finding.ID})
	}
	components := compare.Split(in.Text)
	list.addShapes(components)
	list.addCharacters(in.Text, "")
	for i, value := range components {
		component := compare.Component(i)
		list.addCharacters(value.Text, component.String())
		if component == compare.Userinfo || component == compare.Host || component == compare.Port {
			list.addCharacters(value.Text, "authority")
		}
	}
	if first, _ := utf8.DecodeRuneInString(in.Text); unicode.IsSpace(first) || unicode.IsControl(first) {
		list.add(trait{what: "a leading space or control character"})
	}
	if in.Base.Present {
		list.add(trait{what: "a base"})
		list.addCharacters(in.Base.Text, "base")
	}
	return list
}

type traits []trait

func (list *traits) add(t trait) {
	if !slices.Contains(*list, t) {
		*list = append(*list, t)
	}
}

func (list *traits) addShapes(components compare.Components) {
	for i, value := range components {
		name := compare.Component(i).String()
		switch {
		case !value.Present:
			list.add(trait{what: "no " + name})
		case value.Text == "":
			list.add(trait{what: "an empty " + name})
		default:
			list.add(trait{what: "a " + name})
		}
	}
	switch scheme := strings.ToLower(components[compare.Scheme].Text); {
	case scheme == "file":
		list.add(trait{what: "the scheme file"})
	case scheme != "" && rfc.DefaultPort(scheme) == "":
		list.add(trait{what: "a scheme that is not special"})
	}
}

func (list *traits) addCharacters(text, where string) {
	add := func(what string) { list.add(trait{what: what, where: where}) }
	for i, c := range text {
		switch {
		case unicode.IsLower(c) && c < utf8.RuneSelf, '0' <= c && c <= '9', c == '.', c == '/':
		case c >= utf8.RuneSelf && unicode.IsSpace(c):
			add("a non-ASCII space")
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
	}
	return fmt.Sprintf(`"%%%02X"`, value)
}
