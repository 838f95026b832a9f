package html

import "strings"

var (
	beforeCandidate = newByteSet(whitespace + ",")
	endsDescriptors = newByteSet(",(")
)

// srcsetLinks splits as "parse a srcset attribute" of the HTML Standard does: a URL
// ends at whitespace, so it may hold commas. Descriptors are not checked.
func srcsetLinks(text string, yield func(Link)) {
	for at := beforeCandidate.skip(text, 0); at < len(text); at = beforeCandidate.skip(text, at) {
		end := spaces.find(text, at)
		yield(Link{Text: strings.TrimRight(text[at:end], ","), Offset: at})
		at = end
		if text[end-1] != ',' {
			at = skipDescriptors(text, end)
		}
	}
}

// skipDescriptors finds the next comma that is not in parentheses.
func skipDescriptors(text string, at int) int {
	for {
		at = endsDescriptors.find(text, at)
		if at == len(text) || text[at] == ',' {
			return at
		}
		at += indexOrLength(text[at:], ')')
	}
}
