package regress

import (
	"fmt"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress/internal/plain"
)

const (
	// A run shrinks its first departures, and after those a few of each likeness.
	// A fault is always one of a few, since each try may restart the program.
	firstShrunk      = 5000
	shrunkOfLikeness = 3
	// maxLikenesses bounds the memory and the work of grouping.
	maxLikenesses = 2000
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
	causes   string
	message  string
	oddParts string
}

// alike is the departures of one likeness.
type alike struct {
	shrunk    int
	commonest *witness
}

// departures gathers a run's departures by their minimal input.
type departures struct {
	shrinker  shrinker
	shrunk    int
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
	shrink := func() (err error) {
		if f.Minimal != nil || f.Answer.Fault == Hang { // each try would take a timeout
			return nil
		}
		d.shrunk++
		others.shrunk++
		minimal, err = d.shrinker.shrink(f)
		if err == nil {
			f.Minimal = &minimal.Observation
		}
		return err
	}
	if others.shrunk < shrunkOfLikeness || d.shrunk < firstShrunk && f.Answer.Fault == "" {
		if err := shrink(); err != nil {
			return err
		}
	}
	f.Known = isKnown != nil && isKnown(f.Observation)
	if f.Known {
		return nil
	}
	if f.Minimal == nil && others.commonest != nil && f.Answer.Fault != Hang {
		others.commonest.count++
		return nil
	}
	if err := shrink(); err != nil { // it may be the first of its likeness that is not known
		return err
	}
	w := d.addWitness(minimal, f.Observation)
	if others.commonest == nil || w.count > others.commonest.count {
		others.commonest = w
	}
	return nil
}

func (d *departures) alikeOf(f *finding) *alike {
	key := likeness{way: f.way(), message: f.message()}
	if f.Answer.Fault == "" {
		key.causes = fmt.Sprint(f.Causes)
		key.oddParts = oddPartsOf(f.Input)
	}
	if d.alike[key] == nil && len(d.alike) >= maxLikenesses {
		key = likeness{way: key.way, causes: key.causes}
	}
	if d.alike[key] == nil {
		d.alike[key] = new(alike)
	}
	return d.alike[key]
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
