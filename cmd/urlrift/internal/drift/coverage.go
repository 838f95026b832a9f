package drift

import (
	"slices"

	"github.com/urlrift/urlrift/compare/regress"
)

// Coverage is what has been compared, over all the parts of a baseline.
type Coverage struct {
	Total, Skipped int
	compared       []regress.Field
}

// Add takes a part and the same part as it is now.
func (c *Coverage) Add(old, current *regress.Baseline) {
	fields, skipped := old.ComparedWith(current)
	c.Total += old.Len()
	c.Skipped += skipped
	for _, field := range fields {
		if !slices.Contains(c.compared, field) {
			c.compared = append(c.compared, field)
		}
	}
}

// Compared lists the fields in their usual order.
func (c *Coverage) Compared() []regress.Field {
	all := []regress.Field{
		valid, regress.Href, regress.Scheme, regress.Userinfo, regress.Host, regress.Port,
		regress.Path, regress.Query, regress.Fragment, regress.RequestTarget,
	}
	return slices.DeleteFunc(all, func(field regress.Field) bool { return !slices.Contains(c.compared, field) })
}
