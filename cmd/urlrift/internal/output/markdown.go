package output

import (
	"fmt"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
)

// markdownColumns is the width to which users' text is shortened.
const markdownColumns = 120

var headingMarks = map[blockKind]string{
	titleBlock: "## urlrift: ", sectionBlock: "## ", groupBlock: "### ", paragraphBlock: "",
}

// writeMarkdown writes an outline for a pull request or a bug report.
func writeMarkdown(p *screen.Page, o outline) {
	for _, b := range o {
		var parts []string
		for _, ph := range b.line {
			parts = append(parts, markdownPhrase(ph))
		}
		text := strings.Join(parts, " ")
		if b.kind == exampleBlock {
			text += ", at " + markdownPhrase(place(b.label))
		} else if b.label != "" {
			text = prose(strings.TrimSpace(b.label)) + ": " + text
		}
		switch b.kind {
		case titleBlock, sectionBlock, groupBlock, paragraphBlock:
			p.Gap()
			p.Line(headingMarks[b.kind] + text)
			p.Gap()
		case flagBlock:
			p.Line(code(b.line[0].words))
		case tableBlock:
			writeMarkdownTable(p, b.rows)
		case factBlock, entryBlock, itemBlock, exampleBlock:
			p.Line("- " + text)
		case detailBlock, answerBlock, insteadBlock:
			p.Line("  - " + text)
		}
	}
}

func markdownPhrase(ph phrase) string {
	text := prose(strings.TrimSpace(ph.words))
	switch {
	case ph.url != "":
		text = fmt.Sprintf("[%s](%s)", text, ph.url)
	case ph.isProse:
		text += " " + code(screen.Escape(ph.quote))
	case ph.quote != "":
		text += " " + code(screen.Around(ph.quote, ph.start, ph.end, markdownColumns).String())
	}
	return strings.TrimSpace(text + prose(ph.after))
}

func writeMarkdownTable(p *screen.Page, rows [][]string) {
	p.Gap()
	for n, row := range rows {
		line := "|"
		for _, cell := range row {
			line += " " + prose(cell) + " |"
		}
		p.Line(line)
		if n == 0 {
			p.Line("|" + strings.Repeat("---|", len(row)))
		}
	}
}

// code puts escaped text in a code span, where nothing is markup or a link. It must not
// be used in a table, where a "|" ends the cell even inside a span.
func code(s string) string {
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

// prose is for our own sentences, which quote URL punctuation and the names of parsers.
func prose(s string) string { return escapeMarkup(screen.Escape(s)) }

var escapeMarkup = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "|", `\|`, "<", `\<`, "[", `\[`, "*", `\*`, "_", `\_`,
).Replace
