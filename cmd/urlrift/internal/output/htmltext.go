package output

import (
	"html/template"
	"regexp"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
)

// rightToLeftWord has the blocks of those scripts, without the Arabic digits. The playground's
// excerpt.js has the same.
var rightToLeftWord = regexp.MustCompile(`[\x{590}-\x{65F}\x{66E}-\x{6EF}\x{6FA}-\x{8FF}` +
	`\x{FB1D}-\x{FDFF}\x{FE70}-\x{FEFC}\x{10800}-\x{10FFF}\x{1E800}-\x{1EFFF}]+`)

// usersText is its markup. The parts of a URL stay in their order, and each word of Arabic
// or Hebrew is drawn from the right.
func usersText(text string) template.HTML {
	return template.HTML(rightToLeftWord.ReplaceAllString(template.HTMLEscapeString(text), "<bdi>$0</bdi>"))
}

// markedValue marks the whole of such a word, since its pieces would be drawn out of order.
func markedValue(text string, start, end, columns int) htmlValue {
	for _, word := range rightToLeftWord.FindAllStringIndex(text, -1) {
		if word[0] < start && start < word[1] {
			start = word[0]
		}
		if word[0] < end && end < word[1] {
			end = word[1]
		}
	}
	return htmlValue{Excerpt: screen.Around(text, start, end, columns), IsMarked: true}
}
