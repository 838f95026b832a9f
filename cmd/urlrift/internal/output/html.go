package output

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/stylesheet"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/tally"
	"github.com/urlrift/urlrift/compare"
)

var (
	//go:embed report.html
	reportTemplate string
	//go:embed report.css
	reportCSS string
	//go:embed report.js
	reportJS string
)

const mostExamples = 20

var htmlExamples = tally.ExampleLimits{PerGroup: 3, Sources: 10, BytesPerSeverity: maxHTML}

const (
	maxHTML     = 1_900_000 // bytes; mail and code review take attachments of 2 MB
	htmlColumns = 300
)

type htmlPage struct {
	Policy               string
	Style                template.CSS
	Script               template.JS
	Headline, BySeverity string
	LeftOut              string
	Outcomes             map[string]string
	Severities           []compare.Severity
	Bars                 []htmlBar
	Remarks              []remark
	Sections             []htmlSection
}

type htmlBar struct {
	ID, Count string
	Severity  compare.Severity
	Percent   int
}

type htmlSection struct {
	Title  string
	Groups []htmlGroup
}

type htmlGroup struct {
	ID, Title, Count, LeftOut string
	Severity                  compare.Severity
	Cause                     compare.Cause
	Examples                  []htmlExample
}

type htmlExample struct {
	Excerpt          screen.Excerpt
	InBase           bool
	Other            *htmlLabelled // the base, or the input if the excerpt is of the base
	Source, Portable string
	Outcome          compare.Outcome
	Severity         compare.Severity
	Rows             []htmlRow
	Notes            []compare.Note
}

type htmlLabelled struct{ Label, Text string }

type htmlRow struct {
	Name        string
	RFC, WHATWG htmlValue
}

// An htmlValue is our own word, or users' text.
type htmlValue struct {
	Word    string
	Excerpt screen.Excerpt
}

// writeHTML writes one file that needs nothing else. It shows fewer examples
// until it is small enough.
func writeHTML(w Run, s *tally.Summary) error {
	t, err := template.New("report").Parse(reportTemplate)
	if err != nil {
		return err
	}
	for examples := mostExamples; ; examples /= 2 {
		var page bytes.Buffer
		if err := t.Execute(&page, newHTMLPage(s, examples)); err != nil {
			return err
		}
		if page.Len() <= maxHTML || examples == 0 {
			_, err := page.WriteTo(w)
			return err
		}
	}
}

func hash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func newHTMLPage(s *tally.Summary, examples int) htmlPage {
	style := stylesheet.CSS + reportCSS
	page := htmlPage{
		Policy:     fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'", hash(style), hash(reportJS)),
		Style:      template.CSS(style),
		Script:     template.JS(reportJS),
		Headline:   headline(s),
		Outcomes:   map[string]string{},
		Severities: severities,
		Remarks:    remarks(s),
	}
	_, page.BySeverity = totals(s)
	for outcome, n := range s.Outcomes {
		page.Outcomes[outcome.String()] = screen.Number(n)
	}
	largestCount := 0
	for _, g := range s.Causes {
		largestCount = max(largestCount, g.Count)
	}
	for _, g := range s.Causes {
		page.Bars = append(page.Bars, htmlBar{
			ID:       g.ID,
			Count:    screen.Number(g.Count),
			Severity: g.Severity,
			Percent:  max(100*g.Count/largestCount, 1),
		})
	}
	leftOut := 0
	for _, section := range sections(s) {
		out := htmlSection{Title: section.Title}
		for _, g := range section.Groups {
			cause, _ := compare.CauseID(g.ID).Cause()
			group := htmlGroup{ID: g.ID, Title: g.Title, Count: groupCount(g, s.Total), Severity: g.Severity, Cause: cause}
			for _, e := range g.Examples[:min(len(g.Examples), examples)] {
				group.Examples = append(group.Examples, newHTMLExample(e))
			}
			if rest := g.Count - len(group.Examples); rest > 0 {
				group.LeftOut = screen.Number(rest)
				leftOut += rest
				page.LeftOut = screen.Number(leftOut)
			}
			out.Groups = append(out.Groups, group)
		}
		page.Sections = append(page.Sections, out)
	}
	return page
}

func newHTMLExample(e *tally.Example) htmlExample {
	out := htmlExample{
		Excerpt:  screen.Around(e.Text(), e.Start, e.End, htmlColumns),
		InBase:   e.In == compare.InBase,
		Source:   screen.Escape(e.Source),
		Outcome:  e.Outcome,
		Severity: e.Severity,
		Portable: screen.Show(e.Portable.Text),
		Notes:    e.Notes,
	}
	if e.Base.Present {
		other := htmlLabelled{Label: "base", Text: e.Base.Text}
		if out.InBase {
			other = htmlLabelled{Label: "input", Text: e.Input}
		}
		other.Text = screen.Clip(screen.Show(other.Text), htmlColumns)
		out.Other = &other
	}
	accepts := htmlValue{Word: "accepts"}
	rejects := htmlValue{Word: "rejects"}
	switch e.Outcome {
	case compare.RFCOnly:
		out.Rows = []htmlRow{{Name: "verdict", RFC: accepts, WHATWG: rejects}}
	case compare.WHATWGOnly:
		if len(e.Differences) > 0 {
			rejects.Word += "; lenient split:"
		}
		out.Rows = []htmlRow{{Name: "verdict", RFC: rejects, WHATWG: accepts}}
	}
	for _, d := range e.Differences {
		out.Rows = append(out.Rows, htmlRow{
			Name:   d.Component.String(),
			RFC:    highlighted(d.RFC, d.WHATWG),
			WHATWG: highlighted(d.WHATWG, d.RFC),
		})
	}
	return out
}

func highlighted(v, other compare.Value) htmlValue {
	if v.Text == "" {
		return htmlValue{Word: render.Shown(v)}
	}
	start, end := screen.DifferingSpan(v.Text, other.Text)
	return htmlValue{Excerpt: screen.Around(v.Text, start, end, htmlColumns)}
}
