package regress

import (
	"slices"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress/internal/plain"
)

const (
	// A run shrinks its first 5,000 departures. After that it shrinks a departure only if no minimal input
	// so far is like it. It shrinks fewer faults of each kind, since each try may restart the program.
	firstShrunk       = 5000
	firstFaultsShrunk = 3
	// mostShrunk is the most inputs that one run shrinks, which bounds its time and its memory.
	mostShrunk = 20_000
	// mostOfOneInput is the most departures that are looked for in one input.
	mostOfOneInput = 8
)

// A minimalInput is the plainest input that shows a departure. It stands for the inputs that shrink to it.
type minimalInput struct {
	*finding
	// needs has the features that every input which shrinks to this one must have.
	needs []plain.Feature
	// oddFeatures has each of its features that "http://a.example/" lacks.
	oddFeatures []plain.Feature
	isAllowed   bool
	// isKnown says that the minimal input is a known departure, or was shrunk from one.
	isKnown bool

	// count is the number of inputs whose first departure this is, and asLater the number that have it as a
	// later departure. first is the observation of the shortest such input.
	count, asLater int
	first          Observation
	shared         traits // of the minimal input, and of all that it stands for
}

// A kindOfBug is what can be told of a departure without shrinking it.
type kindOfBug struct {
	symptom
	message string
}

// departures gathers a run's departures by their minimal input.
type departures struct {
	Prober
	shrinker shrinker
	grouper  Grouper[*minimalInput]

	minimalInputs []*minimalInput
	byInput       map[Input]*minimalInput
	byKind        map[kindOfBug][]*minimalInput
	shrunk        int
	ofKind        map[kindOfBug]int // the number of inputs of each kind that were shrunk
	// wouldClear counts, for each word of --allow, the inputs that would pass if that word were added.
	wouldClear map[Allowable]int
}

func newDepartures(pr Prober, p Parser) *departures {
	judge := func(t *trial) *finding { return findingOf(t, pr.Expect) }
	return &departures{
		Prober: pr, shrinker: shrinker{parsers: []Parser{p}, judge: judge},
		byInput: map[Input]*minimalInput{}, byKind: map[kindOfBug][]*minimalInput{}, ofKind: map[kindOfBug]int{},
		wouldClear: map[Allowable]int{},
	}
}

// add takes every input of the run. If the input departs, add sets its Minimal, Allowed and Known.
func (d *departures) add(f *finding) error {
	if f.Departure == nil {
		if f.Follows != NotProbed && f.Follows != SkippedInput && !f.Undecided {
			d.grouper.AddUnaffected(f.Input, f.Answer.Valid)
		}
		return nil
	}
	shrunkBefore := d.shrunk
	all, err := d.minimalInputsOf(f)
	if err != nil {
		return err
	}
	groupBy := func(m *minimalInput) {
		f.minimalInputs = []*minimalInput{m}
		if d.shrunk > shrunkBefore {
			f.Minimal = &m.Observation
		}
	}
	groupBy(all[0])
	if allowsAll(d.Allow, f, all) {
		f.Allowed = true
		return nil
	}
	left, err := d.notAllowed(f, all)
	if err != nil {
		return err
	}
	groupBy(left[0])
	if left[0] != all[0] {
		f.Severity = slices.MaxFunc(left, func(a, b *minimalInput) int {
			return int(a.Severity) - int(b.Severity)
		}).Severity
	}
	if f.Known = d.isKnown(f); f.Known {
		for _, m := range left {
			m.isKnown = true
		}
		return nil
	}
	left, err = d.notKnown(f, left)
	if err != nil {
		return err
	}
	groupBy(left[0])
	f.minimalInputs = left
	d.count(f, left)
	for _, word := range wordsThatAllow(d.Allow, f, all) {
		d.wouldClear[word]++
	}
	return nil
}

func (d *departures) isKnown(f *finding) bool { return d.Known != nil && d.Known(f.Observation) }

