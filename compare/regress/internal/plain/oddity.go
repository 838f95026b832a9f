package plain

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
)

// An Oddity is a kind of character that http://a.example/ does not have, at its place.
type Oddity struct {
	Where string // a component, "start" or "end"; empty for anywhere
	// What is a class, such as "escape", or one of its members, such as "%2F".
	// There are a few hundred in all. It is empty where the part only has to be there.
	What string
}

// Oddities lists each character of a text in every way in which it can be named:
// as itself and by its class, at its place and anywhere.
func Oddities(text string) (list []Oddity) {
	add := func(t, where string) {
		for _, what := range namesOf(t) {
			if what == punctuation { // its members have little in common
				continue
			}
			for _, o := range []Oddity{{where, what}, {"", what}} {
				if !slices.Contains(list, o) {
					list = append(list, o)
				}
			}
		}
	}
	p := cut(text)
	for i := range end + 1 {
		if p[i].Present && ordinary[i][0] == absent {
			list = append(list, Oddity{Where: nameOf(i)})
		}
		if p.isOrdinary(i) {
			continue
		}
		for _, t := range tokens(p[i].Text) {
			add(t, nameOf(i))
		}
	}
	if first, size := utf8.DecodeRuneInString(text); size > 0 {
		last, _ := utf8.DecodeLastRuneInString(text)
		add(string(first), nameOf(start))
		add(string(last), nameOf(end))
	}
	return list
}

// OddParts names the parts in which a text is not http://a.example/, each with the
// classes of its characters. Any well-formed scheme is as good as another.
func OddParts(text string) (list []Oddity) {
	p := cut(text)
	for i := range end + 1 {
		if p[i] == ordinary[i][0] || i == compare.Scheme && p[i].Present {
			continue
		}
		var classes []string
		for _, t := range tokens(p[i].Text) {
			if names := namesOf(t); len(names) > 0 && !p.isOrdinary(i) {
				classes = append(classes, names[0])
			}
		}
		slices.Sort(classes)
		list = append(list, Oddity{nameOf(i), strings.Join(slices.Compact(classes), ", ")})
	}
	return list
}

func nameOf(i part) string {
	switch i {
	case start:
		return "start"
	case end:
		return "end"
	}
	return i.String()
}

const punctuation = "punctuation"

// namesOf returns a token's class and then its narrower names. It returns none for a
// token that any URL may have.
func namesOf(t string) []string {
	c, size := utf8.DecodeRuneInString(t)
	switch {
	case size < len(t) && t != strings.ToLower(t):
		return []string{"escape", strings.ToUpper(t), "%", "capital letter"}
	case size < len(t):
		return []string{"escape", strings.ToUpper(t), "%"}
	case c >= utf8.RuneSelf && (unicode.IsSpace(c) || c == '\ufeff'):
		return []string{"non-ASCII", "non-ASCII space", "space"}
	case c >= utf8.RuneSelf && unicode.IsUpper(c):
		return []string{"non-ASCII", "capital letter"}
	case c >= utf8.RuneSelf:
		return []string{"non-ASCII"}
	case unicode.IsLower(c) || unicode.IsDigit(c) || c == '.' || c == '/':
		return nil
	case unicode.IsUpper(c):
		return []string{"capital letter"}
	case unicode.IsSpace(c):
		return []string{"space or control", "space", t}
	case unicode.IsControl(c):
		return []string{"space or control", "control"}
	}
	return []string{punctuation, t}
}
