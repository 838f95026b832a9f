package regress

import (
	"cmp"
	"slices"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress/internal/plain"
	"github.com/urlrift/urlrift/rfc"
)

const (
	// shrinkTries is one input's budget of work. A fault gets less, since each try may restart the program.
	// A try that fails costs one more for each bytesOfTry of its length.
	shrinkTries      = 2000
	faultShrinkTries = 150
	bytesOfTry       = 1024
	// rememberedBytes bounds the answers that are kept so as not to ask twice.
	rememberedBytes = 32 << 20
)

// A shrinker makes an input plainer for as long as it shows the same bug. The inputs of one bug soon shrink
// to the same texts, so the shrinker remembers the parser's answers.
type shrinker struct {
	parsers    []Parser
	judge      func(*trial) *finding
	remembered map[Input]*finding // nil where the parser does not depart
	bytes      int

	// These fields are about the input that is being shrunk.
	best    *finding
	refuses func(*finding) bool
	tries   int
	err     error
}

// shrink returns the plainest input that it finds which departs as f does. If refuses is not nil, it can
// rule a smaller input out.
func (s *shrinker) shrink(f *finding, refuses func(*finding) bool) (*finding, error) {
	s.best, s.refuses, s.tries = f.withoutSource(), refuses, shrinkTries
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
		return f.withoutSource(), err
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
	isTheBase := in == Input{Text: s.best.Input.Base.Text} && s.best.rule == invalidBase
	if s.tries <= 0 || !isTheBase && !isGoodExample(in, s.best.Input) {
		return false
	}
	s.tries--
	f, err := s.observe(in)
	if err != nil {
		s.tries, s.err = 0, err
	}
	if f == nil || !isSameBug(f, s.best) || s.refuses != nil && s.refuses(f) {
		s.tries -= in.length() / bytesOfTry
		return false
	}
	s.best = f
	return true
}

// observe returns nil if the parser does not depart on the input.
func (s *shrinker) observe(in Input) (*finding, error) {
	if s.remembered == nil || s.bytes > rememberedBytes {
		s.remembered, s.bytes = map[Input]*finding{}, 0
	}
	if f, ok := s.remembered[in]; ok {
		return f, nil
	}
	t := newTrial(in, s.parsers...)
	if t.isRefused() {
		return nil, nil
	}
	for _, p := range s.parsers {
		a, err := ask(p, t.input)
		if err != nil {
			return nil, err
		}
		if a.Fault == Hang { // each hang costs a whole timeout, so shrinking stops
			s.tries = 0
		}
		t.answers = append(t.answers, a)
	}
	f := s.judge(&t)
	const bytesOfAnswer, copiesOfText = 2000, 6
	s.bytes += copiesOfText * (in.length() + 10)
	if f.Departure == nil {
		f = nil
	} else {
		s.bytes += bytesOfAnswer * len(s.parsers)
		f.answers = t.answers
	}
	s.remembered[in] = f
	return f, nil
}

// confirm asks each [Program] about the minimal input again. A stray line of output during shrinking may
// have made the program's answers belong to other inputs.
func (s *shrinker) confirm() (bool, error) {
	for i, a := range s.best.answers {
		if !isProgram(s.parsers[i]) {
			continue
		}
		again, err := askAll(s.parsers[i], []Input{s.best.Input})
		if err != nil || !sameAnswer(again[0], a) {
			return false, err
		}
	}
	s.best.answers = nil
	return true, nil
}

// isGoodExample reports whether the smaller input is still a good example: it is not empty, and it
// keeps a special scheme such as http.
func isGoodExample(smaller, in Input) bool {
	scheme := in.scheme()
	// A file URL may become an http URL, since the many causes that only file URLs have would hide the bug's
	// own.
	becomesHTTP := scheme == "file" && smaller.scheme() == "http"
	if plain.IsSpecial(scheme) && !becomesHTTP && smaller.scheme() != scheme {
		return false
	}
	return smaller.Text != "" || in.Text == ""
}

func (in Input) scheme() string { return cmp.Or(plain.Scheme(in.Text), plain.Scheme(in.Base.Text)) }

// isSameBug reports whether the smaller input departs as f does. Otherwise a
// deletion has led to another bug.
func isSameBug(smaller, f *finding) bool {
	isTheInvalidBase := f.rule == invalidBase && smaller.Input == Input{Text: f.Input.Base.Text}
	if isTheInvalidBase {
		return smaller.Departure.Kind == Accepted && smaller.madeUpField == f.madeUpField
	}
	if smaller.symptom() != f.symptom() || !sameMessage(smaller, f) {
		return false
	}
	// Dropping the base can add a cause while the parser's answer stays the same: RFC 3986 removes the dot
	// of "app:/.//a" only when it resolves against a base. That is still the same bug.
	if smaller.Input.Text == f.Input.Text && slices.Equal(smaller.Changes, f.Changes) {
		return true
	}
	// An input that a frame rejects has only the causes of that rejection. Its other causes may show once
	// shrinking has made it valid, and do not mean another bug.
	wasRejected := f.Outcome != compare.Agree && f.Outcome != compare.Differ
	// But a special scheme in place of another brings its own causes, as "http:a/" does for "app:a/".
	before, after := f.Input.scheme(), smaller.Input.scheme()
	becomesSpecial := before != "" && !plain.IsSpecial(before) && plain.IsSpecial(after)
	mayHideCauses := wasRejected && !becomesSpecial && (smaller.Outcome != f.Outcome || after != before)
	// The quote in `http:"` has another cause than a quote after a host, yet breaks the same rule of the
	// grammar.
	hasFewerCauses := f.rule != "" && len(smaller.Causes) < len(f.Causes)
	return mayHideCauses || hasFewerCauses || hasAll(f.Causes, smaller.Causes)
}
