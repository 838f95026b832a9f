package redact

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

// credentials masks a password, a user name that stands alone, and the value of a parameter
// whose name says that it is secret.
func credentials(s string) string {
	masked := []byte(s)
	hideSecretValues(masked, s)
	if strings.Contains(s, "%40") {
		hideGroups(masked, s, escapedPassword)
	}
	if strings.Contains(s, "@") {
		hideUserinfo(masked, s)
		if filled := withoutPlaceholders(s); filled != s {
			hideUserinfo(masked, filled)
		}
	}
	if string(masked) == s {
		return s
	}
	// A stored entry is masked again at each rewrite, so the mask must be one that a second pass leaves alone.
	return credentials(string(masked))
}

var (
	// These find the password and the lone user name of a URL inside another, as in "jdbc:mysql://u:pw@h".
	innerPassword = regexp.MustCompile(`//[^/?#:@\[]*:([^/?#]*)@`)
	innerUser     = regexp.MustCompile(`://([^/?#:@\\]+):?@`)
	// escapedPassword finds the password in "?next=https%3A%2F%2Fu%3Apw%40h".
	escapedPassword = regexp.MustCompile(`(?i)%2F%2F[\w.-]*%3A([^/&]*?)%40`)
	placeholder     = regexp.MustCompile(`#?\{[^{}]*\}|<[%?][^>]*>`)

	// Against a base with a special scheme, WHATWG also finds an authority in `\\u:pw@h`.
	specialBase = compare.NewBase("https://a.example/")
)

// withoutPlaceholders puts letters for each placeholder, so that the "#" of "https://#{user}:pw@h"
// does not end the authority. A placeholder at the start may stand for a scheme and its slashes.
func withoutPlaceholders(s string) string {
	filled := placeholder.ReplaceAllStringFunc(s, func(text string) string { return strings.Repeat("x", len(text)) })
	if filled != s && strings.ContainsAny(s[:1], "{<$#") {
		return "//" + filled[len("//"):]
	}
	return filled
}

// hideUserinfo masks what either frame reads as a password, and what both read as a lone user name.
func hideUserinfo(masked []byte, s string) {
	hideGroups(masked, s, innerPassword, innerUser)
	start, end := ConnectionPassword(s)
	hide(masked, start, end)
	// A "/", "?" or "#" in a password leaves a port that is no number, as in "https://u:p#w@h".
	if start := brokenPortStart(s); start > 0 {
		hide(masked, start, strings.LastIndexByte(s, '@'))
	}
	for _, base := range []*compare.Base{nil, specialBase} {
		result := compare.Compare(s, base)
		if result.Outcome == compare.Refused { // no frame says where the userinfo is
			for _, span := range starRuns.FindAllStringIndex(secrets(s), -1) {
				hide(masked, span[0], span[1])
			}
			return
		}
		rfcCut, whatwgCut := result.Cuts()
		byRFC, byWHATWG := hidePassword(masked, s, rfcCut), hidePassword(masked, s, whatwgCut)
		if base != nil {
			hide(masked, max(byRFC.Start, byWHATWG.Start), min(byRFC.End, byWHATWG.End))
		}
	}
}

// hidePassword masks the password in one frame's cut. If the userinfo has none, as in
// "https://TOKEN@h", it returns the span of the user name.
func hidePassword(masked []byte, s string, cut []compare.Piece) (loneUser compare.Piece) {
	for _, piece := range cut {
		if piece.Component != compare.Userinfo {
			continue
		}
		user, password, _ := strings.Cut(s[piece.Start:piece.End], ":")
		hide(masked, piece.End-len(password), piece.End)
		if password == "" {
			return compare.Piece{Start: piece.Start, End: piece.Start + len(user)}
		}
	}
	return compare.Piece{}
}

// hideSecretValues masks the "abc" of "?token=abc", of ";Password=abc" and of "%3Ftoken%3Dabc".
func hideSecretValues(masked []byte, s string) {
	nameStart, separator := 0, byte('&')
	for i := 0; i < len(s); i++ {
		sign := s[i:min(i+len("%3D"), len(s))]
		switch {
		case s[i] == '=':
			sign = "="
		case strings.IndexByte("?&#;/", s[i]) >= 0:
			nameStart, separator = i+1, s[i]
			continue
		case sign != "%3D" && sign != "%3d":
			continue
		}
		name := whatwg.PercentDecode(s[nameStart:i])
		nameStart = i + len(sign)
		if isSecretName(name) {
			end := nameStart + valueLength(s[nameStart:], name, separator)
			// In a web URL, a parameter before the query must not swallow the host or the rest of the path.
			isInSegment := sign == "=" && (separator == '/' || separator == ';') && i < len(beforeQuery.FindString(s))
			if length := strings.IndexAny(s[nameStart:end], "/@"); isInSegment && length >= 0 {
				end = nameStart + length
			}
			hide(masked, nameStart, end)
			i, nameStart = end-1, end
		}
	}
}

var (
	// A name is secret if it ends in one of these, whatever its case and punctuation.
	secretEndings = strings.Fields(`token secret password passwd passphrase pwd passwordconfirmation signature
		credential credentials authorization jwt sessionid sessid apikey accesskey secretkey privatekey`)
	// These endings count only as a word of their own.
	secretWords = strings.Fields("key sig pass pw auth hmac assertion")
	// secretWord matches such an ending, and any letter before it.
	secretWord = regexp.MustCompile(`(?i)([a-z]?)(` + strings.Join(secretWords, "|") + `)[^a-z]*$`)
)

func isSecretName(name string) bool {
	letters := strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, name)
	endsIn := func(ending string) bool { return strings.HasSuffix(letters, ending) }
	if slices.ContainsFunc(secretEndings, endsIn) {
		return true
	}
	// The pattern is slow, and most ASCII names have none of its words.
	isInName := func(word string) bool { return strings.Contains(letters, word) }
	if !slices.ContainsFunc(secretWords, isInName) && utf8.RuneCountInString(name) == len(name) {
		return false
	}
	match := secretWord.FindStringSubmatch(name)
	if match == nil {
		return false
	}
	// A change of case sets the word off in "appKey", "AWSKey" and "AWSkey", and nothing does in "monkey".
	letterBefore, withLetter := match[1], match[1]+match[2]
	return letterBefore == "" || withLetter != strings.ToLower(withLetter) && withLetter != strings.ToUpper(withLetter)
}

var (
	beforeQuery  = regexp.MustCompile(`^(?i:https?:|/)[^?#&]*`)
	passwordName = regexp.MustCompile(`(?i)pass|pwd`)
	nextInQuery  = regexp.MustCompile(`&[\w.-]+=|$`)
	nextInList   = regexp.MustCompile(`;[\w. -]+=|$`)
)

// valueLength takes the text after a name's "=", and the separator before the name. People choose
// passwords, and do not escape them, so a password ends only where the next parameter starts.
func valueLength(rest, name string, separator byte) int {
	next, ends := nextInQuery, "&#"
	if separator == ';' {
		next, ends = nextInList, "&#;?"
	}
	if end := strings.IndexAny(rest, ends); end >= 0 && !passwordName.MatchString(name) {
		return end
	}
	return next.FindStringIndex(rest)[0]
}
