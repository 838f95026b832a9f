package regress

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

// Follows says which reading a parser's answer matches.
type Follows string

// The readings that an answer can match. To reject what a frame rejects is to
// follow it.
const (
	FollowsBoth    Follows = "both"
	FollowsRFC     Follows = "rfc"
	FollowsWHATWG  Follows = "whatwg"
	FollowsLenient Follows = "lenient"
	FollowsNone    Follows = "none"
	// NotProbed is for an input past a limit, of which there is no reading.
	NotProbed Follows = "refused"
	// SkippedInput is for an input that the parser has no way to take.
	SkippedInput Follows = "skipped"
)

// An Observation is what a parser did with one input.
type Observation struct {
	Input   Input             `json:"case"`
	Outcome compare.Outcome   `json:"outcome"` // of the frames
	Causes  []compare.CauseID `json:"causes"`
	Follows Follows           `json:"follows"`
	Answer  Answer            `json:"answer"`

	// The rest is set when it follows none.
	Departure *Departure `json:"departure,omitempty"`
	// Changes go from the nearest reading to the answer.
	Changes []Change `json:"changes,omitempty"`
	// Minimal is the same departure on an input that cannot be cut down further.
	Minimal *Observation `json:"minimal,omitempty"`
}

// A Departure is a way of following no reading.
type Departure struct {
	// ForeignHost is set when the parser names a host that no reading names.
	ForeignHost bool `json:"foreign_host"`
	// FramesAgree is set when they accept the input alike, or both reject it.
	// It is never set for a fault.
	FramesAgree bool          `json:"frames_agree"`
	Field       Field         `json:"field"` // empty when Kind is about the whole answer
	Kind        DepartureKind `json:"kind"`
}

// A DepartureKind is a kind of change. A [Fault] is one too, under its name.
type DepartureKind string

// The kinds of change.
const (
	Rejected  DepartureKind = "rejected"  // though both frames accept
	Accepted  DepartureKind = "accepted"  // though both reject, and not as the lenient split
	Mixed     DepartureKind = "mixed"     // each field is that of some reading, but not all of one
	Dropped   DepartureKind = "dropped"   // the field is absent
	Added     DepartureKind = "added"     // the field is present
	Recased   DepartureKind = "recased"   // only letter case differs
	Reescaped DepartureKind = "reescaped" // only percent-encoding differs
	Changed   DepartureKind = "changed"
)

// observe asks p about one input.
func observe(p Parser, in Input) (Observation, error) {
	t := newTrial(in, p)
	if !t.isRefused() {
		a, err := ask(p, t.input)
		if err != nil {
			return Observation{}, err
		}
		t.answers = []Answer{a}
	}
	return observationOf(&t), nil
}

func observationOf(t *trial) Observation {
	o := Observation{Input: t.input, Outcome: t.result.Outcome, Causes: t.causes(), Answer: t.answers[0]}
	r := readingsOf(&t.result)
	o.Follows = r.followedBy(o.Answer)
	switch {
	case o.Follows != FollowsNone:
	case r.whatwg.Valid:
		o.setDeparture([]Answer{r.whatwg, r.lenient})
	default:
		o.setDeparture([]Answer{r.lenient})
	}
	return o
}

// readings are the answers that a parser can follow.
type readings struct{ rfc, whatwg, lenient Answer }

func readingsOf(r *compare.Result) readings {
	frames := frameAnswers(r)
	lenient := frames[RFC]
	lenient.Valid = true
	return readings{rfc: frames[RFC], whatwg: frames[WHATWG], lenient: lenient}
}

func (r readings) followedBy(a Answer) Follows {
	byRFC, byWHATWG := matches(r.rfc, a), matches(r.whatwg, a)
	switch {
	case r.rfc.Fault == Refusal:
		return NotProbed
	case a.Skip:
		return SkippedInput
	case byRFC && byWHATWG:
		return FollowsBoth
	case byRFC:
		return FollowsRFC
	case byWHATWG:
		return FollowsWHATWG
	case matches(r.lenient, a):
		return FollowsLenient
	}
	return FollowsNone
}

func matches(reading, a Answer) bool {
	return a.Fault == "" && reading.Valid == a.Valid && maps.Equal(comparableFields(reading, a))
}

// setDeparture records how the answer differs from every one of the readings.
func (o *Observation) setDeparture(readings []Answer) {
	d := &Departure{FramesAgree: !o.Outcome.Diverges(), Kind: Mixed}
	o.Departure = d
	if !o.Answer.Valid {
		d.Kind = Rejected
		if o.Answer.Fault != "" {
			*d = Departure{Kind: DepartureKind(o.Answer.Fault)}
		}
		return
	}
	lists := make([][]Change, len(readings))
	for i, reading := range readings {
		lists[i] = changes(reading, o.Answer)
	}
	o.Changes = slices.MinFunc(lists, func(a, b []Change) int {
		return cmp.Or(cmp.Compare(a[0].Severity, b[0].Severity), cmp.Compare(len(a), len(b)))
	})
	host := hostOf(o.Answer)
	namesHost := func(reading Answer) bool { return sameHost(host, hostOf(reading)) }
	d.ForeignHost = host.Text != "" && !slices.ContainsFunc(readings, namesHost)
	if o.Outcome == compare.Neither {
		d.Kind = Accepted
		return
	}
	// An answer that mixes the readings' components has an href that no reading has.
	// So the href and the request target count only if no component differs.
	componentsAgree := !slices.ContainsFunc(o.Changes, isOfComponent)
	for _, c := range o.Changes {
		inSomeReading := slices.ContainsFunc(lists, func(list []Change) bool {
			return !slices.ContainsFunc(list, func(other Change) bool { return other.Field == c.Field })
		})
		if !inSomeReading && (componentsAgree || isOfComponent(c)) {
			d.Field, d.Kind = c.Field, kindOf(c)
			return
		}
	}
}

func isOfComponent(c Change) bool { return slices.Contains(componentFields[:], c.Field) }

func sameHost(a, b compare.Value) bool {
	severity := compare.SeverityBetween(compare.Components{compare.Host: a}, compare.Components{compare.Host: b})
	return severity < compare.SeverityDestination
}

func hostOf(a Answer) compare.Value {
	if host, ok := a.Fields[Host]; ok {
		return replaceInvalidUTF8(host)
	}
	return compare.Split(a.Fields[Href].Text)[compare.Host]
}

func kindOf(c Change) DepartureKind {
	switch {
	case !c.New.Present:
		return Dropped
	case !c.Old.Present:
		return Added
	case strings.EqualFold(c.Old.Text, c.New.Text):
		return Recased
	case c.Severity < compare.SeverityPath && whatwg.PercentDecode(c.Old.Text) == whatwg.PercentDecode(c.New.Text):
		return Reescaped
	}
	return Changed
}
