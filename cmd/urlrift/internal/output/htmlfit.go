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
	// leftOutMarkup is the most that the sentences on what is left out grow by.
	leftOutMarkup = 200

	leadingFindings = 3  // of each group: they are kept first
	leadingPlaces   = 10 // of each finding: they are kept with it
)

// htmlExamples keeps more than the page can hold, since an example is smaller there than in memory.
var htmlExamples = judge.ExampleLimits{
	PerGroup: leadingFindings, Sources: leadingPlaces, BytesPerSeverity: 5 * maxHTML / 2,
}

// keptFindings has the markup of each example that is on the page.
type keptFindings map[*judge.Example]template.HTML

// A candidate is an example that the page may have room for.
type candidate struct {
	*judge.Example
	index int // in its group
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
// findings; the others that are graver than spelling, gravest first, then their further places;
// and the same for spelling. A finding always has both readings.
func fitFindings(t *template.Template, s *judge.Report, room int) (keptFindings, error) {
	var groups []*judge.Group
	for _, section := range sections(s) {
		groups = append(groups, section.Groups...)
	}
	var all []*candidate
	for _, g := range groups {
		for index, e := range g.Examples {
			all = append(all, &candidate{e, index})
		}
	}
	// Equally grave groups take turns, so that a large one does not crowd out the others.
	slices.SortStableFunc(all, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(a.index, b.index))
	})
	leading := only(all, func(c *candidate) bool { return c.index < leadingFindings })
	graver := only(all, func(c *candidate) bool { return c.Severity != compare.SeveritySpelling })
	spelling := only(all, func(c *candidate) bool { return c.Severity == compare.SeveritySpelling })

	f := fitter{
		template: t, redacted: s.Redacted, room: room - leftOutMarkup - groupMarkup*len(groups), kept: keptFindings{},
	}
	if f.keepFindings(leading) && f.keepFindings(graver) {
		f.keepPlaces(graver)
		f.keepFindings(spelling)
		f.keepPlaces(spelling)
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
		if !f.isKept(c) && !f.keep(c, min(len(c.Sources), leadingPlaces)) {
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
		for places > leadingPlaces && !f.keep(c, places) {
			places = places * 3 / 4
		}
	}
}

// keep puts c on the page with so many places, and reports whether that fits.
func (f *fitter) keep(c *candidate, places int) bool {
	var markup strings.Builder
	if err := f.template.ExecuteTemplate(
		&markup, "finding", newHTMLFinding(c.Example, places, f.redacted),
	); err != nil {
		f.err = err
		return false
	}
	growth := markup.Len() - len(f.kept[c.Example])
	if growth > f.room {
		return false
	}
	f.room -= growth
	f.kept[c.Example] = template.HTML(markup.String())
	return true
}
