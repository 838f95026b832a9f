package regress

import (
	"cmp"
	"slices"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress/internal/plain"
	"github.com/urlrift/urlrift/rfc"
)

const (
	// The most tries for one input. A fault gets fewer, as each try may restart the program.
	shrinkTries      = 2000
	faultShrinkTries = 150
	// rememberedBytes bounds the answers that are kept so as not to ask twice.
	rememberedBytes = 32 << 20
)

// A shrinker makes inputs plainer while they show the same bug. Most inputs of one
// bug soon become the same, so it remembers what it has asked.
type shrinker struct {
	parser     Parser
	expect     Frame
	remembered map[Input]*finding // nil where the parser does not depart
	confirmed  map[Input]bool
	bytes      int

	// Of the input that is being shrunk:
	original, best *finding
	tries          int
	err            error
}

// shrink returns the plainest input that it finds to depart as f does.
func (s *shrinker) shrink(f *finding) (*finding, error) {
	if s.remembered == nil || s.bytes > rememberedBytes {
		s.remembered, s.confirmed, s.bytes = map[Input]*finding{}, map[Input]bool{}, 0
	}
	withoutSource := *f
	withoutSource.Input.Source = ""
	s.original, s.best, s.tries = f, &withoutSource, shrinkTries
	if f.Answer.Fault != "" {
		s.tries = faultShrinkTries
	}
	for shrunk := true; shrunk && s.tries > 0; {
		shrunk = s.dropBase() || s.dropCauses() || s.apply(plain.ReplaceParts) || s.apply(plain.CutParts)
	}
	s.apply(plain.NameHost)
	if s.err != nil {
		return nil, s.err
	}
	isConfirmed, err := s.confirm()
	if !isConfirmed {
		s.remembered = nil
		return &withoutSource, err
	}
	return s.best, err
}

// dropBase tries the input alone, the input once it is resolved, and the base alone.
func (s *shrinker) dropBase() bool {
	in := s.best.Input
	if !in.Base.Present {
		return false
	}
	return s.try(Input{Text: in.Text}) || s.try(Input{Text: in.resolved()}) || s.try(Input{Text: in.Base.Text})
}

// resolved is the lenient split of the input, resolved against any base and written out.
func (in Input) resolved() string {
	reference := rfc.Split(in.Text)
	if in.Base.Present {
		reference = rfc.Split(in.Base.Text).Resolve(reference)
	}
	return reference.String()
}

// dropCauses tries the input as WHATWG writes it, if the frames then agree.
func (s *shrinker) dropCauses() bool {
	if len(s.best.Causes) == 0 {
		return false
	}
	_, byWHATWG := s.best.Input.Compare().Readings()
	written := Input{Text: byWHATWG.Href.Text}
	return byWHATWG.Valid && written.Compare().Outcome == compare.Agree && s.try(written)
}

// apply simplifies the input and its base, and reports whether either has changed.
func (s *shrinker) apply(simplify func(string, plain.Offer)) bool {
	before := s.best
	simplify(s.best.Input.Text, func(text string) bool {
		return s.try(Input{Text: text, Base: s.best.Input.Base})
	})
	if s.best.Input.Base.Present {
		simplify(s.best.Input.Base.Text, func(base string) bool {
			return s.try(Input{Text: s.best.Input.Text, Base: Some(base)})
		})
	}
	return s.best != before
}

func (s *shrinker) try(in Input) bool {
	if s.tries <= 0 || !keepsWhatAReaderNeeds(in, s.best.Input) {
		return false
	}
	s.tries--
	f := s.observe(in)
	if f == nil || !isSameBug(f, s.best) {
		return false
	}
	s.best = f
	return true
}

// observe returns nil if the parser does not depart on the input.
func (s *shrinker) observe(in Input) *finding {
	if f, ok := s.remembered[in]; ok {
		return f
	}
	t := newTrial(in, s.parser)
	if t.isRefused() {
		return nil
	}
	a, err := ask(s.parser, t.input)
	if err != nil || a.Fault == Hang { // each hang costs a whole timeout
		s.tries, s.err = 0, err
	}
	t.answers = []Answer{a}
	f := findingOf(&t, s.expect)
	const bytesOfFinding, copiesOfText = 2000, 6
	s.bytes += copiesOfText * (len(in.Text) + len(in.Base.Text) + 10)
	if f.Departure == nil {
		f = nil
	} else {
		s.bytes += bytesOfFinding
	}
	s.remembered[in] = f
	return f
}

// confirm asks about the minimal input again, since a stray line may have put a
// [Program] out of step while it was shrunk.
func (s *shrinker) confirm() (bool, error) {
	in := s.best.Input
	if !isProgram(s.parser) || s.confirmed[in] {
		return true, nil
	}
	answers, err := askAll(s.parser, []Input{in})
	if err != nil {
		return false, err
	}
	s.confirmed[in] = sameAnswer(answers[0], s.best.Answer)
	return s.confirmed[in], nil
}

// keepsWhatAReaderNeeds reports whether the smaller input has the same special
// scheme, if there is one, and is still a reference to something.
func keepsWhatAReaderNeeds(smaller, in Input) bool {
	schemeOf := func(in Input) string { return cmp.Or(plain.Scheme(in.Text), plain.Scheme(in.Base.Text)) }
	scheme := schemeOf(in)
	isSpecial := scheme == "file" || rfc.DefaultPort(scheme) != ""
	if isSpecial && schemeOf(smaller) != scheme {
		return false
	}
	return smaller.Text != "" || in.Text == ""
}

// isSameBug reports whether the smaller input departs as f does. Otherwise a
// deletion has led to another bug.
func isSameBug(smaller, f *finding) bool {
	isTheInvalidBase := f.rule == invalidBase && smaller.Input == Input{Text: f.Input.Base.Text}
	if isTheInvalidBase {
		return smaller.Departure.Kind == Accepted
	}
	if smaller.way() != f.way() || !sameMessage(smaller, f) {
		return false
	}
	// RFC 3986 removes the dots of "app:/.//a" only against a base, so to drop one
	// can bring a cause though the parser does just the same.
	if smaller.Input.Text == f.Input.Text && slices.Equal(smaller.Changes, f.Changes) {
		return true
	}
	// Where a frame rejects the input, the causes are only those of that rejection.
	// Others may show once it is mended, and are not new.
	mayHideCauses := f.Outcome != compare.Agree && f.Outcome != compare.Differ && smaller.Outcome != f.Outcome
	isNew := func(id compare.CauseID) bool { return !slices.Contains(f.Causes, id) }
	return mayHideCauses || !slices.ContainsFunc(smaller.Causes, isNew)
}
