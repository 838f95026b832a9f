package study

import (
	"slices"

	"github.com/urlrift/urlrift/compare/regress"
)

// ProbeInputs yields what probe uses when it is given no file: the study set, with
// its base and without, and [regress.BuiltinInputs].
func ProbeInputs(yield func(regress.Input) bool) {
	const source = "study set"
	var studySet []regress.Input
	for _, l := range lines {
		studySet = append(studySet,
			regress.Input{Text: l.input, Source: source},
			regress.Input{Text: l.input, Base: regress.Some(Base), Source: source})
	}
	inputs := slices.Clone(studySet)
	for in := range regress.BuiltinInputs() {
		if !slices.Contains(studySet, regress.Input{Text: in.Text, Base: in.Base, Source: source}) {
			inputs = append(inputs, in)
		}
	}
	slices.Values(inputs)(yield)
}
