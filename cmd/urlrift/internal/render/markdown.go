package render

import "strings"

// Code puts escaped text in a code span, where nothing is markup or a link. It
// must not be used in a table, where a "|" ends the cell even inside a span.
func Code(s string) string {
	if s == "" {
		return "(empty)"
	}
	if !strings.Contains(s, "`") {
		return "`" + s + "`"
	}
	fence := "``"
	for strings.Contains(s, fence) {
		fence += "`"
	}
	return fence + " " + s + " " + fence
}

// MarkdownProse is for our own sentences, which quote URL punctuation.
var MarkdownProse = strings.NewReplacer(`\`, `\\`, "`", "\\`", "|", `\|`, "<", `\<`, "[", `\[`, "*", `\*`, "_", `\_`).Replace

// MarkdownColumns is the width to which users' text is clipped.
const MarkdownColumns = 120
