package study

import (
	"fmt"
	"iter"
	"slices"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

const generatedInputs = 3000

// ProbeInputs is what probe uses when it is given no file: the study set, with
// its base and without, the catalogue's examples, and generated inputs.
func ProbeInputs() iter.Seq[regress.Input] {
	var inputs []regress.Input
	add := func(e compare.Example, source string) {
		inputs = append(inputs, regress.Input{Text: e.Input, Base: compare.Value{Text: e.Base, Present: e.Base != ""}, Source: source})
	}
	for _, l := range lines {
		add(compare.Example{Input: l.input}, "study set")
		add(compare.Example{Input: l.input, Base: Base}, "study set")
	}
	for _, cause := range compare.Catalogue() {
		for _, e := range cause.Examples {
			add(e, "example of "+string(cause.ID))
		}
	}
	n := 0
	for in := range regress.Generate(1) {
		n++
		in.Source = fmt.Sprintf("generated#%d", n)
		inputs = append(inputs, in)
		if n == generatedInputs {
			break
		}
	}
	return slices.Values(inputs)
}
