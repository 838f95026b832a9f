package regress

import (
	"flag"
	"slices"
	"testing"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress/known"
)

// Fuzz holds p to a frame under Go's fuzzer, which starts from the [BuiltinInputs]. It is the one call that a
// fuzz target needs. Update records the departures on the
// built-in inputs.
//
// The fuzzer soon finds new inputs for an old bug. So an input also passes if it shrinks to what a known
// departure shrinks to.
func (k KnownDepartures) Fuzz(f *testing.F, p Parser, frame Frame) {
	f.Helper()
	// A failure on the built-in inputs is printed in groups, and not once for each. The fuzzer's workers
	// start only after the first process has done this.
	if worker := flag.Lookup("test.fuzzworker"); worker == nil || worker.Value.String() != "true" {
		k.HoldTo(f, p, frame, slices.Collect(BuiltinInputs())...)
	}
	if f.Failed() {
		f.FailNow()
	}
	d, err := k.shrinkKnown(p, frame)
	if err != nil {
		f.Fatal(err)
	}
	for in := range BuiltinInputs() {
		f.Add(in.Text, in.Base.Text)
	}
	f.Fuzz(func(t *testing.T, text, base string) {
		m, err := d.newDeparture(Input{Text: text, Base: compare.Value{Text: base, Present: base != ""}})
		if err != nil {
			t.Fatal(err)
		}
		if m != nil {
			t.Errorf("%s: %s: %s", m.Severity, m.Title(), describe(Drift{m.Input, m.Changes, m.Answer.Error}))
		}
	})
}

// shrinkKnown returns departures in which the minimal inputs of the file's entries are known.
func (k KnownDepartures) shrinkKnown(p Parser, frame Frame) (*departures, error) {
	d := newDepartures(Prober{Expect: frame, Allow: k.Allow}, p)
	list, err := k.load()
	if err != nil {
		return nil, err
	}
	d.Known = func(o Observation) bool {
		e := Drift{Input: o.Input, Changes: o.Changes}.Entry(o.Answer)
		e.Severity = o.Severity
		return list.Accepts(e)
	}
	for _, e := range list.Stale(known.Scope{}) { // no input has been tried yet, so these are all
		if _, err := d.newDeparture(Input(e.Input)); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// newDeparture returns a minimal input for a departure that is neither allowed nor known, or nil.
func (d *departures) newDeparture(in Input) (*minimalInput, error) {
	found, err := d.shrinker.observe(in)
	if found == nil {
		return nil, err
	}
	f := found.withoutSource()
	if err := d.add(f); err != nil || f.Allowed || f.Known {
		return nil, err
	}
	for _, m := range f.minimalInputs {
		isLike := func(old *minimalInput) bool { return old.isKnown && old.accountsFor(m.Input.features()) }
		if !slices.ContainsFunc(d.byKind[kindOfBug{m.symptom(), m.message()}], isLike) {
			return m, nil
		}
	}
	return nil, nil
}
