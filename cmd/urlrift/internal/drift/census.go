package drift

import "math/rand/v2"

// A traitID is a trait's index in a census. It takes far less room than the trait.
type traitID uint16

// A census counts traits over a whole baseline, so that rules can be drawn from it.
type census struct {
	traits []trait
	ids    map[trait]traitID

	steady       int             // inputs that have not drifted
	steadyTraits map[traitID]int // of those
	drifted      map[kind]*sample
	random       *rand.Rand
}

// sampleSize bounds the memory. A trait that a hundredth of a kind has still shows.
const sampleSize = 1000

// A sample is the traits of some of the inputs with one kind of drift.
type sample struct {
	inputs [][]traitID
	of     int // the number of all such inputs
}

func newCensus() *census {
	return &census{
		ids:          map[trait]traitID{},
		steadyTraits: map[traitID]int{},
		drifted:      map[kind]*sample{},
		random:       rand.New(rand.NewPCG(1, 1)),
	}
}

func (c *census) idsOf(list traits) []traitID {
	ids := make([]traitID, len(list))
	for i, t := range list {
		id, ok := c.ids[t]
		if !ok {
			id = traitID(len(c.traits))
			c.ids[t] = id
			c.traits = append(c.traits, t)
		}
		ids[i] = id
	}
	return ids
}

func (c *census) addSteady(list []traitID) {
	c.steady++
	for _, t := range list {
		c.steadyTraits[t]++
	}
}

// addDrifted does reservoir sampling.
func (c *census) addDrifted(k kind, list []traitID) {
	s := c.drifted[k]
	if s == nil {
		s = new(sample)
		c.drifted[k] = s
	}
	s.of++
	if len(s.inputs) < sampleSize {
		s.inputs = append(s.inputs, list)
	} else if i := c.random.IntN(s.of); i < sampleSize {
		s.inputs[i] = list
	}
}
