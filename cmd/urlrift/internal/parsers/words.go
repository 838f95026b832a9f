package parsers

import (
	"errors"
	"regexp"
	"strings"
)

var (
	word = regexp.MustCompile(`(?:\\[ "']|"(?:\\"|[^"])*"|'[^']*'|[^\s"'])+`)
	// piece matches an escape, or a text in quotes, in a word.
	piece = regexp.MustCompile(`\\([ "'])|"((?:\\"|[^"])*)"|'([^']*)'`)
)

// splitWords cuts a command at spaces outside quotes. Nothing is expanded, and a
// backslash escapes only a space or a quote, so that Windows paths survive.
func splitWords(command string) ([]string, error) {
	if strings.TrimSpace(word.ReplaceAllString(command, "")) != "" {
		return nil, errors.New("--exec has a quote that is never closed")
	}
	words := word.FindAllString(command, -1)
	for i := range words {
		words[i] = piece.ReplaceAllStringFunc(words[i], func(text string) string {
			inside := piece.FindStringSubmatch(text)
			return inside[1] + strings.ReplaceAll(inside[2], `\"`, `"`) + inside[3]
		})
	}
	return words, nil
}
