package explain

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

// A trace says why the URL Standard's parser makes what it does of an input. It parses
// nothing: the cut says what is written for each component, the reading what becomes of it,
// and for anything between them it asks the parser.
type trace struct {
	result *compare.Result
	cut    whatwg.Layout
	base   whatwg.URL // the zero value for none
	// url has the components, or those before the failure.
	url compare.Components
	// reached is the component at which the parser fails, or one past the last.
	reached compare.Component

	steps []Step
}

func newTrace(r *compare.Result) *trace {
	t := &trace{result: r, base: r.Base.WHATWG().URL()}
	if r.Base != nil && !t.parseBase() {
		return t
	}
	t.strip()
	t.read()
	for _, tell := range []struct {
		upTo  compare.Component
		steps func()
	}{
		{compare.Scheme, t.scheme}, {compare.Port, t.authority}, {compare.Path, t.path}, {compare.Query, t.query},
		{compare.Fragment, t.fragment},
	} {
		tell.steps()
		if t.reached <= tell.upTo {
			return t
		}
	}
	t.serialize()
	return t
}

// read sets url and reached. Of a rejected input it reads the start, which the parser accepts.
func (t *trace) read() {
	accepted := *t.result
	switch t.result.Failure() {
	case 0:
		t.reached = compare.Fragment + 1
	case whatwg.MissingSchemeNonRelativeURL:
		return
	case whatwg.PortInvalid, whatwg.PortOutOfRange:
		t.reached, accepted = compare.Port, compare.Compare(t.cut.Text[:t.cut.HostEnd]+"/", t.result.Base)
	default:
		t.reached, accepted = compare.Host, compare.Compare(t.cut.Text[:t.cut.HostStart]+"h", t.result.Base)
	}
	_, reading := accepted.Readings()
	t.url = reading.Components
}

func (t *trace) addForWhole(state, action string, text compare.Value) {
	t.steps = append(t.steps, Step{State: state, Action: action, Text: text})
}

func (t *trace) add(c compare.Component, state, action string, text compare.Value) {
	t.steps = append(t.steps, Step{State: state, Action: action, Text: text, Components: []compare.Component{c}})
}

// showFinalValue adds a step with a component's value, unless an earlier step has shown that value.
func (t *trace) showFinalValue(c compare.Component, state, shown string) {
	if t.url[c].Present && t.url[c].Text != shown {
		t.add(c, state, "the "+c.String()+" is now", t.url[c])
	}
}

// fail adds the last step of a rejected input.
func (t *trace) fail(state string) { t.failBecause(state, t.result.Failure().Meaning()) }

// failBecause is fail, with a reason that says more than the validation error does.
func (t *trace) failBecause(state, reason string) {
	t.add(t.reached, state, fmt.Sprintf("failure: %s (%s)", reason, t.result.Failure()), absent)
}

// parseBase reports whether the parser goes on to the input.
func (t *trace) parseBase() bool {
	const state = "API URL parser"
	if !t.base.Valid() {
		t.addUnicodeTablesNote(state)
		t.addForWhole(state,
			fmt.Sprintf("failure: the base is no URL (%s), so the input is not read", t.result.Failure()), absent)
		return false
	}
	if href := t.base.String(); href != t.result.Base.String() {
		t.addForWhole(state, "parse the base first, which makes it", present(href))
	}
	return true
}

// strip is what comes before the state machine. It makes the cut.
func (t *trace) strip() {
	input := t.result.Input
	if !utf8.ValidString(input) {
		input = utf8Decode(input)
		t.addForWhole("UTF-8 decode without BOM", "read bytes that are not UTF-8 as U+FFFD", present(input))
	}
	t.cut = whatwg.Cut(input, t.result.Base.WHATWG())
	trimmed := strings.TrimFunc(input, func(c rune) bool { return c <= ' ' })
	if trimmed != input {
		t.addForWhole("basic URL parser", "remove leading and trailing C0 controls and spaces", present(trimmed))
	}
	if t.cut.Text != trimmed {
		t.addForWhole("basic URL parser", "remove tabs and newlines", present(t.cut.Text))
	}
}

func utf8Decode(s string) string {
	decoded, _ := unicode.UTF8.NewDecoder().String(s) // it replaces, and never fails
	return decoded
}

func (t *trace) scheme() {
	kind := ", which is not special"
	if t.cut.Special {
		kind = ", which is special"
	}
	scheme := present(t.cut.Scheme)
	switch {
	case t.reached == compare.Scheme:
		t.fail("no scheme state")
	case !t.hasOwnScheme():
		t.add(compare.Scheme, t.relativeState(), "the input has no scheme, so take the base's"+kind, scheme)
	case strings.HasPrefix(t.cut.Text, t.cut.Scheme):
		t.add(compare.Scheme, "scheme state", "take the scheme"+kind, scheme)
	default:
		t.add(compare.Scheme, "scheme state", "lowercase the scheme"+kind, scheme)
	}
}

func (t *trace) serialize() {
	const state = "URL serializer"
	if !t.url[compare.Host].Present && strings.HasPrefix(t.url[compare.Path].Text, "//") {
		t.add(compare.Path, state, `write "/." before the path, whose "//" would start a host`, absent)
	}
	t.addForWhole(state, "join the components", present(t.result.WHATWG.String()))
}

// relativeState names the state that starts on a reference to the base.
func (t *trace) relativeState() string {
	switch {
	case t.base.HasOpaquePath():
		return "no scheme state"
	case t.isFile():
		return "file state"
	}
	return "relative state"
}

func (t *trace) isFile() bool { return t.cut.Scheme == "file" }

func (t *trace) hasOwnScheme() bool { return t.cut.AfterScheme > 0 }
