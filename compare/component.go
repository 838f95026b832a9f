package compare

import (
	"encoding/json"

	"github.com/urlrift/urlrift/rfc"
	"github.com/urlrift/urlrift/whatwg"
)

// A Component is one of the seven parts of a reading.
type Component uint8

// The components, in the order in which they are written.
const (
	Scheme Component = iota
	Userinfo
	Host
	Port
	Path
	Query
	Fragment
)

var componentNames = []string{"scheme", "userinfo", "host", "port", "path", "query", "fragment"}

func (c Component) String() string { return nameOf(c, "Component", componentNames) }

// MarshalText returns the component's name.
func (c Component) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a component's name.
func (c *Component) UnmarshalText(text []byte) error {
	return lookUp(c, "component", componentNames, text)
}

// A Value is text that can be absent, which is not the same as empty. The zero
// value is absent, and is null in JSON.
type Value struct {
	Text    string
	Present bool
}

func value(text string, present bool) Value { return Value{text, present} }

// MarshalJSON returns a string or null.
func (v Value) MarshalJSON() ([]byte, error) { return appendValue(nil, v), nil }

// UnmarshalJSON reads a string or null.
func (v *Value) UnmarshalJSON(data []byte) error {
	*v = Value{Present: string(data) != "null"}
	return json.Unmarshal(data, &v.Text)
}

// Components holds a reading's values, indexed by [Component]. Delimiters are
// left out, and IP literals keep their brackets.
type Components [Fragment + 1]Value

// Split returns the components of s as written: those of [rfc.Split].
func Split(s string) Components { return rfcComponents(new(rfc.Split(s))) }

func rfcComponents(r *rfc.Reference) Components {
	return Components{
		value(r.Scheme()), value(r.Userinfo()), value(r.Host()), value(r.Port()),
		value(r.Path(), true), value(r.Query()), value(r.Fragment()),
	}
}

func whatwgComponents(u *whatwg.URL) Components {
	return Components{
		value(u.Scheme()), value(u.Userinfo()), value(u.Host()), value(u.Port()),
		value(u.Path(), u.Valid()), value(u.Query()), value(u.Fragment()),
	}
}

// A Difference is a component that the two readings have otherwise.
type Difference struct {
	Component Component `json:"component"`
	RFC       Value     `json:"rfc"`
	WHATWG    Value     `json:"whatwg"`
}

// Differences sets WHATWG's reading against the RFC's, strict or lenient. It is
// empty when WHATWG fails.
func (r Result) Differences() []Difference {
	if r.isOnlyNonASCII {
		r.setDifferences()
	}
	var list []Difference
	byRFC, byWHATWG := rfcComponents(&r.RFC), whatwgComponents(&r.WHATWG)
	for c := range Fragment + 1 {
		if r.differing.has(c) {
			list = append(list, Difference{c, byRFC[c], byWHATWG[c]})
		}
	}
	return list
}

// A componentSet has a bit for each component.
type componentSet uint8

const (
	authoritySet = componentSet(1<<Userinfo | 1<<Host | 1<<Port)
	everySet     = componentSet(1<<(Fragment+1) - 1)
)

func (c Component) set() componentSet { return 1 << c }

func (set componentSet) has(c Component) bool { return set&c.set() != 0 }
