package matrix

import (
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A CauseRow is what each parser does with the examples of one cause.
type CauseRow struct {
	ID   compare.CauseID        `json:"id"`
	Does map[string][]Behaviour `json:"does"` // by the parser's name, each once
}

// A Behaviour is what a parser does with one input.
type Behaviour string

const legend = "A cell says what a parser does with the cause's examples. rfc, whatwg, both: it reads them as that frame does. " +
	"lenient: it accepts what RFC 3986 rejects, and only splits it. own: its reading is none of those. " +
	"rejects, skips: it has no reading. fault: it gave no answer."

func behaviour(a regress.Answer, follows regress.Follows) Behaviour {
	switch {
	case a.Skip:
		return "skips"
	case a.Fault != "":
		return "fault"
	case !a.Valid:
		return "rejects"
	case follows == regress.FollowsNone:
		return "own"
	}
	return Behaviour(follows)
}

// Examples yields the examples of every cause, with its id as their source.
func Examples(yield func(regress.Input) bool) {
	for _, cause := range compare.Catalogue() {
		for _, e := range cause.Examples {
			base := compare.Value{Text: e.Base, Present: e.Base != ""}
			if !yield(regress.Input{Text: e.Input, Base: base, Source: string(cause.ID)}) {
				return
			}
		}
	}
}

// AddExample adds the row of one of the [Examples] to the table of causes.
func (s *Summary) AddExample(row regress.Row) {
	id := compare.CauseID(row.Input.Source)
	if len(s.Causes) == 0 || s.Causes[len(s.Causes)-1].ID != id {
		s.Causes = append(s.Causes, CauseRow{ID: id, Does: map[string][]Behaviour{}})
	}
	does := s.Causes[len(s.Causes)-1].Does
	for _, side := range row.Sides {
		for _, name := range side.Parsers {
			does[name] = append(does[name], behaviour(row.Answers[name], side.Follows))
			slices.Sort(does[name])
			does[name] = slices.Compact(does[name])
		}
	}
}

// WriteCauses writes the table of causes by parsers.
func (s *Summary) WriteCauses(o render.Outline) {
	o.Heading(1, "What each parser does, by cause")
	s.writeParsers(o)
	header := []string{"cause"}
	for _, p := range s.Parsers {
		header = append(header, screen.Escape(p.Name))
	}
	rows := [][]string{header}
	for _, cause := range s.Causes {
		cells := []string{string(cause.ID)}
		for _, p := range s.Parsers {
			var words []string
			for _, b := range cause.Does[p.Name] {
				words = append(words, string(b))
			}
			cells = append(cells, strings.Join(words, "/"))
		}
		rows = append(rows, cells)
	}
	o.Table(rows)
	o.Paragraph(legend)
}
