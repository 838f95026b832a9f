package output

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/internal/stylesheet"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/explain"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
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

// unfoldedFindings is how many findings of a group show before the reader asks for the rest.
const unfoldedFindings = 5

type htmlPage struct {
	Policy          string
	Style           template.CSS
	Script          template.JS
	Headline, Names string
	Redacted        bool
	Outcomes        map[string]string
	Severities      []htmlSeverity
	Warnings        []remark // above the charts
	Remarks         []remark // below them
	Causes          []htmlGroup
	Sections        []htmlSection
	Findings        int
	LeftOut         string // how many inputs of each severity did not fit on the page
}

// An htmlSeverity is a line of the key.
type htmlSeverity struct {
	compare.Severity
	Inputs  int
	Meaning string
}

type htmlSection struct {
	Title  string
	Groups []htmlGroup
}

type htmlGroup struct {
	*judge.Group
	Share            string
	Cause            compare.Cause
	Parsers          string
	Bar              []htmlBarPart
	Warning          string
	Unfolded, Folded []template.HTML
	LeftOut          int    // inputs
	Partial          string // the severities of those, with spaces between
}

// An htmlBarPart is the inputs in which a cause has one severity.
type htmlBarPart struct {
	Severity     compare.Severity
	Inputs       int
	Start, Width string // in percent of the chart
}

// writeHTML writes one file that needs nothing else.
func writeHTML(target Target, s *judge.Report) error {
	functions := template.FuncMap{"number": screen.Number, "count": screen.Count, "text": usersText}
	t := template.Must(template.New("report").Funcs(functions).Parse(reportTemplate))
	var page bytes.Buffer
	if err := t.Execute(&page, newHTMLPage(target, s, nil)); err != nil {
		return err
	}
	kept, err := fitFindings(t, s, maxHTML-page.Len())
	if err != nil {
		return err
	}
	page.Reset()
	if err := t.Execute(&page, newHTMLPage(target, s, kept)); err != nil {
		return err
	}
	_, err = page.WriteTo(target)
	return err
}

func hash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func newHTMLPage(target Target, s *judge.Report, kept keptFindings) htmlPage {
	style := stylesheet.CSS + reportCSS
	tripped := ""
	if s.Tripped > 0 {
		tripped = " The gate " + target.Run.Gate.Flags() + " was tripped by " + s.WhatTripped() + "."
	}
	page := htmlPage{
		Policy: fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'",
			hash(style), hash(reportJS)),
		Style:    template.CSS(style),
		Script:   template.JS(reportJS),
		Headline: whetherToAct(s) + tripped + " " + howFarApart(s),
		Names:    fileNames(target.Names),
		Redacted: s.Redacted,
		Outcomes: map[string]string{},
		Findings: len(kept),
	}
	for _, r := range reportRemarks(s) {
		if r.IsWarning {
			page.Warnings = append(page.Warnings, r)
		} else {
			page.Remarks = append(page.Remarks, r)
		}
	}
	if len(s.SetAside) > 0 {
		const advice = "To list the links that are set aside, name their kind in the gate, as in --fail-on template."
		page.Remarks = append(page.Remarks, remark{Text: advice})
	}
	if target.BaseWarning != "" {
		page.Remarks = append(page.Remarks, remark{
			Text: "About the base:", Items: []string{screen.Escape(target.BaseWarning)},
		})
	}
	for outcome, n := range s.Judged.Outcomes {
		page.Outcomes[outcome.String()] = screen.Number(n)
	}
	for _, severity := range severities {
		page.Severities = append(page.Severities, htmlSeverity{
			severity, s.Judged.Severities[severity], plainSeverities[severity],
		})
	}
	largestCount := 0
	for _, g := range s.Causes {
		largestCount = max(largestCount, g.Count)
	}
	leftOut := map[compare.Severity]int{}
	for _, section := range sections(s) {
		out := htmlSection{Title: section.Title}
		for _, g := range section.Groups {
			group := newHTMLGroup(g, s.Judged.Total, kept, leftOut)
			if slices.Contains(s.Causes, g) {
				group.Cause, _ = compare.CauseID(g.ID).Cause()
				group.Parsers = explain.Parsers(group.Cause.ID)
				group.Bar = bar(g, largestCount)
				page.Causes = append(page.Causes, group)
			}
			out.Groups = append(out.Groups, group)
		}
		page.Sections = append(page.Sections, out)
	}
	page.LeftOut = counts(leftOut, append(slices.Clip(severities), compare.SeverityNone))
	return page
}

// plainSeverities is [explain.Severities] for a reader who has not seen the manual.
var plainSeverities = map[compare.Severity]string{
	compare.SeverityDestination: "They go to different hosts, ports or schemes.",
	compare.SeverityPath:        "They ask the same server for different paths.",
	compare.SeverityVerdict:     "One accepts the URL, and the other rejects it.",
	compare.SeverityContent:     "They read a part, such as the query, as different text.",
	compare.SeveritySpelling:    "They mean the same, and write it another way.",
}

// fileNames lists the files and folders of a run.
func fileNames(names []string) string {
	const columns = 300
	text := strings.Join(names, ", ")
	if text == "" || text == "-" {
		return "standard input"
	}
	return screen.Clip(screen.Escape(text), columns)
}

// newHTMLGroup adds the inputs that it leaves out to those of the page.
func newHTMLGroup(g *judge.Group, total int, kept keptFindings, leftOutOfPage map[compare.Severity]int) htmlGroup {
	group := htmlGroup{Group: g, Share: groupCount(g, total)}
	leftOut := g.ListedSeverities
	var findings []template.HTML
	for _, e := range g.Examples {
		markup, ok := kept[e]
		if !ok {
			continue
		}
		findings = append(findings, markup)
		leftOut[e.Severity] -= e.Count
		if needsChecking(e) {
			group.Warning = explain.CheckWhichWasMeant
		}
	}
	fold := min(len(findings), unfoldedFindings)
	group.Unfolded, group.Folded = findings[:fold], findings[fold:]
	var partial []string
	for severity := range compare.SeverityDestination + 1 {
		if leftOut[severity] > 0 {
			group.LeftOut += leftOut[severity]
			leftOutOfPage[severity] += leftOut[severity]
			partial = append(partial, severity.String())
		}
	}
	group.Partial = strings.Join(partial, " ")
	return group
}

// bar splits a cause's inputs by severity, gravest first.
func bar(g *judge.Group, largestCount int) (parts []htmlBarPart) {
	const leastWidth = 1.0 // so that one input among a million still shows
	fullWidth := 100 - leastWidth*float64(len(severities))
	start := 0.0
	for _, severity := range severities {
		n := g.Severities[severity]
		if n == 0 {
			continue
		}
		width := max(fullWidth*float64(n)/float64(largestCount), leastWidth)
		parts = append(parts, htmlBarPart{severity, n, fmt.Sprintf("%.1f%%", start), fmt.Sprintf("%.1f%%", width)})
		start += width
	}
	return parts
}
