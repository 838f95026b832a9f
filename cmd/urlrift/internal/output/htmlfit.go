package output

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/compare"
)

const (
	maxHTML = 1_990_000 // bytes; mail and code review take attachments of 2 MB
	// groupMarkup is the most bytes that a group needs around its findings.
	groupMarkup = 500

	leadingFindings = 3  // of each group: they are kept first, with both readings
	leadingPlaces   = 10 // of each finding: they are kept with it
)

// htmlExamples keeps more than the page can hold, since an example is smaller there than in memory.
var htmlExamples = judge.ExampleLimits{PerGroup: leadingFindings, Sources: leadingPlaces, BytesPerSeverity: 5 * maxHTML / 2}

// keptFindings has the markup of each example that is on the page.
type keptFindings map[*judge.Example]template.HTML

// A candidate is an example, and how much of it the page shows.
type candidate struct {
	*judge.Example
	index int // in its group
	detail
}

type detail struct {
	places      int
	hasReadings bool
}

// A fitter fills the room that the page has for findings.
type fitter struct {
	template *template.Template
	redacted bool
	room     int // bytes
	kept     keptFindings
	err      error
}

// fitFindings keeps as much as there is room for, in this order: each group's leading
// findings; the others that are graver than spelling, then their further places; the
// same for spelling; and both readings of each.
func fitFindings(t *template.Template, s *judge.Report, room int) (keptFindings, error) {
	var groups []*judge.Group
	for _, section := range sections(s) {
		groups = append(groups, section.Groups...)
	}
	var all []*candidate
	for _, g := range groups {
		for index, e := range g.Examples {
			least := detail{places: min(len(e.Sources), leadingPlaces), hasReadings: index < leadingFindings}
			all = append(all, &candidate{e, index, least})
		}
	}
	// Equally grave groups take turns, so that a large one does not crowd out the others.
	slices.SortStableFunc(all, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(a.index, b.index))
	})
	leading := only(all, func(c *candidate) bool { return c.index < leadingFindings })
	graver := only(all, func(c *candidate) bool { return c.Severity != compare.SeveritySpelling })
	spelling := only(all, func(c *candidate) bool { return c.Severity == compare.SeveritySpelling })

	f := fitter{template: t, redacted: s.Redacted, room: room - groupMarkup*len(groups), kept: keptFindings{}}
	if f.keepFindings(leading) && f.keepFindings(graver) {
		f.keepPlaces(graver)
		f.keepFindings(spelling)
		f.keepPlaces(spelling)
		f.keepReadings(all)
	}
	return f.kept, f.err
}

func only(candidates []*candidate, isWanted func(*candidate) bool) []*candidate {
	return slices.DeleteFunc(slices.Clone(candidates), func(c *candidate) bool { return !isWanted(c) })
}

func (f *fitter) isKept(c *candidate) bool { return f.kept[c.Example] != "" }

// keepFindings stops at the first that does not fit, and reports whether all did.
func (f *fitter) keepFindings(candidates []*candidate) bool {
	for _, c := range candidates {
		if !f.isKept(c) && !f.keep(c, c.detail) {
			return false
		}
	}
	return true
}

// keepPlaces takes the shortest lists of a severity first, so that most are whole.
func (f *fitter) keepPlaces(candidates []*candidate) {
	candidates = only(candidates, f.isKept)
	slices.SortStableFunc(candidates, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(len(a.Sources), len(b.Sources)))
	})
	for _, c := range candidates {
		places := len(c.Sources)
		for places > leadingPlaces && !f.keep(c, detail{places, c.hasReadings}) {
			places = places * 3 / 4
		}
	}
}

func (f *fitter) keepReadings(candidates []*candidate) {
	for _, c := range only(candidates, f.isKept) {
		if !f.keep(c, detail{places: c.places, hasReadings: true}) {
			return
		}
	}
}

// keep puts c on the page in such detail, and reports whether that fits.
func (f *fitter) keep(c *candidate, d detail) bool {
	var markup strings.Builder
	if err := f.template.ExecuteTemplate(&markup, "finding", newHTMLFinding(c.Example, d, f.redacted)); err != nil {
		f.err = err
		return false
	}
	growth := markup.Len() - len(f.kept[c.Example])
	if growth > f.room {
		return false
	}
	f.room -= growth
	f.kept[c.Example] = template.HTML(markup.String())
	c.detail = d
	return true
}
