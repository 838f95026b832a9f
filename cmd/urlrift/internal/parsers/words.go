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
	inWord, quote, escaped := false, rune(0), false
	for i, c := range command {
		next := command[min(i+1, len(command)):]
		switch {
		case escaped:
			word.WriteRune(c)
			escaped = false
		case c == '\\' && (quote == 0 && strings.IndexAny(next, ` "'`) == 0 || quote == '"' && strings.HasPrefix(next, `"`)):
			inWord, escaped = true, true
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			inWord, quote = true, c
		case quote != 0 || !unicode.IsSpace(c):
			word.WriteRune(c)
			inWord = true
		case inWord:
			words, inWord = append(words, word.String()), false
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
