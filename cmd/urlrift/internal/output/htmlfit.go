package output

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/tally"
	"github.com/urlrift/urlrift/compare"
)

const (
	maxHTML = 1_990_000 // bytes; mail and code review take attachments of 2 MB
	// groupMarkup is the most bytes that a group needs around its findings.
	groupMarkup = 500

	leadingFindings = 3  // of each group: they are kept first, and show both readings
	leadingPlaces   = 10 // of each finding: they are kept with it
)

// htmlExamples keeps more than the page can hold, since an example is smaller there than in memory.
var htmlExamples = tally.ExampleLimits{PerGroup: leadingFindings, Sources: leadingPlaces, BytesPerSeverity: 3 * maxHTML}

// keptFindings has the markup of each example that is on the page.
type keptFindings map[*tally.Example]template.HTML

// A candidate is an example, and its index in its group.
type candidate struct {
	*tally.Example
	index int
}

func (c candidate) isLeading() bool { return c.index < leadingFindings }

// A fitter fills the room that the page has for findings.
type fitter struct {
	template *template.Template
	redacted bool
	room     int // bytes
	kept     keptFindings
	err      error
}

// fitFindings keeps as much as there is room for. Each group's leading findings come
// first, then the others by severity, and then their further places. Spelling comes last.
func fitFindings(t *template.Template, s *tally.Summary, room int) (keptFindings, error) {
	groups := slices.Concat(s.Causes, s.Rejected, s.Refused)
	var graver, spelling []candidate
	for _, g := range groups {
		for index, e := range g.Examples {
			if e.Severity == compare.SeveritySpelling {
				spelling = append(spelling, candidate{e, index})
			} else {
				graver = append(graver, candidate{e, index})
			}
		}
	}
	// Equally grave groups take turns, so that a large one does not crowd out the others.
	gravestFirst := func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(a.index, b.index))
	}
	slices.SortStableFunc(graver, gravestFirst)
	slices.SortStableFunc(spelling, gravestFirst)
	leading := slices.DeleteFunc(slices.Concat(graver, spelling), func(c candidate) bool { return !c.isLeading() })

	f := fitter{template: t, redacted: s.Redacted, room: room - groupMarkup*len(groups), kept: keptFindings{}}
	if f.keepFindings(leading) && f.keepFindings(graver) {
		f.keepPlaces(graver)
		f.keepFindings(spelling)
		f.keepPlaces(spelling)
	}
	return f.kept, f.err
}

// keepFindings stops at the first that does not fit, and reports whether all did.
func (f *fitter) keepFindings(candidates []candidate) bool {
	for _, c := range candidates {
		if f.kept[c.Example] == "" && !f.keep(c, min(len(c.Sources), leadingPlaces)) {
			return false
		}
	}
	return true
}

// keepPlaces adds further places to the findings that are kept, shortest list first.
func (f *fitter) keepPlaces(candidates []candidate) {
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return f.kept[c.Example] == "" })
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(len(a.Sources), len(b.Sources)))
	})
	for _, c := range candidates {
		places := len(c.Sources)
		for places > leadingPlaces && !f.keep(c, places) {
			places = places * 3 / 4
		}
	}
}

// keep puts c on the page with so many of its places, and reports whether that fits.
func (f *fitter) keep(c candidate, places int) bool {
	var markup strings.Builder
	if err := f.template.ExecuteTemplate(&markup, "finding", newHTMLFinding(c, places, f.redacted)); err != nil {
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