// minimalInputsOf returns a minimal input for each departure of an input. Once it has found one, it takes that
// departure's oddity out of the input and asks the parser again. So "http://A/a b" may give one minimal
// input for the capital and one for the space.
func (d *departures) minimalInputsOf(f *finding) (list []*minimalInput, _ error) {
	rest := f
	for round := 0; rest != nil && round < mostOfOneInput; round++ {
		m, err := d.minimalOf(rest)
		if err != nil {
			return nil, err
		}
		if rest != f && !m.isInOriginal(f, rest) {
			break
		}
		if !slices.Contains(list, m) {
			list = append(list, m)
		}
		rest, err = d.without(rest, m)
		if err != nil {
			return nil, err
		}
	}
	return list, nil
}

// isInOriginal reports whether m, which was shrunk from what was left of f's input, is a departure of f's input
// too. It may not be, since taking one oddity out of an input can bring in another.
func (m *minimalInput) isInOriginal(f, left *finding) bool {
	features := f.Input.features()
	gainedNoFeature := hasAll(features, left.Input.features())
	sharesCauses := len(m.Causes) > 0 && hasAll(f.Causes, m.Causes)
	return m.accountsFor(features) || gainedNoFeature || sharesCauses
}

func hasAll[T comparable](list, wanted []T) bool {
	return !slices.ContainsFunc(wanted, func(v T) bool { return !slices.Contains(list, v) })
}

// without takes the oddity of a minimal input out of f's input, and returns the departure that remains, or
// nil.
func (d *departures) without(f *finding, m *minimalInput) (*finding, error) {
	texts := plain.Without([2]string{f.Input.Text, f.Input.Base.Text}, [2]string{m.Input.Text, m.Input.Base.Text})
	in := Input{Text: texts[0], Base: compare.Value{Text: texts[1], Present: f.Input.Base.Present}}
	if f.Answer.Fault != "" || in == f.Input.withoutSource() {
		return nil, nil
	}
	rest, err := d.shrinker.observe(in)
	departsInField := rest != nil && rest.Departure.Field != "" && f.Departure.Field != ""
	if departsInField && inComponent(rest.Changes[0]) == inComponent(f.Changes[0]) {
		return nil, nil // the departure is still the one that m stands for
	}
	return rest, err
}

func (d *departures) minimalOf(f *finding) (*minimalInput, error) {
	kind := kindOfBug{f.symptom(), f.message()}
	if m := d.similarMinimal(f, kind); m != nil {
		return m, nil
	}
	if f.Answer.Fault == Hang { // each try at shrinking would take a whole timeout
		return d.register(f.withoutSource()), nil
	}
	d.ofKind[kind]++
	return d.shrink(f, nil)
}

func (d *departures) shrink(f *finding, refuses func(*finding) bool) (*minimalInput, error) {
	d.shrunk++
	minimal, err := d.shrinker.shrink(f, refuses)
	if err != nil {
		return nil, err
	}
	if d.Expect == RFC && slices.Contains(minimal.Causes, noBase) {
		// The cause no-base explains a departure only if the parser rejects every reference, even "/a".
		plainest, err := d.shrinker.observe(Input{Text: "/a"})
		if err != nil {
			return nil, err
		}
		minimal.isNoBaseIncidental = minimal.Answer.Valid || plainest == nil || plainest.Answer.Valid
	}
	return d.register(minimal), nil
}

