package read

import "github.com/urlrift/urlrift/compare"

// markInDocument says that an entry is a document's. It sets aside a link that no URL parser will
// meet as it is written.
func (e *Entry) markInDocument() {
	e.IsInDocument = true
	switch {
	case !e.IsInput():
	case compare.IsInlineContent(e.Input):
		e.Kind, e.Why = SetAside, string(compare.NoteInlineContent)
	case !e.IsLiteral && compare.HasPlaceholder(e.Input):
		e.Kind, e.Why = SetAside, string(compare.NoteTemplate)
	}
}
