package regress

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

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
}

// MarshalJSON returns the answer as a [Program] gives it, and any "fault".
func (a Answer) MarshalJSON() ([]byte, error) {
	o := new(object)
	a.addTo(o)
	if a.Error != "" {
		o.text("error", Some(a.Error))
	}
	return o.close(), nil
}

// addTo adds the keys that a baseline stores: all but "error".
func (a Answer) addTo(o *object) {
	o.raw("valid", strconv.AppendBool(nil, a.Valid))
	if a.Fault != "" {
		o.text("fault", Some(string(a.Fault)))
	}
	for _, field := range allFields {
		if v, ok := a.Fields[field]; ok {
			o.text(string(field), v)
		}
	}
	if len(a.EmptyOrAbsent) > 0 {
		list, _ := json.Marshal(a.EmptyOrAbsent) // strings cannot fail
		o.raw("empty_or_absent", list)
	}
}

// UnmarshalJSON reads what [Answer.MarshalJSON] writes. Only "valid" is
// required, and a port may be a number.
func (a *Answer) UnmarshalJSON(data []byte) error {
	var keys map[string]json.RawMessage
	if json.Unmarshal(data, &keys) != nil {
		return errors.New("not a JSON object")
	}
	valid := string(keys["valid"])
	if valid != "true" && valid != "false" {
		return errors.New(`"valid" must be true or false`)
	}
	*a = Answer{Valid: valid == "true", Fields: Fields{}}
	if _, err := strconv.Atoi(string(keys["port"])); err == nil {
		keys["port"] = strconv.AppendQuote(nil, string(keys["port"]))
	}
	for _, field := range allFields {
		if raw, ok := keys[string(field)]; ok {
			var v compare.Value
			if v.UnmarshalJSON(raw) != nil {
				return fmt.Errorf("%q must be a string or null", field)
			}
			a.Fields[field] = v
		}
	}
	if raw, ok := keys["empty_or_absent"]; ok && json.Unmarshal(raw, &a.EmptyOrAbsent) != nil {
		return errors.New(`"empty_or_absent" must be a list of keys`)
	}
	if raw, ok := keys["fault"]; ok && json.Unmarshal(raw, &a.Fault) != nil {
		return errors.New(`"fault" must be a string`)
	}
	_ = json.Unmarshal(keys["error"], &a.Error) // a message of any other shape is only dropped
	return nil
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
