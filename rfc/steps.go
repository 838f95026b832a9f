package rfc

import "strings"

// A Step is one line of the working behind a parse, a resolution or a
// normalization. It is for people to read, and its wording may change.
type Step struct {
	Section string // of RFC 3986
	Action  string // the production matched, or what was done
	Text    string // what matched, or what is left afterwards
}

// maxSteps bounds a trace, each of whose steps holds a copy of the path.
const maxSteps = 32

// A trace collects steps. A nil one collects nothing.
type trace []Step

func (t *trace) hasRoom() bool { return t != nil && len(*t) < maxSteps }

func (t *trace) add(section, action, text string) {
	if t.hasRoom() {
		*t = append(*t, Step{section, action, text})
	}
}

// ParseSteps lists the productions that r matches, outermost first. It is
// empty when r is not valid.
func (r Reference) ParseSteps() []Step {
	if !r.valid {
		return nil
	}
	var steps trace
	addIfPresent := func(section, rule string, get func() (string, bool)) {
		if text, ok := get(); ok {
			steps.add(section, rule, text)
		}
	}
	switch r.Kind() {
	case KindAbsoluteURI:
		steps.add("4.3", "absolute-URI", r.text)
	case KindURI:
		steps.add("3", "URI", r.text)
	default:
		steps.add("4.2", "relative-ref", r.text)
	}
	addIfPresent("3.1", "scheme", r.Scheme)
	addIfPresent("3.2.1", "userinfo", r.Userinfo)
	addIfPresent("3.2.2", string(r.HostKind()), r.Host)
	addIfPresent("3.2.3", "port", r.Port)
	steps.add("3.3", r.pathRule(), r.Path())
	addIfPresent("3.4", "query", r.Query)
	addIfPresent("3.5", "fragment", r.Fragment)
	return steps
}

func (r Reference) pathRule() string {
	switch {
	case r.hostStart > 0:
		return "path-abempty"
	case r.Path() == "":
		return "path-empty"
	case strings.HasPrefix(r.Path(), "/"):
		return "path-absolute"
	case r.schemeEnd > 0:
		return "path-rootless"
	}
	return "path-noscheme"
}

// ResolveSteps lists what [Reference.Resolve] does: the merge, the removal of
// each dot segment (the first 32 steps), and last the target.
func (r Reference) ResolveSteps(ref Reference) []Step {
	var steps trace
	target := r.resolve(&ref, true, &steps)
	return append(steps, Step{"5.3", "recompose the target", target.text})
}

// NormalizeSteps lists the steps of [Reference.Normalize] that change r.
func (r Reference) NormalizeSteps() []Step {
	var steps trace
	r.normalize(normalizations[:], &steps)
	return steps
}
