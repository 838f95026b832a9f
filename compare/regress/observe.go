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
	// Undecided says that the answer is not the expected one, but that the host has
	// a character which Unicode does not assign yet. It is no departure.
	Undecided bool `json:"undecided,omitempty"`

	// The remaining fields are set when the answer departs from [Prober.Expect] or, without that, from every
	// reading.
	Departure *Departure       `json:"departure,omitempty"`
	Severity  compare.Severity `json:"severity,omitempty"`
	// Expected is the answer of [Prober.Expect], if that is set.
	Expected *Answer `json:"expected,omitempty"`
	// Changes go from the expected or nearest reading to the answer.
	Changes []Change `json:"changes,omitempty"`
	// Known says that [Prober.Known] has accepted the departure.
	Known bool `json:"known,omitempty"`
	// Allowed says that [Prober.Allow] covers every departure of the answer. If it covers only some,
	// Severity and Minimal describe the others.
	Allowed bool `json:"allowed,omitempty"`
	// Minimal is the departure on the plainest input that was found, if it was shrunk.
	Minimal *Observation `json:"minimal,omitempty"`

	minimalInputs []*minimalInput
	// madeUpField is the first component that the parser has changed in an invalid input that it accepts.
	madeUpField Field
}

// MinimalInputs returns a minimal input for each departure that was found in the input. The first one decides the
// input's group. If the input was not shrunk, that is the minimal input of a similar input.
func (o Observation) MinimalInputs() (list []Observation) {
	for _, m := range o.minimalInputs {
		list = append(list, m.Observation)
	}
	return list
}

// titles has the title of each kind of departure that is about the whole answer, and not about one field.
var titles = map[DepartureKind]string{
	Rejected:               "rejects a valid input",
	Accepted:               "accepts an invalid input",
	Mixed:                  "mixes the readings",
	DepartureKind(Crash):   "crashes",
	DepartureKind(Hang):    "hangs",
	DepartureKind(Garbled): "gives a garbled answer",
}

// Title says how the answer departs, and is empty if it does not.
func (o Observation) Title() string {
	if o.Departure == nil {
		return ""
	}
	if i := slices.IndexFunc(o.Changes, func(c Change) bool { return c.Field == o.Departure.Field }); i >= 0 {
		return inComponent(o.Changes[i]).title()
	}
	if o.madeUpField != "" {
		return titles[Accepted] + ", and changes its " + string(o.madeUpField)
	}
	return titles[o.Departure.Kind]
}

// A Departure is a way of not following a reading.
type Departure struct {
	// ForeignHost is set when the parser names a host that no reading names.
	ForeignHost bool `json:"foreign_host"`
	// FramesAgree is set when the frames accept the input alike, or both reject it. It is never set for a
	// fault.
	FramesAgree bool          `json:"frames_agree"`
	Field       Field         `json:"field"` // empty when Kind is about the whole answer
	Kind        DepartureKind `json:"kind"`
}

// A DepartureKind is a kind of change. For a [Fault], the kind is the fault's name, such as "crash".
type DepartureKind string

// The kinds of change.
const (
	Rejected  DepartureKind = "rejected"  // the input is valid to the expected frame, or to both
	Accepted  DepartureKind = "accepted"  // the input is invalid to the expected frame, or to both
	Mixed     DepartureKind = "mixed"     // each field is that of some reading, but not all of one
	Dropped   DepartureKind = "dropped"   // the field is absent
	Added     DepartureKind = "added"     // the field is present
	Recased   DepartureKind = "recased"   // only letter case differs
	Reescaped DepartureKind = "reescaped" // only percent-encoding differs
	Changed   DepartureKind = "changed"
)

// findingOf holds the answer to the expected frame or, if that is empty, to any reading.
func findingOf(t *trial, expect Frame) *finding {
	f := &finding{
		Observation: Observation{
			Input: t.input, Outcome: t.result.Outcome, Causes: causesOf(t.result), Answer: t.answers[0],
		},
	}
	r := readingsOf(&t.result).comparableWith(f.Answer, t.input)
	f.Follows = r.followedBy(f.Answer)
	switch {
	case f.Follows == NotProbed || f.Follows == SkippedInput:
	case expect == "" && f.Follows == FollowsNone:
		f.departFromAll(r.accepting())
	case expect == "" || matches(r.of(expect), f.Answer):
	case isUndecided(expect, f.Answer, &t.result):
		f.Undecided = true
	default:
		f.departFrom(expect.answerTo(&t.result), r.accepting())
		if f.Departure.Kind == Accepted {
			f.rule = ruleBrokenBy(&t.result, expect)
		}
	}
	if f.Departure != nil && f.Departure.Kind == Accepted && f.Answer.Fields[Href] != Some(t.input.Text) {
		f.madeUpField = cmp.Or(t.input.madeUpFields(f.Answer)...)
	}
	f.frame = expect
	return f
}

