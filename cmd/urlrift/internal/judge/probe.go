package judge

import (
	"cmp"
	"iter"
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/compare/regress/known"
)

// An Observation is what a parser did with one input.
type Observation = Judged[regress.Observation]

// A Profile is the judge of probe, and its summary. Its JSON form is that of --format json.
type Profile struct {
	Parser  parsers.Name  `json:"parser"`
	OwnName string        `json:"parser_name,omitempty"`
	Version string        `json:"parser_version"`
	Expect  regress.Frame `json:"expect,omitempty"`
	regress.Profile
	Departures []DepartureGroup `json:"departures"`
	*run.Account

	Tested *parsers.Parser     `json:"-"`
	Allow  []regress.Allowable `json:"-"`

	accepted *known.List
	redactor redact.Redactor
	compared []regress.Field // the fields given for inputs that both the parser and the frame accept
}

// A DepartureGroup is a group of departures, with its label and with secrets masked.
type DepartureGroup struct {
	Label string `json:"label"` // no other group has it
	regress.DepartureGroup
}

// Probe returns the judge that holds a parser to a frame or, if that is empty, to any reading. It
// takes the known departures, since it must not shrink a new departure to a known one.
func Probe(
	p *parsers.Parser, expect regress.Frame, o run.Options, accepted *known.List,
) run.Judge[*Observation, *Profile] {
	return &Profile{
		Parser: p.Name, OwnName: p.OwnName, Version: p.Version, Expect: expect,
		Tested: p, Allow: o.Gate.Allow, accepted: accepted, redactor: o.Redactor,
	}
}

// Judge implements [run.Judge].
func (p *Profile) Judge(inputs iter.Seq[regress.Input], yield func(*Observation) error) (err error) {
	prober := regress.Prober{Expect: p.Expect, Allow: p.Allow}
	if p.accepted != nil {
		prober.Known = func(o regress.Observation) bool {
			return p.accepted.Accepts(ofObservation(o).Findings[0].Departure)
		}
	}
	p.Profile, err = prober.Probe(p.Tested.Parser, inputs, func(o regress.Observation) error {
		return yield(&Observation{Judgement: ofObservation(o), Value: o})
	})
	return maskError(err, p.redactor)
}

func ofObservation(o regress.Observation) run.Judgement {
	j := ofAnswer(regress.Drift{Input: o.Input, Changes: o.Changes}, o.Answer)
	switch {
	case o.Follows == regress.NotProbed:
		j.Gap = run.PastLimit
	case o.Undecided:
		j.Answer = regress.Answer{Skip: true}.Gives
	}
	if len(j.Findings) == 0 {
		return j
	}
	f := &j.Findings[0]
	f.Severity, f.Departure.Severity, f.Allowed = o.Severity, o.Severity, o.Allowed
	for i, minimal := range o.MinimalInputs() {
		f.OtherSeverity, f.Causes = max(f.OtherSeverity, minimal.Severity), slices.Concat(f.Causes, minimal.Causes)
		switch {
		case i > 0:
		case len(minimal.Causes) > 0 && minimal.Answer.Fault == "":
			f.Departure.Label = string(minimal.Causes[0])
		default:
			f.Departure.Label = minimal.Title()
		}
	}
	return j
}

// Add implements [run.Judge].
func (p *Profile) Add(result *Observation) error {
	o := result.Value
	if o.Answer.Valid && (o.Expected == nil || o.Expected.Valid) {
		p.compared = parsers.Union(p.compared, parsers.FieldsOf(o.Answer))
	}
	result.Value = maskObservation(p.redactor, o)
	return nil
}

// Summary implements [run.Judge].
func (p *Profile) Summary(a *run.Account) (*Profile, run.Coverage) {
	p.Account, p.Departures = a, []DepartureGroup{}
	titles := labels{}
	for _, g := range p.Profile.Departures {
		titles[g.Title]++
	}
	for _, g := range p.Profile.Departures {
		for i, example := range g.Examples {
			g.Examples[i] = maskObservation(p.redactor, example)
		}
		p.Departures = append(p.Departures, DepartureGroup{titles.of(g.Title, Minimal(g.Examples[0]).Input), g})
	}
	cannotShow := reasons{}
	cannotShow.addMissingFields(p.Tested.Label, p.compared, parsers.FieldsOf(p.Tested.Plain), a)
	return p, run.Coverage{CannotShow: cannotShow}
}

// Minimal returns the observation of the minimal input, or the observation itself if it was not shrunk.
func Minimal(o regress.Observation) regress.Observation { return *cmp.Or(o.Minimal, &o) }
