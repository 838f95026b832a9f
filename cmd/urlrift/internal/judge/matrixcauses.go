package judge

import (
	"slices"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A CauseRow is what each parser does with the examples of one cause.
type CauseRow struct {
	ID   compare.CauseID        `json:"id"`
	Does map[string][]Behaviour `json:"does"` // the distinct behaviours, by the parser's name
}

// A Behaviour is what a parser does with one input.
type Behaviour string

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

// addExample adds the row of one of the [Examples] to the table of causes.
func (s *MatrixSummary) addExample(row regress.Row) {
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
