package markdown

import (
	"errors"
	"strings"

	"github.com/yuin/goldmark/parser"
)

// maxMarkup bounds the memory, since goldmark keeps some hundred bytes for each line,
// cell, bracket and link. Node's changelogs of nearly 1 MB have 50,000.
const maxMarkup = 500_000

var errTooMuchMarkup = errors.New(
	"the file has over 500,000 lines, cells, brackets and other pieces of Markdown, which is the cap",
)

func hasTooMuchMarkup(markdown string) bool {
	if len(markdown) <= maxMarkup { // no byte starts two pieces
		return false
	}
	count := 0
	for _, piece := range []string{
		"\n", "|", "[", "<", ">", "`", "@", "://", "www.", "- ", "* ", "+ ", "1. ", "1) ", "!!! ", "??? ", "=== ",
	} {
		count += strings.Count(markdown, piece)
	}
	return count > maxMarkup
}

var nestedLinesKey = parser.NewContextKey()

// nestedLines returns a counter of the lines in lists and quotes. A line counts once for each container that
// it is in, since goldmark keeps it that often.
func nestedLines(context parser.Context) *int {
	count, ok := context.Get(nestedLinesKey).(*int)
	if !ok {
		count = new(int)
		context.Set(nestedLinesKey, count)
	}
	return count
}

func isPastNestingLimit(context parser.Context) bool { return *nestedLines(context) > maxMarkup }
