package regress

import (
	stdcmp "cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/compare"
)

// A Change is one field in which two answers differ.
type Change struct {
	// Field is also "valid", "fault" or "skip" and, in a baseline of both frames,
	// "outcome", "severity" or a frame's field, as in "whatwg.host".
	Field    Field            `json:"field"`
	Old      compare.Value    `json:"old"`
	New      compare.Value    `json:"new"`
	Severity compare.Severity `json:"severity"`
	// Lost says that the parser no longer gives the field, or now skips the input.
	Lost bool `json:"lost,omitempty"`
}

const (
	validField Field = "valid"
	faultField Field = "fault"
	skipField  Field = "skip"
)

// A Drift is an input whose answer has changed.
type Drift struct {
	Input   Input    `json:"case"`
	Changes []Change `json:"changes"`         // gravest first
	Error   string   `json:"error,omitempty"` // of the new answer
}

// Severity is that of the gravest change, or none if there is no change.
func (d Drift) Severity() compare.Severity {
	if len(d.Changes) == 0 {
		return compare.SeverityNone
	}
	return d.Changes[0].Severity
}

// A changeReporter is a cmp.Reporter that collects the differences of two Fields.
type changeReporter struct {
	path    cmp.Path
	changes []Change
}

func (r *changeReporter) PushStep(step cmp.PathStep) { r.path = append(r.path, step) }
func (r *changeReporter) PopStep()                   { r.path = r.path[:len(r.path)-1] }

func (r *changeReporter) Report(result cmp.Result) {
	if step, ok := r.path.Last().(cmp.MapIndex); ok && !result.Equal() {
		before, after := step.Values()
		r.changes = append(r.changes, Change{
			Field: step.Key().Interface().(Field),
			Old:   before.Interface().(compare.Value), New: after.Interface().(compare.Value),
		})
	}
}

var wholeValues = cmp.Comparer(func(a, b compare.Value) bool { return a == b })

// diff lists the fields that differ. Both arguments must have the same keys.
func diff(before, after Fields) []Change {
	var r changeReporter
	cmp.Equal(before, after, wholeValues, cmp.Reporter(&r))
	return r.changes
}

// changes lists how after differs from before, gravest first. When the verdict
// has changed it lists only that, since the rest follows.
func changes(before, after Answer) []Change {
	fault := func(a Answer) compare.Value { return compare.Value{Text: string(a.Fault), Present: a.Fault != ""} }
	switch {
	case before.Skip || after.Skip:
		return nil
	case before.Fault != after.Fault:
		return []Change{{Field: faultField, Old: fault(before), New: fault(after), Severity: compare.SeverityVerdict}}
	case before.Valid != after.Valid:
		return []Change{
			{
				Field: validField, Old: Some(strconv.FormatBool(before.Valid)),
				New: Some(strconv.FormatBool(after.Valid)), Severity: compare.SeverityVerdict,
			},
		}
	}
	old, current := comparableFields(before, after)
	if maps.Equal(old, current) {
		return nil
	}
	list := diff(old, current)
	context := old.components()
	context[compare.Scheme] = stdcmp.Or(before.Fields[Scheme], after.Fields[Scheme]) // for its default port
	if _, isCompared := old[Host]; !isCompared {
		context[compare.Host] = stdcmp.Or(before.Fields[Host], after.Fields[Host]) // after a host, the path "" is "/"
	}
	for i := range list {
		list[i].Severity = severityOf(list[i], context, slices.Concat(before.EmptyOrAbsent, after.EmptyOrAbsent))
	}
	// The href and the request target repeat the components, and so come after them.
	slices.SortStableFunc(list, func(a, b Change) int {
		return slices.Index(fieldOrder, a.Field) - slices.Index(fieldOrder, b.Field)
	})
	return gravestFirst(list)
}

var fieldOrder = []Field{Host, Scheme, Port, Path, Userinfo, Query, Fragment, Href, RequestTarget}

func gravestFirst(list []Change) []Change {
	slices.SortStableFunc(list, func(a, b Change) int { return int(b.Severity) - int(a.Severity) })
	return list
}