// isUndecided reports whether an answer that differs from the frame's may be right under a later Unicode.
func isUndecided(frame Frame, a Answer, r *compare.Result) bool {
	needsNewerTables := func(n compare.Note) bool { return n.ID == compare.NoteUnicodeTables }
	return frame == WHATWG && a.Fault == "" && slices.ContainsFunc(r.Notes(), needsNewerTables)
}

// invalidBase stands in place of a grammar rule for any input that is rejected because of its base.
const invalidBase = "base"

// ruleBrokenBy names the first reason for which the frame rejects an input.
func ruleBrokenBy(r *compare.Result, frame Frame) string {
	if frame != RFC {
		if r.Base != nil && r.Base.WHATWG() == nil {
			return invalidBase
		}
		return r.Failure().String()
	}
	first := r.Record().RFC.Errors[0]
	if first.In == compare.InBase {
		return invalidBase
	}
	return string(first.Rule)
}

// readings are the answers that a parser can follow.
type readings struct{ rfc, whatwg, lenient Answer }

func readingsOf(r *compare.Result) readings {
	frames := frameAnswers(r)
	lenient := frames[RFC]
	lenient.Valid = true
	return readings{rfc: frames[RFC], whatwg: frames[WHATWG], lenient: lenient}
}

// comparableWith gives the lenient split an href if the answer has no components. The lenient split has no
// href otherwise, so an answer with nothing but an href would always match it.
func (r readings) comparableWith(a Answer, in Input) readings {
	isGiven := func(field Field) bool {
		_, ok := a.Fields[field]
		return ok
	}
	if !r.rfc.Valid && !slices.ContainsFunc(componentFields[:], isGiven) {
		r.lenient.Fields = Fields{Href: Some(in.resolved())}
	}
	return r
}

func (r readings) of(frame Frame) Answer {
	if frame == RFC {
		return r.rfc
	}
	return r.whatwg
}

// accepting lists the readings that have components.
func (r readings) accepting() []Answer {
	if r.whatwg.Valid {
		return []Answer{r.whatwg, r.lenient}
	}
	return []Answer{r.lenient}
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

// depart sets the fields that every departure has, and returns the departure. The readings are those that
// accept the input.
func (o *Observation) depart(readings []Answer) *Departure {
	host := HostOf(o.Answer)
	namesHost := func(reading Answer) bool { return sameHost(host, HostOf(reading)) }
	o.Severity = compare.SeverityVerdict
	o.Departure = &Departure{
		ForeignHost: host != "" && !slices.ContainsFunc(readings, namesHost),
		FramesAgree: !o.Outcome.Diverges() && o.Answer.Fault == "",
	}
	if !o.Answer.Valid {
		o.Departure.Kind = cmp.Or(DepartureKind(o.Answer.Fault), Rejected)
	}
	return o.Departure
}

// departFrom records how the answer differs from the expected one.
func (o *Observation) departFrom(expected Answer, readings []Answer) {
	d := o.depart(readings)
	o.Expected = &expected
	o.Changes = changes(expected, o.Answer)
	switch {
	case !o.Answer.Valid:
	case !expected.Valid:
		d.Kind = Accepted
	default:
		gravest := o.Changes[0]
		o.Severity = gravest.Severity
		d.Field, d.Kind = gravest.Field, kindOf(gravest)
	}
}

// departFromAll records how the answer differs from every one of the readings.
func (o *Observation) departFromAll(readings []Answer) {
	d := o.depart(readings)
	if !o.Answer.Valid {
		return
	}
	lists := make([][]Change, len(readings))
	for i, reading := range readings {
		lists[i] = changes(reading, o.Answer)
	}
	o.Changes = slices.MinFunc(lists, func(a, b []Change) int {
		return cmp.Or(cmp.Compare(a[0].Severity, b[0].Severity), cmp.Compare(len(a), len(b)))
	})
	if o.Outcome == compare.Neither {
		d.Kind = Accepted
		o.Severity = max(o.Severity, o.Changes[0].Severity)
		return
	}
	d.Kind, o.Severity = Mixed, o.Changes[0].Severity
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

func sameHost(a, b string) bool {
	severity := compare.SeverityBetween(compare.Components{compare.Host: Some(a)},
		compare.Components{compare.Host: Some(b)})
	return severity < compare.SeverityDestination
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
