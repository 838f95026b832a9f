package read

import (
	"strconv"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/whatwg"
)

// An Entry is an input, or something else that the reader has to say at that place.
type Entry struct {
	Place Place

	Input    string
	Base     *compare.Base
	Encoding whatwg.Encoding // of the page, which governs the query
	// Noted is a note that only the reader can give, such as that a feed's id is compared as text.
	Noted compare.NoteID
	// Aside is why no parser will meet a document's link as it is written, or is empty.
	Aside        compare.NoteID
	IsInDocument bool
	// IsLiteral says that it has no placeholder, whatever it looks like, as a $ref has none.
	IsLiteral bool
	Truncated bool // Input is only the start of a line past every limit

	// At most one of these is set, and then the entry is no input.
	Problem string // why what stood here could not be read; it trips any gate
	Skipped string // what stood here instead of an input, in the singular: "comment"
	Note    string // how the file was read; of equal notes only the first is shown
	Failure string // why the file was not read to its end; the run ends with status 2
	// Misread says that the note is of a file that seems to be in another format.
	Misread bool
}

// IsInput reports whether there is something to compare.
func (e *Entry) IsInput() bool {
	return e.Problem == "" && e.Skipped == "" && e.Note == "" && e.Failure == ""
}

// Compare reads the input in both frames.
func (e *Entry) Compare() compare.Result { return compare.CompareEncoded(e.Input, e.Base, e.Encoding) }

// ForParser is the input as a parser under test gets it. It outlives the entry.
func (e *Entry) ForParser() regress.Input {
	return InputOf(strings.Clone(e.Input), e.Base, e.Place.String())
}

// InputOf has a parsed base as text. The base may be nil.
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
	var digits [20]byte // spares an allocation for each record
	switch {
	case p.Index > 0:
		return p.File + "#" + string(strconv.AppendInt(digits[:0], int64(p.Index), 10))
	case p.Line > 0:
		return p.File + ":" + string(strconv.AppendInt(digits[:0], int64(p.Line), 10))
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
