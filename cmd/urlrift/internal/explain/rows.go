package explain

import "github.com/urlrift/urlrift/compare"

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
	Unreached Relation = "unreached" // a frame failed before it came to the component
)

func rows(rec *compare.Record) (list []Row) {
	for c := range compare.Fragment + 1 {
		list = append(list, Row{c, Same})
	}
	for _, d := range rec.Differences {
		list[d.Component].Workings = Part
	}
	return list
}
