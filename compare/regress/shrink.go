package regress

import (
	"slices"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
)

// The most tries for one input. A fault gets fewer, as each try may restart the program.
const (
	shrinkTries      = 2000
	faultShrinkTries = 150
)

// A shrinker deletes ever smaller pieces while the departure stays the same.
type shrinker struct {
	parser Parser
	best   Observation
	tries  int
	err    error
}

func shrink(p Parser, o Observation) (*Observation, error) {
	s := shrinker{parser: p, best: o, tries: shrinkTries}
	s.best.Input.Source = ""
	if o.Answer.Fault != "" {
		s.tries = faultShrinkTries
	}
	for {
		before := s.best.Input
		if before.Base.Present {
			s.try(Input{Text: before.Text})
		}
		s.cut(func(in *Input) *string { return &in.Text })
		s.cut(func(in *Input) *string { return &in.Base.Text })
		if s.best.Input == before {
			return &s.best, s.err
		}
	}
}

func (s *shrinker) cut(part func(*Input) *string) {
	for size := len(*part(&s.best.Input)); size > 0; size /= 2 {
		for start := 0; start < len(*part(&s.best.Input)) && s.tries > 0; {
			smaller := s.best.Input
			text := part(&smaller)
			end := min(start+size, len(*text))
			for end < len(*text) && !utf8.RuneStart((*text)[end]) {
				end++
			}
			*text = (*text)[:start] + (*text)[end:]
			if smaller.Base.Text == "" {
				smaller.Base = compare.Value{}
			}
			if !s.try(smaller) {
				start = end
			}
		}
	}
}

func (s *shrinker) try(in Input) bool {
	s.tries--
	if s.tries < 0 {
		return false
	}
	o, err := observe(s.parser, in)
	if err != nil || o.Answer.Fault == Hang { // each hang costs a whole timeout
		s.tries, s.err = 0, err
		return false
	}
	sameDeparture := o.Departure != nil && *o.Departure == *s.best.Departure
	same := sameDeparture && (o.Answer.Fault != "" || sameBug(&o, &s.best))
	if same {
		s.best = o
	}
	return same
}

// sameBug reports whether the smaller input has no new cause and the same severity.
// Otherwise a deletion has led to another bug, which only departs in the same way.
func sameBug(smaller, o *Observation) bool {
	isNew := func(id compare.CauseID) bool { return !slices.Contains(o.Causes, id) }
	if slices.ContainsFunc(smaller.Causes, isNew) {
		return false
	}
	return len(o.Changes) == 0 || smaller.Changes[0].Severity == o.Changes[0].Severity
}
