package parsers

import (
	"maps"
	"slices"

	"github.com/urlrift/urlrift/compare/regress"
)

// Valid is the field of an answer's verdict.
const Valid regress.Field = "valid"

var fieldOrder = []regress.Field{
	Valid, regress.Href, regress.Scheme, regress.Userinfo, regress.Host, regress.Port,
	regress.Path, regress.Query, regress.Fragment, regress.RequestTarget,
}

// Union lists the fields of both lists in their usual order. It is never nil.
func Union(a, b []regress.Field) []regress.Field {
	return slices.DeleteFunc(slices.Clone(fieldOrder), func(f regress.Field) bool {
		return !slices.Contains(a, f) && !slices.Contains(b, f)
	})
}

// FieldsOf lists the fields that an answer gives, with "valid". One that is skipped or
// is a fault gives none.
func FieldsOf(a regress.Answer) []regress.Field {
	if a.Skip || a.Fault != "" {
		return []regress.Field{}
	}
	return Union([]regress.Field{Valid}, slices.Collect(maps.Keys(a.Fields)))
}
