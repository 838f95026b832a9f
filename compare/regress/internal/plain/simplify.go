package plain

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
)

// An Offer proposes a simpler text to the shrinker, and reports whether the shrinker takes it.
type Offer func(text string) bool

type simplifier struct {
	parts
	offer Offer
}

// ReplaceParts offers the text with an ordinary value, such as the host "a.example", in place of each part.
// After an offer is taken it goes on from the new text, as [CutParts] and [NameHost] do.
func ReplaceParts(text string, offer Offer) {
	s := simplifier{cut(text), offer}
	// The scheme is replaced last, since it decides what the rest means.
	for _, i := range []part{
		end, start, compare.Fragment, compare.Query, compare.Path, compare.Userinfo, compare.Port, compare.Host,
		compare.Scheme,
	} {
		s.replace(i)
	}
	s.addSlashes()
	s.addAuthority()
}

// CutParts offers the text with characters deleted from each part that is not ordinary, and then with
// plainer characters in place of those that are left.
func CutParts(text string, offer Offer) {
	s := simplifier{cut(text), offer}
	for i := range end + 1 {
		if !s.isOrdinary(i) {
			s.deleteTokens(i)
			s.replaceTokens(i)
		}
	}
}

// NameHost offers the text with a host such as "_" made to look like one: a_b.example.
func NameHost(text string, offer Offer) {
	s := simplifier{cut(text), offer}
	host := s.parts[compare.Host].Text
	if s.isOrdinary(compare.Host) || host == "" || strings.ContainsAny(host, "[]") {
		return
	}
	name := host
	if first, _ := utf8.DecodeRuneInString(host); !unicode.IsLetter(first) {
		name = "a" + name
	}
	if last, _ := utf8.DecodeLastRuneInString(host); !unicode.IsLetter(last) {
		name += "b"
	}
	for _, name := range []string{name + ".example", host + ".example", "a.example" + strings.TrimPrefix(host, "a")} {
		if s.set(compare.Host, some(name)) {
			return
		}
	}
}

// try offers the text that the parts make, unless that text would be split into other parts.
func (s *simplifier) try(p parts) bool {
	text := p.String()
	if p == s.parts || cut(text) != p || !s.offer(text) {
		return false
	}
	s.parts = p
	return true
}

func (s *simplifier) set(i part, v compare.Value) bool {
	p := s.parts
	p[i] = v
	return s.try(p)
}

func (s *simplifier) replace(i part) {
	if !s.parts[i].Present {
		return
	}
	for _, v := range ordinary[i] {
		if v == s.parts[i] || (i != compare.Host || isSameSortOfHost(v.Text, s.parts[i].Text)) && s.set(i, v) {
			return
		}
	}
	if text := s.parts[i].Text; !strings.Contains(text, "%") && utf8.ValidString(text) {
		s.set(i, some(strings.ToLower(text)))
	}
}

// isSameSortOfHost reports whether one host may replace another. An IP address may not replace a name, since
// the address may meet another bug.
func isSameSortOfHost(standIn, host string) bool {
	switch {
	case strings.HasPrefix(standIn, "["):
		return strings.HasPrefix(host, "[")
	case unicode.IsDigit(rune(standIn[0])):
		return strings.ContainsFunc(host, unicode.IsDigit) && !strings.HasPrefix(host, "[")
	}
	return true
}

// addSlashes offers "http://b/" for "http:b".
func (s *simplifier) addSlashes() {
	p := s.parts
	if !p[compare.Scheme].Present || p[compare.Host].Present {
		return
	}
	rest := strings.TrimLeft(p[compare.Path].Text, `/\`)
	if !strings.Contains(rest, "/") {
		rest += "/"
	}
	p[compare.Path].Text = "//" + rest
	s.try(cut(p.String()))
}

// addAuthority offers "http://a.example/b" for "b", and "app://a.example/b" for "app:b".
func (s *simplifier) addAuthority() {
	p := s.parts
	if !p[compare.Scheme].Present {
		p[compare.Scheme] = ordinary[compare.Scheme][0]
	}
	if !p[compare.Host].Present {
		p[compare.Host] = ordinary[compare.Host][0]
		p[compare.Path].Text = "/" + strings.TrimPrefix(p[compare.Path].Text, "/")
	}
	s.try(p)
}

// manyTokens is the length past which a part is only cut by halves, since a parser's limit on length would
// otherwise cost a try for each token.
const manyTokens = 256

// deleteTokens deletes ever shorter runs of tokens.
func (s *simplifier) deleteTokens(i part) {
	list := tokens(s.parts[i].Text)
	for size := len(list); size > 0; size = shorterRun(size) {
		for from := 0; from+size <= len(list) && !s.isOrdinary(i); {
			rest := slices.Concat(list[:from], list[from+size:])
			switch {
			case s.set(i, some(strings.Join(rest, ""))):
				list = rest
			case len(list) > manyTokens:
				from += max(size, len(list)/2-size)
			default:
				from += max(1, size/2)
			}
		}
	}
}

// shorterRun halves a long run, and skips no short one: "../" is three tokens.
func shorterRun(size int) int {
	if size > 8 {
		return size / 2
	}
	return size - 1
}

func (s *simplifier) replaceTokens(i part) {
	list := tokens(s.parts[i].Text)
	for at, t := range list {
		for _, standIn := range standIns(t) {
			if standIn == t || s.isOrdinary(i) || len(list) > manyTokens {
				break
			}
			list[at] = standIn
			if s.set(i, some(strings.Join(list, ""))) {
				break
			}
			list[at] = t
		}
	}
}

// standIns lists the tokens that are plainer than t, or as plain, the plainest first.
func standIns(t string) []string {
	c, _ := utf8.DecodeRuneInString(t)
	switch {
	case c == '/' || c == '.':
		return nil
	case unicode.IsDigit(c) && c < utf8.RuneSelf:
		return []string{"1"}
	case c >= utf8.RuneSelf:
		return []string{"a", "1", "é"}
	case unicode.IsUpper(c):
		return []string{"a", "A"}
	case len(t) > 1:
		return []string{"a", "%20", "%61"}
	}
	return []string{"a", "1"}
}
