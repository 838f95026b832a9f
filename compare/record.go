package compare

import (
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/rfc"
	"github.com/urlrift/urlrift/whatwg"
)

// A Record is everything about a [Result], worked out, as plain data. Its JSON
// form is the record that the commands print.
type Record struct {
	Input string // only its start when refused
	Base  Value
	// Encoding is that of the page, which governs the query. It is empty for UTF-8.
	Encoding whatwg.Encoding
	// Source and Location say where the input was found. The caller fills them in.
	Source   string
	Location Location

	Outcome  Outcome
	Severity Severity
	Reason   string // the limit, when refused; then nothing below is set

	RFC         RFCReading
	WHATWG      WHATWGReading
	Differences []Difference
	Causes      []Finding
	Portable    Value
	Notes       []Note
}

// A Location is a place in a file. Lines and columns count from 1, and are 0 where
// a format has none. A column counts code points. The zero value is no location.
type Location struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// A Reading is what both frames have to say about an input.
type Reading struct {
	Valid         bool
	Href          Value
	Components    Components
	RequestTarget Value
}

// An RFCReading has the components of the lenient split when it is not valid.
type RFCReading struct {
	Reading
	Kind       rfc.Kind // of the input as written; empty when that is not valid
	IsIRI      bool     // whether the input as written is an IRI reference (RFC 3987), as every URI reference is
	Normalized Value    // by sections 6.2.2 and 6.2.3
	Errors     []RFCError
}

// An RFCError is an [rfc.Violation], in the input or in the base.
type RFCError struct {
	In            Place
	Offset        int
	Rule          rfc.Rule
	Message, Hint string
}

// A WHATWGReading has no components when it is not valid.
type WHATWGReading struct {
	Reading
	Origin           Value
	ValidationErrors []whatwg.ValidationError
	// Failure made the parser fail on the input, or BaseFailure on the base.
	// Each is zero otherwise.
	Failure, BaseFailure whatwg.ValidationError
}

// A Place is the text that an offset counts into.
type Place string

// The places.
const (
	InInput Place = "input"
	InBase  Place = "base"
)

// refusedStart is how many bytes of a refused input or base a record keeps.
const refusedStart = 200

// Record works out all there is to say about r.
func (r Result) Record() (rec Record) {
	rec.Input, rec.Outcome, rec.Severity = r.Input, r.Outcome, r.Severity
	rec.Encoding = r.Encoding
	if r.Base != nil {
		rec.Base = value(r.Base.text, true)
	}
	if r.Outcome == Refused {
		rec.Input, rec.Base.Text, rec.Reason = firstBytes(rec.Input), firstBytes(rec.Base.Text), r.Reason()
		return rec
	}
	r.readRFC(&rec.RFC)
	r.readWHATWG(&rec.WHATWG)
	if r.Outcome.Diverges() {
		portable, ok := r.Portable()
		rec.Portable = value(portable.Text, ok)
		rec.Differences = r.Differences()
		rec.Causes = r.Causes()
	}
	rec.Notes = r.Notes()
	return rec
}

// Readings returns the two readings alone, which is cheaper than a [Record].
func (r Result) Readings() (byRFC, byWHATWG Reading) {
	if r.Outcome != Refused {
		byRFC.fromRFC(&r.RFC)
		byWHATWG.fromWHATWG(&r.WHATWG)
	}
	return byRFC, byWHATWG
}

func (out *Reading) fromRFC(ref *rfc.Reference) {
	out.Components = rfcComponents(ref)
	if ref.Valid() {
		out.Valid, out.Href, out.RequestTarget = true, value(ref.String(), true), value(ref.RequestTarget())
	}
}

func (out *Reading) fromWHATWG(u *whatwg.URL) {
	if u.Valid() {
		out.Components = whatwgComponents(u)
		out.Valid, out.Href, out.RequestTarget = true, value(u.String(), true), value(u.RequestTarget())
	}
}

// firstBytes copies the start of a refused text, up to the end of a character.
func firstBytes(s string) string {
	end := min(len(s), refusedStart)
	for back := 0; back < utf8.UTFMax && end < len(s) && !utf8.RuneStart(s[end]); back++ {
		end--
	}
	return strings.Clone(s[:end])
}

func (r *Result) readRFC(out *RFCReading) {
	out.fromRFC(&r.RFC)
	written := r.RFC
	if r.Base != nil {
		written = rfc.Split(r.Input)
	}
	if written.Valid() {
		out.Kind = written.Kind()
	}
	out.IsIRI = written.Valid() || isIRIReference(r.Input)
	if out.Valid {
		out.Normalized = value(r.RFC.Normalize().String(), true)
		return
	}
	add := func(in Place, violations []rfc.Violation) {
		for _, v := range violations {
			out.Errors = append(out.Errors, RFCError{in, v.Offset, v.Rule, v.Message(), v.Hint()})
		}
	}
	add(InInput, violationsOf(rfc.URIReference, r.Input))
	if r.Encoding != "" {
		r.correctQueryHints(out.Errors)
	}
	if r.Base != nil {
		add(InBase, r.Base.violations())
	}
}

// isIRIReference is for an input that is no URI reference.
func isIRIReference(input string) bool {
	if isASCII(input) {
		return false
	}
	_, err := rfc.IRIReference.Parse(input)
	return err == nil
}

func (r *Result) readWHATWG(out *WHATWGReading) {
	out.fromWHATWG(&r.WHATWG)
	switch {
	case out.Valid:
		origin, _ := r.WHATWG.Origin()
		out.Origin, out.ValidationErrors = value(origin, true), r.WHATWG.ValidationErrors()
	case r.Base != nil && r.Base.err != nil:
		out.BaseFailure = r.Failure()
	case failureOf(r.err) != nil:
		failure := failureOf(r.err)
		out.Failure, out.ValidationErrors = failure.Cause, failure.ValidationErrors()
	}
}