// severityOf returns the severity that one change would have if nothing else in the answer had changed.
func severityOf(c Change, before compare.Components, emptyOrAbsent []Field) compare.Severity {
	after, gravest := before, compare.SeverityDestination
	switch c.Field {
	case Href:
		before, after = compare.Split(c.Old.Text), compare.Split(c.New.Text)
	case RequestTarget:
		before, after = compare.Split("//"+c.Old.Text), compare.Split("//"+c.New.Text)
		gravest = compare.SeverityPath // a target that lacks its first slash still names no host
	default:
		after[slices.Index(componentFields[:], c.Field)] = c.New
	}
	for i, field := range componentFields {
		if before[i].Text == after[i].Text && slices.Contains(emptyOrAbsent, field) {
			after[i] = before[i]
		}
	}
	severity := compare.SeverityBetween(withDefaultPort(before), withDefaultPort(after))
	return min(max(severity, compare.SeveritySpelling), gravest)
}

// otherDefaultPorts has default ports that the frames do not know. A parser may drop such a port, as Ruby
// does from "ldap://h:389/".
var otherDefaultPorts = map[string]string{"ldap": "389", "ldaps": "636"}

func withDefaultPort(c compare.Components) compare.Components {
	port, isKnown := otherDefaultPorts[strings.ToLower(c[compare.Scheme].Text)]
	if isKnown && c[compare.Port].Text == "" {
		c[compare.Port] = Some(port)
	}
	return c
}

// lostFields lists what a parser gave before and gives no longer, so that it cannot
// pass its own baseline by saying less. It also lists a fault on an input that the parser skipped before.
func lostFields(before, after Answer) (list []Change) {
	if before.Skip && after.Fault != "" {
		return changes(Answer{}, after)
	}
	if after.Skip && !before.Skip {
		return []Change{
			{Field: skipField, Old: Some("false"), New: Some("true"), Severity: compare.SeverityVerdict, Lost: true},
		}
	}
	for _, field := range fieldOrder {
		old, gave := before.Fields[field]
		_, gives := after.Fields[field]
		if gave && !gives && before.Valid && after.Valid {
			list = append(list, Change{Field: field, Old: old, Severity: compare.SeverityVerdict, Lost: true})
		}
	}
	return list
}

// title says what has become of the field, as in "host changed" or "newly rejected".
func (c Change) title() string {
	frame, field := c.Field.cutFrame()
	what := string(field) + " changed"
	switch {
	case field == validField && c.New.Text == "true":
		what = "newly accepted"
	case field == validField:
		what = "newly rejected"
	case field == skipField:
		what = "newly skipped"
	case field == faultField && c.New.Present:
		what = "a new " + c.New.Text
	case field == faultField:
		what = "no longer a " + c.Old.Text
	case c.Lost:
		what = string(field) + " no longer given"
	case c.Severity == compare.SeveritySpelling:
		what = string(field) + " respelled"
	case !c.New.Present:
		what = string(field) + " dropped"
	case !c.Old.Present:
		what = string(field) + " added"
	}
	if frame != "" {
		return string(frame) + ": " + what
	}
	return what
}

// RepeatsOthers is true of a change that follows from others, as that of an href does.
func (c Change) RepeatsOthers() bool {
	_, field := c.Field.cutFrame()
	return slices.Contains([]Field{Href, RequestTarget, "outcome", "severity"}, field)
}

// Title describes the gravest change that does not repeat others, as in "host changed". The drift must have
// a change.
func (d Drift) Title() string { return mainChange(d.Changes).title() }

func mainChange(list []Change) Change {
	i := slices.IndexFunc(list, func(c Change) bool { return !c.RepeatsOthers() })
	return list[max(i, 0)]
}

// cutFrame cuts a field of a baseline of both frames, such as "whatwg.host".
func (f Field) cutFrame() (Frame, Field) {
	frame, field, found := strings.Cut(string(f), ".")
	if !found {
		return "", f
	}
	return Frame(frame), Field(field)
}
