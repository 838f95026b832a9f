package markdown

import (
	"errors"
	"strings"
)

// maxMarkup bounds the memory, since goldmark keeps some hundred bytes for each line,
// cell, bracket and link. Node's changelogs of nearly 1 MB have 50,000.
const maxMarkup = 500_000

var errTooMuchMarkup = errors.New("the file has over 500,000 lines, cells, brackets and other pieces of Markdown, which is the cap")

func countMarkup(markdown string) (count int) {
	for _, piece := range []string{"\n", "|", "[", "<", ">", "`", "@", "://", "www.", "- ", "* ", "+ ", "1. ", "1) ", "!!! ", "??? ", "=== "} {
		count += strings.Count(markdown, piece)
	}
	return count
}
