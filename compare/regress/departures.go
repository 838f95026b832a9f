package regress

import (
	"fmt"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress/internal/plain"
)

// Of the inputs that depart in one way and have the same causes, this many are
// shrunk. A fault may restart the program at each try, and a hang takes a timeout.
const (
	shrunkInputs = 2000
	shrunkFaults = 3
	// maxWitnesses bounds the memory and the work of grouping.
	maxWitnesses = 10_000
)

// A witness is a minimal input, and stands for the inputs that shrink to it.
type witness struct {
	*finding
	// first is the shortest of those inputs, with its Minimal.
	first  Observation
	count  int
	effect effect
	cause  compare.CauseID // under which it is grouped, if any
}

// A likeness is what can be told of a departure without shrinking it.
type likeness struct {
	way
	causes string
}

// alike is the departures of one likeness.
type alike struct {
	shrunk    int
	commonest *witness
}

// departures gathers a run's departures by their minimal input.
type departures struct {
	shrinker  shrinker
	witnesses []*witness
	byInput   map[Input]*witness
	alike     map[likeness]*alike
	census    map[plain.Oddity]int // of all inputs, whether they depart or not
}

func newDepartures(p Parser, expect Frame) *departures {
	return &departures{
		shrinker: shrinker{parser: p, expect: expect},
		byInput:  map[Input]*witness{},
		alike:    map[likeness]*alike{},
		census:   map[plain.Oddity]int{},
	}
}

// add takes every input of the run. Of one that departs, it sets Minimal and Known.
func (d *departures) add(f *finding, isKnown func(Observation) bool) error {
	for _, o := range odditiesOf(f.Input) {
		d.census[o]++
	}
	if f.Departure == nil {
		return nil
	}
	others := d.alikeOf(f)
	minimal := f
	if d.isWorthShrinking(f, others) {
		var err error
		minimal, err = d.shrinker.shrink(f)
		if err != nil {
			return err
		}
		f.Minimal = &minimal.Observation
		others.shrunk++
	}
	f.Known = isKnown != nil && isKnown(f.Observation)
	switch {
	case f.Known:
	case f.Minimal == nil && others.commonest != nil:
		others.commonest.count++
	default:
		w := d.addWitness(minimal, f.Observation)
		if others.commonest == nil || w.count > others.commonest.count {
			others.commonest = w
		}
	}
	return nil
}

func (d *departures) alikeOf(f *finding) *alike {
	key := likeness{way: f.way()}
	if f.Answer.Fault == "" {
		key.causes = fmt.Sprint(f.Causes)
	}
	if d.alike[key] == nil {
		d.alike[key] = new(alike)
	}
	return d.alike[key]
}

func (d *departures) isWorthShrinking(f *finding, others *alike) bool {
	switch {
	case f.Answer.Fault == Hang:
		return false
	case others.commonest == nil:
		return true
	case f.Answer.Fault != "":
		return others.shrunk < shrunkFaults
	}
	return others.shrunk < shrunkInputs && len(d.witnesses) < maxWitnesses
}

func (d *departures) addWitness(minimal *finding, original Observation) *witness {
	w := d.byInput[minimal.Input]
	if w == nil {
		w = &witness{finding: minimal, first: original, effect: effectOf(minimal)}
		d.byInput[minimal.Input] = w
		d.witnesses = append(d.witnesses, w)
	}
	w.count++
	if original.Input.length() < w.first.Input.length() {
		w.first = original
	}
	return w
}

func (in Input) length() int { return len(in.Text) + len(in.Base.Text) }
