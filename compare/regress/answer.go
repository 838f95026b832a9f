package regress

import (
	"slices"

	"github.com/urlrift/urlrift/compare"
)

// A Field is one thing that a parser can say about an input.
type Field string

// The fields. Components are as in [compare.Components]: no delimiters, and IP
// literals in their brackets.
const (
	Href          Field = "href"
	Scheme        Field = "scheme"
	Userinfo      Field = "userinfo"
	Host          Field = "host"
	Port          Field = "port"
	Path          Field = "path"
	Query         Field = "query"
	Fragment      Field = "fragment"
	RequestTarget Field = "request_target"
)

var (
	componentFields = [...]Field{Scheme, Userinfo, Host, Port, Path, Query, Fragment}
	allFields       = slices.Concat([]Field{Href}, componentFields[:], []Field{RequestTarget})
)

// Fields holds what a parser said. A field that is left out is not compared.
type Fields map[Field]compare.Value

// A Fault is a way of giving no answer.
type Fault string

// The faults.
const (
	Crash   Fault = "crash"
	Hang    Fault = "hang"
	Garbled Fault = "garbled"
	Refusal Fault = "refusal" // a frame does not parse an input that is past a limit
)

// An Answer is what a parser made of one input.
type Answer struct {
	Valid  bool
	Fields Fields
	// EmptyOrAbsent lists the fields in which the parser cannot tell the two
	// apart. There, either counts as the other.
	EmptyOrAbsent []Field
	// Error is the parser's message, or describes the fault. It is never compared.
	Error string
	Fault Fault // empty when there is an answer
	// Skip says that the parser has no way to take the input, as when it cannot
	// resolve a reference. Such an input is set aside.
	Skip bool
}

// answerOf turns a frame's reading into an answer. Where RFC 3986 rejects the
// input, the answer is not valid and has the components of the lenient split.
func answerOf(r compare.Reading) Answer {
	a := Answer{Valid: r.Valid, Fields: Fields{}}
	if r.Components[compare.Path].Present {
		for c, field := range componentFields {
			a.Fields[field] = r.Components[c]
		}
	}
	if r.Valid {
		a.Fields[Href] = r.Href
		a.Fields[RequestTarget] = r.RequestTarget
	}
	return a
}

func (f Fields) components() (c compare.Components) {
	for i, field := range componentFields {
		c[i] = f[field]
	}
	return c
}

// comparableFields returns the fields that both answers have. It leaves out one
// that is empty in one answer and absent in the other, as the query of "/a?" may
// be, if either parser cannot tell the two apart.
func comparableFields(a, b Answer) (ofA, ofB Fields) {
	ofA, ofB = Fields{}, Fields{}
	leftOut := false
	for _, field := range allFields {
		x, inA := a.Fields[field]
		y, inB := b.Fields[field]
		cannotTell := slices.Contains(a.EmptyOrAbsent, field) || slices.Contains(b.EmptyOrAbsent, field)
		switch {
		case !inA || !inB:
		case cannotTell && x != y && x.Text == y.Text:
			leftOut = true
		default:
			ofA[field], ofB[field] = replaceInvalidUTF8(x), replaceInvalidUTF8(y)
		}
	}
	// The delimiter of such a field also shows in the href and the request target.
	for _, whole := range []Field{Href, RequestTarget} {
		if leftOut && sameButForDelimiters(ofA[whole].Text, ofB[whole].Text) {
			delete(ofA, whole)
			delete(ofB, whole)
		}
	}
	return ofA, ofB
}

func sameButForDelimiters(a, b string) bool {
	x, y := compare.Split(a), compare.Split(b)
	return slices.EqualFunc(x[:], y[:], func(v, w compare.Value) bool { return v.Text == w.Text })
}
