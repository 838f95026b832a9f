package regress

import (
	"iter"
	"slices"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress/internal/shapes"
)

// BuiltinInputs yields the inputs with which urlrift probe looks for bugs: each
// delimiter in each component and spelling, each kind of reference against many
// bases, each cause's examples, and so on. There are fewer than 10,000, none
// twice, and they are the same within one release. Source names the family.
func BuiltinInputs() iter.Seq[Input] {
	return func(yield func(Input) bool) {
		seen := map[shapes.Input]bool{}
		for _, family := range slices.Concat(causeExamples(), shapes.Families(), []shapes.Family{mixed()}) {
			for _, in := range family.Inputs {
				if seen[in] {
					continue
				}
				seen[in] = true
				if !yield(inputOf(in, family.Name)) {
					return
				}
			}
		}
	}
}

func causeExamples() (families []shapes.Family) {
	for _, cause := range compare.Catalogue() {
		family := shapes.Family{Name: "example of " + string(cause.ID)}
		for _, e := range cause.Examples {
			family.Inputs = append(family.Inputs, shapes.Input{Text: e.Input, Base: e.Base})
		}
		families = append(families, family)
	}
	return families
}

// mixed has generated inputs, for the bugs that take several oddities at once.
func mixed() shapes.Family {
	const count = 400
	family := shapes.Family{Name: "mixed"}
	g := newGenerator(1)
	for range count {
		in := g.compose()
		family.Inputs = append(family.Inputs, shapes.Input{Text: in.Text, Base: in.Base.Text})
	}
	return family
}

func inputOf(in shapes.Input, source string) Input {
	return Input{Text: in.Text, Base: compare.Value{Text: in.Base, Present: in.Base != ""}, Source: source}
}
