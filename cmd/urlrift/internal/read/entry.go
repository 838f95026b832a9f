package read

import (
	"strconv"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/html"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/template"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/whatwg"
)

// An Entry is an input, or something else that the reader has to say at that place.
type Entry struct {
	Place Place
	// Kind says what became of the entry, and Why gives the reason.
	Kind Kind
	Why  string

	Input        string
	Base         *compare.Base
	Encoding     whatwg.Encoding // of the page, which governs the query
	IsInDocument bool
	IsInMarkdown bool
	// IsLiteral says that the input has no placeholder, whatever it looks like. A "$ref" has none, nor has a
	// sitemap's link.
	IsLiteral bool
	Truncated bool // Input is only the start of a line that is past every limit
}

// A Kind is what became of an entry.
type Kind uint8

// The kinds, each with what the entry's Why holds.
const (
	// Judged is an input. Why may be the id of a note that only the reader can give, such as "identifier".
	Judged Kind = iota
	// SetAside is a document's link that no parser will meet as it is written. Why is a note's id, such as "template".
	SetAside
	// Unreadable stands where an input could not be read, and trips any gate. Why is the error.
	Unreadable
	// Skipped is something other than an input. Why names it in the singular, as in "comment".
	Skipped
	// Note says how a file was read. Of several equal notes only the first is shown.
	Note
	// Misread is a Note on a file that seems to be in another format.
	Misread
	// Failed stands where a file could not be read further, and ends the run with status 2. Why is the error.
	Failed
)

// IsInput reports whether the entry has an input, which may be set aside.
func (e *Entry) IsInput() bool { return e.Kind == Judged || e.Kind == SetAside }

// entryOf returns the entry for a link, or for a place where the link could not be read.
func entryOf(l html.Link, place Place, base *compare.Base) Entry {
	if l.Problem != "" {
		return Entry{Place: place, Kind: Unreadable, Why: l.Problem}
	}
	return Entry{Place: place, Input: template.Reveal(l.Text), Base: base}
}

// Compare reads the input in both frames.
func (e *Entry) Compare() compare.Result { return compare.CompareEncoded(e.Input, e.Base, e.Encoding) }

// ForParser is the input as a parser under test gets it. It outlives the entry.
func (e *Entry) ForParser() regress.Input {
	return InputOf(strings.Clone(e.Input), e.Base, e.Place.String())
}

// InputOf returns an input whose base is the text of a parsed base, or is absent for nil.
func InputOf(text string, base *compare.Base, source string) regress.Input {
	return regress.Input{Text: text, Base: compare.Value{Text: base.String(), Present: base != nil}, Source: source}
}

// A Place is where an entry stands.
type Place struct {
	compare.Location
	// Index counts the entries of a JSON document from 1, and is 0 elsewhere.
	Index int
}

// String is the record's source: "file:line", "file#index", or only the file.
func (p Place) String() string {
	switch {
	case p.Index > 0:
		return p.File + "#" + strconv.Itoa(p.Index)
	case p.Line > 0:
		return p.File + ":" + strconv.Itoa(p.Line)
	}
	return p.File
}

// Label puts the place, if there is one, before a message about it.
func (p Place) Label(message string) string {
	if p.File == "" {
		return message
	}
	return p.String() + ": " + message
}

// A Batch yields entries in order. Cutting lines and parsing pages is left to it,
// so that it can be done on any goroutine. An entry is valid until the next one.
type Batch struct {
	Each  func(yield func(*Entry))
	Bytes int // about how much memory it holds
}
