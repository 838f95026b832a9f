package explain

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

// A trace retells what the URL Standard's parser does with an input. It decides
// nothing: the cut says where each component is, and the reading gives the
// verdict, the host, and a query in a page's encoding.
type trace struct {
	result *compare.Result
	cut    whatwg.Layout
	base   whatwg.URL // the zero value for none

	steps []Step
	// url has what the steps have set so far.
	url compare.Components
	// segments is the path before the path state adds to it.
	segments []string
	// reached is the number of components that were read without a failure.
	reached compare.Component
}

func newTrace(r *compare.Result) *trace {
	t := &trace{result: r, base: r.Base.WHATWG().URL()}
	if r.Base != nil && !t.parseBase() {
		return t
	}
	t.strip()
	if !t.scheme() {
		return t
	}
	if !t.cut.HasAuthority {
		t.noAuthority()
	} else if !t.authority() {
		return t
	}
	t.path()
	t.query()
	t.fragment()
	t.reached = compare.Fragment + 1
	t.serialize()
	return t
}

func (t *trace) addForWhole(state, action string, text compare.Value) {
	t.steps = append(t.steps, Step{State: state, Action: action, Text: text})
}

func (t *trace) add(c compare.Component, state, action string, text compare.Value) {
	t.steps = append(t.steps, Step{State: state, Action: action, Text: text, Components: []compare.Component{c}})
}

// set adds a step that gives a component its value.
func (t *trace) set(c compare.Component, state, action, value string) {
	t.url[c] = present(value)
	t.add(c, state, action, t.url[c])
}

// update is set, unless the component has that value already.
func (t *trace) update(c compare.Component, state, value string) {
	if t.url[c] != present(value) {
		t.set(c, state, "the "+c.String()+" is now", value)
	}
}

// fail adds the last step of a rejected input.
func (t *trace) fail(c compare.Component, state string) {
	t.failBecause(c, state, t.result.Failure().Meaning())
}

// failBecause is fail, with a reason that says more than the validation error does.
func (t *trace) failBecause(c compare.Component, state, reason string) {
	t.add(c, state, fmt.Sprintf("failure: %s (%s)", reason, t.result.Failure()), absent)
	t.reached = c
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

// serialize writes what the steps have set, and so arrives at the href.
func (t *trace) serialize() {
	const state = "URL serializer"
	delimited := func(before string, c compare.Component, after string) string {
		if !t.url[c].Present {
			return ""
		}
		return before + t.url[c].Text + after
	}
	path := t.url[compare.Path].Text
	href := delimited("", compare.Scheme, ":")
	if t.url[compare.Host].Present {
		href += "//" + delimited("", compare.Userinfo, "@") + t.url[compare.Host].Text + delimited(":", compare.Port, "")
	} else if strings.HasPrefix(path, "//") {
		t.add(compare.Path, state, `write "/." before the path, whose "//" would start a host`, absent)
		href += "/."
	}
	href += path + delimited("?", compare.Query, "") + delimited("#", compare.Fragment, "")
	t.addForWhole(state, "join the components", present(href))
}

// isSlash reports whether c separates path segments in this URL.
func (t *trace) isSlash(c byte) bool { return c == '/' || t.cut.Special && c == '\\' }

func (t *trace) startsWithSlash(s string) bool { return s != "" && t.isSlash(s[0]) }

func (t *trace) isFile() bool { return t.cut.Scheme == "file" }

func (t *trace) hasOwnScheme() bool { return t.cut.AfterScheme > 0 }

func (t *trace) writtenPath() string { return t.cut.Text[t.cut.PathStart:t.cut.PathEnd] }
