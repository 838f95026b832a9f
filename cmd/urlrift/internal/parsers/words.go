package parsers

import (
	"errors"
	"strings"
	"unicode"
)

// splitWords cuts a command at spaces outside quotes. Nothing is expanded, and a
// backslash escapes only a space or a quote, so that Windows paths survive.
func splitWords(command string) (words []string, err error) {
	var word strings.Builder
	var quote rune // the one that is open, or 0
	var inWord, escaped bool
	for i, c := range command {
		next := command[min(i+1, len(command)):]
		switch {
		case escaped:
			word.WriteRune(c)
			escaped = false
		case c == '\\' && startsWithEscapable(next, quote):
			inWord, escaped = true, true
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			inWord, quote = true, c
		case quote != 0 || !unicode.IsSpace(c):
			word.WriteRune(c)
			inWord = true
		case inWord:
			words = append(words, word.String())
			inWord = false
			word.Reset()
		}
	}
	if quote != 0 {
		return nil, errors.New("--exec has a quote that is never closed")
	}
	if inWord {
		words = append(words, word.String())
	}
	return words, nil
}

// startsWithEscapable reports whether a backslash before s is an escape, given the
// quote that is open.
func startsWithEscapable(s string, quote rune) bool {
	switch quote {
	case 0:
		return strings.IndexAny(s, ` "'`) == 0
	case '"':
		return strings.HasPrefix(s, `"`)
	}
	return false
}
