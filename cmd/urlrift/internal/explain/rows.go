package explain

import (
	"slices"

	"github.com/urlrift/urlrift/compare"
)

// A Row sets the two workings side by side for one component.
type Row struct {
	Component compare.Component `json:"component"`
	Workings  Relation          `json:"workings"`
}

// A Relation says whether the two workings part.
type Relation string

// The relations.
const (
	Same      Relation = "same"      // both come to one value, or both reject it
	Part      Relation = "part"      // they come to different values, or only one rejects it
	Unreached Relation = "unreached" // WHATWG failed before it came to the component
)

// rows sets what WHATWG's steps came to against RFC 3986's reading, strict or lenient.
func rows(rec *compare.Record, violations []Step, whatwg *trace) (list []Row) {
	for c := range compare.Fragment + 1 {
		rfcRejects := slices.ContainsFunc(violations, func(s Step) bool { return slices.Contains(s.Components, c) })
		whatwgRejects := c == whatwg.reached
		relation := Same
		switch {
		case c > whatwg.reached || rec.WHATWG.BaseFailure != 0:
			relation = Unreached
		case rfcRejects != whatwgRejects:
			relation = Part
		case !whatwgRejects && rec.RFC.Components[c] != whatwg.url[c]:
			relation = Part
		}
		list = append(list, Row{c, relation})
	}
	return list
}
