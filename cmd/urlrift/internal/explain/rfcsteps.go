package explain

import (
	"fmt"
	"slices"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/rfc"
)

// componentOfSection has the sections of RFC 3986 whose steps are about one component.
var componentOfSection = map[string]compare.Component{
	"3.1":   compare.Scheme,
	"3.2.1": compare.Userinfo,
	"3.2.2": compare.Host,
	"3.2.3": compare.Port,
	"3.3":   compare.Path,
	"3.4":   compare.Query,
	"3.5":   compare.Fragment,
	"5.2.3": compare.Path,
	"5.2.4": compare.Path,
}

// rfcWorking also returns those of its steps that are violations.
func rfcWorking(r *compare.Result, rec *compare.Record) (sections []Section, broken []Step) {
	written := rfc.Split(r.Input)
	productions := fromRFC(written.ParseSteps())
	if !written.Valid() {
		broken = violations(rec, compare.InInput, r.Input)
		productions = slices.Concat(lenientSplit(r.Input), broken)
	}
	productions = slices.Concat(productions, whyAName(r.Input, rec.Causes),
		causeSteps(rec.Causes, rec.RFC.Errors, broken))
	sections = append(sections, newSection(RFCProductions, "RFC 3986: productions matched", "", productions))
	if r.Base != nil {
		inBase := violations(rec, compare.InBase, r.Base.String())
		broken = append(broken, inBase...)
		resolution := slices.Concat(inBase, whyNotTheBase(written), inherited(r.Input, &rec.RFC.Components),
			fromRFC(r.Base.RFC().ResolveSteps(written)))
		sections = append(sections, newSection(RFCResolution, "RFC 3986: resolution", "", resolution))
	}
	if r.RFC.Valid() {
		sections = append(sections,
			newSection(RFCNormalization, "RFC 3986: normalization", "nothing to change", normalization(r.RFC)))
	}
	return sections, broken
}

func lenientSplit(input string) []Step {
	steps := []Step{{Action: "the input breaks the grammar, so what follows is the lenient split"}}
	for i, value := range compare.Split(input) {
		if c := compare.Component(i); value.Present {
			steps = append(steps, stepAbout(c, c.String()+" of the lenient split", value))
		}
	}
	return clip(steps)
}

// inherited lists what the target has of the base as it stands, by section 5.2.2.
func inherited(input string, target *compare.Components) (steps []Step) {
	written := compare.Split(input)
	for i, value := range target {
		c := compare.Component(i)
		isWritten := written[c].Present
		switch c {
		case compare.Userinfo: // the authority is taken as a whole
			isWritten = written[compare.Host].Present
		case compare.Path:
			isWritten = written[c].Text != ""
		}
		if isWritten {
			break // all that follows is the reference's own
		}
		if value.Present {
			steps = append(steps, stepAbout(c, "take the base's "+c.String()+" (5.2.2)", value))
		}
	}
	return clip(steps)
}

// normalization gives each step the components that it changes.
func normalization(reference rfc.Reference) []Step {
	steps := fromRFC(reference.NormalizeSteps())
	before := compare.Split(reference.String())
	for i := range steps {
		after := compare.Split(steps[i].Text.Text)
		for c := range compare.Fragment + 1 {
			if before[c] != after[c] {
				steps[i].Components = append(steps[i].Components, c)
			}
		}
		before = after
	}
	return steps
}

func fromRFC(steps []rfc.Step) []Step {
	list := make([]Step, len(steps))
	for i, step := range steps {
		list[i] = Step{Action: fmt.Sprintf("%s (%s)", step.Action, step.Section), Text: present(step.Text)}
		if c, ok := componentOfSection[step.Section]; ok {
			list[i].Components = []compare.Component{c}
		}
	}
	return list
}
