package judge

import (
	"cmp"
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// An Observation is what a parser did with one input, as it may be shown.
type Observation struct {
	regress.Observation
	Group string `json:"group,omitempty"` // the label of its group, if it is in one
	Marks
}

// A Profile is all that probe says. Its JSON form is that of --format json.
type Profile struct {
	Parser  parsers.Name  `json:"parser"`
	OwnName string        `json:"parser_name,omitempty"`
	Version string        `json:"parser_version"`
	Expect  regress.Frame `json:"expect,omitempty"`
	regress.Profile
	Departures []DepartureGroup `json:"departures"`
	*run.Account

	Title string              `json:"-"` // of the parser
	Allow []regress.Allowable `json:"-"`
}

// A DepartureGroup is a group as it may be shown.
type DepartureGroup struct {
	Label string `json:"label"` // no other group has it
	regress.DepartureGroup
}

// Probe is the judge of probe. It holds a parser to a frame or, if that is empty, to any reading.
func Probe(p *parsers.Parser, expect regress.Frame) run.Judge[Observation, *Profile] {
	return func(r *run.Run, stream run.Stream[Observation]) (*Profile, error) {
		isKnown := func(o regress.Observation) bool {
			j := ofObservation(o)
			r.Weigh(&j)
			return j.Known
		}
		prober := regress.Prober{Expect: expect, Known: isKnown, Allow: r.Gate.Allow}
		lines := observationLines{run: r, stream: stream}
		var compared []regress.Field // where the frame accepts too
		found, err := prober.Probe(p.Parser, r.Inputs(), func(o regress.Observation) error {
			if o.Answer.Valid && (o.Expected == nil || o.Expected.Valid) {
				compared = parsers.Union(compared, parsers.FieldsOf(o.Answer))
			}
			return lines.add(o, count(r, new(ofObservation(o))))
		})
		if err != nil {
			return nil, hideProgramOutput(r, err)
		}
		noteReach(r, p.Label, compared, parsers.FieldsOf(p.Plain))
		profile := &Profile{p.Name, p.OwnName, p.Version, expect, found, labelled(r, found.Departures), &r.Account, p.String(), r.Gate.Allow}
		return profile, lines.finish(profile)
	}
}

func labelled(r *run.Run, found []regress.DepartureGroup) []DepartureGroup {
	var choices [][]string
	for i := range found {
		g := &found[i]
		title := Minimal(g.Examples[0]).Title()
		g.Feature = shownFeature(g.Feature, r.Redactor)
		choices = append(choices, []string{title, withFeature(title, g.Feature)})
		for i := range g.Examples {
			g.Examples[i] = r.Redactor.Observation(g.Examples[i])
		}
	}
	groups := []DepartureGroup{}
	for i, label := range distinctLabels(choices) {
		groups = append(groups, DepartureGroup{label, found[i]})
	}
	return groups
}

func ofObservation(o regress.Observation) run.Judgement {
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
	f, minimal := &j.Findings[0], o.GroupedBy()
	f.Severity, f.Causes, f.Label = o.Severity, minimal.Causes, minimal.Title()
	f.FurtherSeverity = minimal.Severity
	for _, further := range o.Further() {
		f.FurtherSeverity, f.Causes = max(f.FurtherSeverity, further.Severity), slices.Concat(f.Causes, further.Causes)
	}
	f.Allowed, f.IsUnexplained = o.Allowed, true // the prober has shrunk it, and knows best
	if len(minimal.Causes) > 0 && minimal.Answer.Fault == "" {
		f.Label = string(minimal.Causes[0])
	}
	return j
}

// Minimal is the plainest form that was found of a departure.
func Minimal(o regress.Observation) regress.Observation { return *cmp.Or(o.Minimal, &o) }

// observationLines gives the observations to a stream. From the first that is in a group
// they wait, since the groups are known only at the end.
type observationLines struct {
	run     *run.Run
	stream  run.Stream[Observation]
	waiting *store.SpoolOf[waitingLine]
}

type waitingLine struct {
	Observation regress.Observation
	IsAccepted  bool
	IsInGroup   bool
	GroupedBy   regress.Input
}

func (l *observationLines) add(o regress.Observation, marks Marks) error {
	if l.stream.Append == nil {
		return nil
	}
	line := waitingLine{Observation: l.run.Redactor.Observation(o), IsAccepted: marks.Accepted != nil && *marks.Accepted}
	if o.Departure != nil && !o.Known && !o.Allowed {
		line.IsInGroup, line.GroupedBy = true, o.GroupedBy().Input
	}
	if l.waiting == nil && !line.IsInGroup {
		return l.stream.Put(Observation{Observation: line.Observation, Marks: marks})
	}
	if l.waiting == nil {
		l.waiting = store.NewSpoolOf[waitingLine](l.run.AtExit)
	}
	return l.waiting.Add(line)
}

func (l *observationLines) finish(p *Profile) error {
	if l.waiting == nil {
		return nil
	}
	return l.waiting.Each(func(line waitingLine) error {
		o := Observation{Observation: line.Observation, Marks: marksOf(l.run, line.IsAccepted)}
		if i, ok := p.GroupOf(line.GroupedBy); ok && line.IsInGroup {
			o.Group = p.Departures[i].Label
		}
		for part := &o.Observation; part != nil; part = part.Minimal {
			part.Causes = append([]compare.CauseID{}, part.Causes...) // a spool makes nil of an empty list
		}
		return l.stream.Put(o)
	})
}
