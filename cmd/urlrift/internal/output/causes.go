package output

import (
	"fmt"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/explain"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
)

const causeIndent = 12

func causeText(p *screen.Page, c *compare.Cause) {
	label := func(s string) string { return screen.Pad("  "+s, causeIndent) }
	p.Prose(label("RFC 3986"), c.RFC.Does)
	p.Line(label("") + p.Paint(screen.Dim, c.RFC.URL))
	p.Prose(label("WHATWG"), c.WHATWG.Does)
	p.Line(label("") + p.Paint(screen.Dim, c.WHATWG.URL))
	if line := explain.Parsers(c.ID); line != "" {
		p.Prose(label("Parsers"), line)
	}
	p.Prose(label("Matters"), c.Matters)
	p.Prose(label("Advice"), c.Advice)
}

// CauseList writes a line for each cause.
func CauseList(p *screen.Page, causes []compare.Cause) {
	for _, c := range causes {
		p.Prose(screen.Pad(string(c.ID), 27), c.Title)
	}
	p.Gap()
	p.Line("urlrift causes ID explains one.")
}

// Cause writes all about one cause.
func Cause(p *screen.Page, c *compare.Cause) {
	p.Heading(screen.Bold, string(c.ID)+": "+c.Title)
	causeText(p, c)
	list := func(title string, examples []compare.Example) {
		for i, e := range examples {
			if i == 0 {
				p.Heading(screen.Bold, title)
			}
			p.Value("  ", e.Input)
			if e.Base != "" {
				p.Value("    against ", e.Base)
			}
		}
	}
	list("Examples", c.Examples)
	list("Look-alikes, which do not have this cause", c.LookAlikes)
	p.Heading(screen.Dim, explain.ParserVersions)
}

// CausesMarkdown is docs/causes.md.
func CausesMarkdown(p *screen.Page, causes []compare.Cause) {
	p.Line("# Causes")
	p.Gap()
	p.Prose("",
		"A cause is one rule on which RFC 3986 and WHATWG differ. This page is the output of `urlrift causes "+
			"--format markdown`. `urlrift causes ID` also shows similar inputs that do not have the cause.")
	p.Gap()
	for _, c := range causes {
		p.Linef("[%s](#%[1]s)", c.ID)
	}
	for _, c := range causes {
		p.Linef("\n## %s\n\n%s.\n", c.ID, prose(c.Title))
		p.Linef("- **RFC 3986** ([section %s](%s)): %s", c.RFC.Section, c.RFC.URL, prose(c.RFC.Does))
		p.Linef("- **WHATWG** ([%s](%s)): %s", c.WHATWG.Section, c.WHATWG.URL, prose(c.WHATWG.Does))
		p.Linef("- **Why it matters:** %s", prose(c.Matters))
		p.Linef("- **What to do:** %s", prose(c.Advice))
		if len(c.Examples) > 0 {
			p.Linef("- **Examples:** %s", markdownExamples(c.Examples))
		}
	}
}

func markdownExamples(examples []compare.Example) string {
	list := make([]string, len(examples))
	for i, e := range examples {
		list[i] = code(screen.Show(e.Input))
		if e.Base != "" {
			list[i] += fmt.Sprintf(" against %s", code(screen.Show(e.Base)))
		}
	}
	return strings.Join(list, "; ")
}
