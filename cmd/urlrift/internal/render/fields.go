package render

import (
	"strings"

	"github.com/urlrift/urlrift/compare/regress"
)

// FieldList names fields as their JSON keys do.
func FieldList(fields []regress.Field) string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = string(field)
	}
	return strings.Join(names, " ")
}

// Compared says which fields a result rests on.
func Compared(fields []regress.Field) string {
	switch len(fields) {
	case 0:
		return "compared: nothing"
	case 1:
		return "compared: only " + FieldList(fields)
	}
	return "compared: " + FieldList(fields)
}

// ParserLabel is a parser's name, and its version if it has one.
func ParserLabel(name, version string) string {
	if version == "" {
		return name
	}
	return name + " (" + version + ")"
}
