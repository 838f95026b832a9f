package regress

import (
	"slices"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
)

// Each try can cost a crashed program a new start, so those get fewer.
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
	if s.best.Input.Source = ""; o.Answer.Fault != "" {
		s.tries = faultShrinkTries
	}
	for before := (Input{Source: "none yet"}); before != s.best.Input; {
		before = s.best.Input
		if before.Base.Present {
			s.try(Input{Text: before.Text})
		}
		s.cut(func(in *Input) *string { return &in.Text })
		s.cut(func(in *Input) *string { return &in.Base.Text })
	}
	return &s.best, s.err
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
	if s.tries--; s.tries < 0 {
		return false
	}
	o, err := observe(s.parser, in)
	if err != nil || o.Answer.Fault == Hang { // each hang costs a whole timeout
		s.tries, s.err = 0, err
		return false
	}
	same := o.Departure != nil && *o.Departure == *s.best.Departure && (o.Answer.Fault != "" || sameBug(&o, &s.best))
	if same {
		s.best = o
	}
	return same
}

// sameBug keeps the shrinker from trading one quirk for a shorter one.
func sameBug(smaller, o *Observation) bool {
	return !slices.ContainsFunc(smaller.Causes, func(id compare.CauseID) bool { return !slices.Contains(o.Causes, id) }) &&
		(len(o.Changes) == 0 || smaller.Changes[0].Severity == o.Changes[0].Severity)
}
