package domain

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/secure/precis"
)

const (
	zeroWidthNonJoiner = '\u200c'
	zeroWidthJoiner    = '\u200d'
)

// checkJoiners is CheckJoiners: the rules of RFC 5892, appendices A.1 and A.2.
// [non-joiner] x/net/idna lets any non-joining character follow a non-joiner.
// A dot does not join, so the rules can be applied to a whole domain.
func checkJoiners(domain string) bool {
	for i, c := range domain {
		if c != zeroWidthNonJoiner && c != zeroWidthJoiner {
			continue
		}
		before, after := domain[:i], domain[i+utf8.RuneLen(c):]
		if previous, _ := utf8.DecodeLastRuneInString(before); isVirama(previous) {
			continue
		}
		if c == zeroWidthJoiner {
			return false
		}
		previous, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(before, isTransparent))
		next, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(after, isTransparent))
		if !joinsNext(previous) || !joinsPrevious(next) {
			return false
		}
	}
	return true
}

func isVirama(c rune) bool {
	const virama = 9 // a canonical combining class
	return combiningClass(c) == virama
}

// Go exports no Joining_Type, and x/net/idna treats types R and U alike. PRECIS
// has the same rule for a non-joiner, with tables of the same Unicode version. So
// a character's type shows in where PRECIS allows it beside a non-joiner.

const dualJoining = '\u0628' // Arabic letter beh

var freeform = precis.NewFreeform()

func precisAllows(text ...rune) bool {
	_, err := freeform.String(string(text))
	return err == nil
}

// joinsNext reports whether c has the joining type L or D.
func joinsNext(c rune) bool { return !isVirama(c) && precisAllows(c, zeroWidthNonJoiner, dualJoining) }

// joinsPrevious reports whether c has the joining type R or D.
func joinsPrevious(c rune) bool { return precisAllows(dualJoining, zeroWidthNonJoiner, c) }

// isTransparent reports whether c has the joining type T.
func isTransparent(c rune) bool {
	return !joinsPrevious(c) && precisAllows(dualJoining, zeroWidthNonJoiner, c, dualJoining)
}
