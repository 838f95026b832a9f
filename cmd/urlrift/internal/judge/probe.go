package judge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/drift"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// An Observation is what a parser did with one input, as it may be shown.
type Observation struct {
	regress.Observation
	Marks
}

// A Profile is all that probe says. Its JSON form is that of --format json.
type Profile struct {
	Parser  parsers.Name  `json:"parser"`
	OwnName string        `json:"parser_name,omitempty"`
	Version string        `json:"parser_version"`
	Expect  regress.Frame `json:"expect,omitempty"`
	regress.Profile
	*run.Account

	Title string `json:"-"` // of the parser
}

// Probe is the judge of probe. It holds a parser to a frame or, if that is empty, to any reading.
func Probe(p *parsers.Parser, expect regress.Frame) run.Judge[Observation, *Profile] {
	return func(r *run.Run, stream run.Stream[Observation]) (*Profile, error) {
		causes := causesOfBugs{}
		isKnown := func(o regress.Observation) bool {
			j := ofObservation(o, nil)
			r.Weigh(&j)
			return j.Known
		}
		var compared []regress.Field // where the frame accepts too
		profile, err := regress.Prober{Expect: expect, Known: isKnown}.Probe(p.Parser, r.Inputs(), func(o regress.Observation) error {
			if o.Answer.Valid && (o.Expected == nil || o.Expected.Valid) {
				compared = parsers.Union(compared, parsers.FieldsOf(o.Answer))
			}
			marks := count(r, new(ofObservation(o, causes.of(o))))
			if stream.Append == nil {
				return nil
			}
			return stream.Put(Observation{r.Redactor.Observation(o), marks})
		})
		if err != nil {
			return nil, hideProgramOutput(r, err)
		}
		noteReach(r, p.Label, compared, parsers.FieldsOf(p.Plain))
		for _, g := range profile.Departures {
			for i := range g.Examples {
				g.Examples[i] = r.Redactor.Observation(g.Examples[i])
			}
		}
		return &Profile{p.Name, p.OwnName, p.Version, expect, profile, &r.Account, p.String()}, nil
	}
}

// causesOfBugs has the causes of the latest minimal input, for each sort of departure.
type causesOfBugs map[string][]compare.CauseID

// of returns the causes that account for a departure. An input's own may have nothing to
// do with the bug, so one that was not shrunk gets those of a like one that was.
func (known causesOfBugs) of(o regress.Observation) []compare.CauseID {
	if o.Departure == nil {
		return nil
	}
	sort := fmt.Sprint(*o.Departure, o.Severity, o.Causes)
	if o.Minimal != nil {
		known[sort] = o.Minimal.Causes
	}
	return known[sort]
}

func ofObservation(o regress.Observation, causes []compare.CauseID) run.Judgement {
	j := ofAnswer(o.Input, o.Answer, o.Changes)
	j.Outcome = o.Outcome
	switch {
	case o.Follows == regress.NotProbed:
		j.Gap = run.PastLimit
	case o.Undecided:
		j.Compared = func(regress.Field) bool { return false }
	}
	if len(j.Findings) == 0 {
		return j
	}
	f, minimal := &j.Findings[0], Minimal(o)
	f.Label = DepartureTitle(minimal)
	if len(minimal.Causes) > 0 && minimal.Answer.Fault == "" {
		f.Label = string(minimal.Causes[0])
	}
	f.Causes = causes
	return j
}

// Minimal is the plainest form that was found of a departure.
func Minimal(o regress.Observation) regress.Observation { return *cmp.Or(o.Minimal, &o) }

// departureTitles has the kinds of departure that concern no one field.
var departureTitles = map[regress.DepartureKind]string{
	regress.Rejected:                       "rejects a valid input",
	regress.Accepted:                       "accepts an invalid input",
	regress.Mixed:                          "mixes the readings",
	regress.DepartureKind(regress.Crash):   "crashes",
	regress.DepartureKind(regress.Hang):    "hangs",
	regress.DepartureKind(regress.Garbled): "gives a garbled answer",
}

// DepartureTitle says how an answer departs, in the words of check for a changed field.
func DepartureTitle(o regress.Observation) string {
	if title, ok := departureTitles[o.Departure.Kind]; ok {
		return title
	}
	i := slices.IndexFunc(o.Changes, func(c regress.Change) bool { return c.Field == o.Departure.Field })
	return fmt.Sprintf("%s %s", o.Departure.Field, drift.Verb(o.Changes[i]))
}
