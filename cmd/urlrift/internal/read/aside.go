package read

import (
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/template"
	"github.com/urlrift/urlrift/compare"
)

// setAside marks the links of a document that no URL parser will meet as they are written.
func setAside(batch Batch) Batch {
	return Batch{Bytes: batch.Bytes, Each: func(yield func(*Entry)) {
		batch.Each(func(e *Entry) {
			e.IsInDocument = true
			switch {
			case !e.IsInput():
			case compare.IsInlineContent(e.Input):
				e.Kind, e.Why = SetAside, string(compare.NoteInlineContent)
			case !e.IsLiteral && template.Placeholders(e.Input) != nil:
				e.Kind, e.Why = SetAside, string(compare.NoteTemplate)
			}
			yield(e)
		})
	}}
}
