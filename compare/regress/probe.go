package regress

import (
	"iter"
	"maps"
	"slices"

	"github.com/urlrift/urlrift/compare"
)

// A Profile is which frame a parser follows, and where it departs.
type Profile struct {
	Total   int             `json:"total"`
	Follows map[Follows]int `json:"follows"`
	// Departures has the gravest first. Without [Prober.Expect], those with a
	// foreign host come before all others, then faults, and mixtures last.
	Departures []DepartureGroup `json:"departures"`
	// Known counts the departures that [Prober.Known] has accepted.
	Known int `json:"known"`
	// Departing counts the inputs that are in groups.
	Departing int `json:"departing"`
	// MostClearing is the word that would allow the most departing inputs if it were added to
	// [Prober.Allow]. It is nil if no word would allow any.
	MostClearing *Clearing      `json:"most_clearing,omitempty"`
	Undecided    int            `json:"undecided"` // see [Observation]
	Causes       []CauseProfile `json:"causes"`    // in the catalogue's order
	// Compared lists "valid" and the fields that the parser gave for any input.
	Compared []Field `json:"compared"`

	groupOf map[Input]int
}

// A Clearing is how many inputs a word would allow.
type Clearing struct {
	Allow Allowable `json:"allow"`
	Count int       `json:"count"`
}

// GroupOf returns the index in Departures of an observation's group, given the input of the first
// of its [Observation.MinimalInputs].
func (p Profile) GroupOf(minimal Input) (index int, ok bool) {
	index, ok = p.groupOf[minimal]
	return index, ok
}

// A CauseProfile says which reading a parser follows on the inputs that have one cause.
type CauseProfile struct {
	ID compare.CauseID `json:"id"`
	// Follows is the reading that the parser follows most often.
	Follows Follows         `json:"follows"`
	Counts  map[Follows]int `json:"counts"`
	// Alone says that the counted inputs have no other cause. Inputs with several causes are counted only if
	// no input has this cause alone.
	Alone bool `json:"alone"`
}

// A Prober looks for a parser's bugs. The zero value takes any reading as right.
type Prober struct {
	// Expect is the frame that the parser claims to follow. If it is set, every
	// answer other than that frame's is a departure.
	Expect Frame
	// Known, if it is not nil, reports whether a departure is known already. A known departure is counted,
	// and is in no group. Known is also asked about minimal inputs.
	Known func(Observation) bool
	// Allow has what the parser does on purpose, and needs Expect. An input is in no group if Allow covers
	// all of its departures.
	Allow []Allowable
}

// Probe is [Prober.Probe] with the zero Prober.
func Probe(p Parser, inputs iter.Seq[Input], each func(Observation) error) (Profile, error) {
	return Prober{}.Probe(p, inputs, each)
}

// Probe finds which reading p follows on each input. It shrinks the inputs on which
// p departs, and groups them by the bug that they seem to show. If each is not nil,
// it gets every observation.
func (pr Prober) Probe(p Parser, inputs iter.Seq[Input], each func(Observation) error) (Profile, error) {
	if err := pr.Expect.check(); pr.Expect != "" && err != nil {
		return Profile{}, err
	}
	profile := Profile{Follows: map[Follows]int{}}
	departures := newDepartures(pr, p)
	byCause := causeCounts{alone: countsByCause{}, shared: countsByCause{}}
	compared := fieldSet{}
	err := eachTrial(inputs, []Parser{p}, func(t *trial) error {
		f := findingOf(t, pr.Expect)
		profile.Total++
		profile.Follows[f.Follows]++
		byCause.add(&f.Observation)
		compared.add(f.Answer, f.Answer) // the frames give every field, so each field of the answer is compared
		if err := departures.add(f); err != nil {
			return err
		}
		if f.Known {
			profile.Known++
		}
		if f.Undecided {
			profile.Undecided++
		}
		if each == nil {
			return nil
		}
		return each(f.Observation)
	})
	if err != nil {
		return Profile{}, err
	}
	profile.Compared = compared.list()
	departures.addGroupsTo(&profile)
	profile.Causes = byCause.profiles()
	return profile, nil
}

type countsByCause map[compare.CauseID]map[Follows]int

type causeCounts struct {
	alone  countsByCause // of inputs with one cause
	shared countsByCause // of inputs with several
}

func (c causeCounts) add(o *Observation) {
	if o.Answer.Skip {
		return
	}
	byCause := c.shared
	if len(o.Causes) == 1 {
		byCause = c.alone
	}
	for _, id := range o.Causes {
		if byCause[id] == nil {
			byCause[id] = map[Follows]int{}
		}
		byCause[id][o.Follows]++
	}
}

func (c causeCounts) profiles() []CauseProfile {
	list := []CauseProfile{}
	for _, cause := range compare.Catalogue() {
		p := CauseProfile{ID: cause.ID}
		p.Counts, p.Alone = c.alone[p.ID]
		if !p.Alone {
			p.Counts = c.shared[p.ID]
		}
		if p.Counts != nil {
			byCount := func(a, b Follows) int { return p.Counts[a] - p.Counts[b] }
			p.Follows = slices.MaxFunc(slices.Sorted(maps.Keys(p.Counts)), byCount)
			list = append(list, p)
		}
	}
	return list
}