// similarMinimal returns an earlier minimal input that can stand for f, so that f need not be shrunk, or
// nil.
func (d *departures) similarMinimal(f *finding, kind kindOfBug) *minimalInput {
	like := d.byKind[kind]
	switch {
	case len(like) == 0:
		return nil
	case f.Answer.Fault != "" && d.ofKind[kind] >= firstFaultsShrunk:
		return like[0]
	case f.Answer.Fault != "" || d.shrunk < firstShrunk:
		return nil
	}
	features := f.Input.features()
	i := slices.IndexFunc(like, func(m *minimalInput) bool {
		// An allowed minimal input must have more in common with f, or it would hide another departure.
		isCloseEnough := !m.isAllowed || hasAll(f.Causes, m.Causes) && hasAll(features, m.oddFeatures)
		return isCloseEnough && m.accountsFor(features)
	})
	if i < 0 && d.shrunk >= mostShrunk {
		i = slices.IndexFunc(like, func(m *minimalInput) bool { return !m.isAllowed })
	}
	if i < 0 {
		return nil
	}
	return like[i]
}

func (m *minimalInput) accountsFor(features []plain.Feature) bool { return hasAll(features, m.needs) }

func (d *departures) register(minimal *finding) *minimalInput {
	if m := d.byInput[minimal.Input]; m != nil {
		return m
	}
	features := minimal.Input.features()
	m := &minimalInput{
		finding: minimal, needs: plain.Needs(slices.Clone(features)), isAllowed: minimal.isAllowedBy(d.Allow),
		shared: minimal.traits(),
	}
	m.oddFeatures = slices.DeleteFunc(features, func(f plain.Feature) bool {
		return f.Kind == plain.Unnamed || slices.Contains(ordinaryFeatures(), f)
	})
	kind := kindOfBug{m.symptom(), m.message()}
	d.byInput[m.Input], d.byKind[kind] = m, append(d.byKind[kind], m)
	d.minimalInputs = append(d.minimalInputs, m)
	return m
}

// notAllowed takes an input that is not allowed, and returns its minimal inputs that are not allowed. It
// returns at least one.
func (d *departures) notAllowed(f *finding, all []*minimalInput) ([]*minimalInput, error) {
	left := slices.DeleteFunc(slices.Clone(all), func(m *minimalInput) bool { return m.isAllowed })
	if len(left) > 0 {
		return left, nil
	}
	// Every minimal input is allowed and the whole input is not. So shrink again, and accept no smaller
	// input that is allowed.
	m, err := d.shrink(f, func(smaller *finding) bool { return allowsAll(d.Allow, smaller, all) })
	return []*minimalInput{m}, err
}

// notKnown takes an input whose departure is not known, and returns its minimal inputs that are not known
// either. It returns at least one.
func (d *departures) notKnown(f *finding, all []*minimalInput) ([]*minimalInput, error) {
	left := slices.DeleteFunc(slices.Clone(all), func(m *minimalInput) bool {
		return m.isKnown || d.isKnown(m.finding)
	})
	switch {
	case len(left) > 0:
		return left, nil
	case !d.isKnown(all[0].finding) && (f.Minimal != nil || all[0].count > 0):
		return all[:1], nil
	case f.Answer.Fault == Hang:
		return []*minimalInput{d.register(f.withoutSource())}, nil
	}
	m, err := d.shrink(f, func(smaller *finding) bool { return d.isKnown(smaller) || smaller.isAllowedBy(d.Allow) })
	return []*minimalInput{m}, err
}

func (d *departures) count(f *finding, minimalInputs []*minimalInput) {
	for i, m := range minimalInputs {
		isFirst := m.count+m.asLater == 0
		if isFirst || f.Minimal != nil && f.Input.length() < m.first.Input.length() {
			m.first = f.Observation
			if f.Answer.Fault != Hang {
				m.first.Minimal = &m.Observation
			}
		}
		m.shared.causes = inBoth(m.shared.causes, f.Causes)
		if i == 0 {
			m.count++
		} else {
			m.asLater++
		}
	}
}

func (in Input) length() int { return len(in.Text) + len(in.Base.Text) }

func (in Input) withoutSource() Input { return Input{Text: in.Text, Base: in.Base} }

func (f *finding) withoutSource() *finding {
	same := *f
	same.Input, same.Minimal = f.Input.withoutSource(), nil
	return &same
}
