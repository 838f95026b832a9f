package explain

import (
	"fmt"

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

func rfcSections(r *compare.Result, _ *compare.Record) []Section {
	written := rfc.Split(r.Input)
	sections := []Section{
		newSection(RFCProductions, "RFC 3986: productions matched", "none; the components are the lenient split", fromRFC(written.ParseSteps())),
	}
	if r.Base != nil {
		sections = append(sections, newSection(RFCResolution, "RFC 3986: resolution", "", fromRFC(r.Base.RFC().ResolveSteps(written))))
	}
	if r.RFC.Valid() {
		sections = append(sections, newSection(RFCNormalization, "RFC 3986: normalization", "nothing to change", fromRFC(r.RFC.NormalizeSteps())))
	}
	return sections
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
