package judge

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/rfc"
	"github.com/urlrift/urlrift/whatwg"
)

// A Violation is where an input first fails to be what --require asks for.
type Violation struct {
	Requirement run.Requirement
	Offset      int
	Rule        string // of the ABNF, or WHATWG's validation error
	Message     string
}

// Note returns the violation as a note, since every output can show a record's notes.
func (v *Violation) Note() compare.Note {
	message := fmt.Sprintf("Not a valid %s: byte %d, rule %s: %s.", v.Requirement, v.Offset, v.Rule, v.Message)
	return compare.Note{ID: compare.NoteID(v.Requirement.FindingID()), Message: message}
}

func (v *Violation) finding(input string) run.Finding {
	_, size := utf8.DecodeRuneInString(input[v.Offset:])
	return run.Finding{
		Finding: compare.Finding{
			ID: v.Requirement.FindingID(), In: compare.InInput, Start: v.Offset, End: v.Offset + size,
		},
	}
}

var productions = map[run.Requirement]rfc.Production{
	run.URI: rfc.URI, run.URIReference: rfc.URIReference, run.IRI: rfc.IRI, run.IRIReference: rfc.IRIReference,
}

// violationOf returns where an input first fails the requirement. It returns nil if the input meets it, or
// is past a limit.
func violationOf(required run.Requirement, c *compare.Result) *Violation {
	switch {
	case required == "" || c.Outcome == compare.Refused:
		return nil
	case required == run.URL:
		return firstValidationError(c)
	}
	_, err := productions[required].Parse(c.Input)
	syntax, ok := errors.AsType[*rfc.SyntaxError](err)
	if !ok {
		return nil
	}
	first := syntax.Violations[0]
	return &Violation{required, first.Offset, string(first.Rule), first.Message()}
}

func firstValidationError(c *compare.Result) *Violation {
	met := c.WHATWG.ValidationErrors()
	if !c.WHATWG.Valid() {
		met = []whatwg.ValidationError{c.Failure()}
	}
	var first *Violation
	for i, character := range c.Input {
		if character == utf8.RuneError && !strings.HasPrefix(c.Input[i:], "\ufffd") {
			first = &Violation{run.URL, i, whatwg.InvalidURLUnit.String(), "a byte that is not UTF-8"}
			break
		}
	}
	for _, e := range met {
		if offset := offsetOf(e, c); first == nil || offset < first.Offset {
			first = &Violation{run.URL, offset, e.String(), e.Meaning()}
		}
	}
	return first
}

// offsetOf returns the offset of the character that a validation error is about, or else of its component.
// The URL Standard itself gives a validation error no offset.
func offsetOf(e whatwg.ValidationError, c *compare.Result) int {
	_, pieces := c.Cuts()
	startOf := func(component compare.Component) int {
		if i := slices.IndexFunc(pieces, func(p compare.Piece) bool { return p.Component == component }); i >= 0 {
			return pieces[i].Start
		}
		return 0
	}
	switch e {
	case whatwg.InvalidURLUnit:
		return firstInvalidUnit(c, pieces)
	case whatwg.InvalidReverseSolidus:
		return max(strings.IndexByte(c.Input, '\\'), 0)
	case whatwg.SpecialSchemeMissingFollowingSolidus:
		return strings.IndexByte(c.Input, ':') + 1
	case whatwg.InvalidCredentials:
		return startOf(compare.Userinfo)
	case whatwg.PortInvalid, whatwg.PortOutOfRange:
		return startOf(compare.Port)
	case whatwg.MissingSchemeNonRelativeURL, whatwg.FileInvalidWindowsDriveLetter:
		return 0
	default:
		return startOf(compare.Host)
	}
}

func firstInvalidUnit(c *compare.Result, pieces []compare.Piece) int {
	input := c.Input
	isSpecial := whatwg.Cut(input, c.Base.WHATWG()).Special
	for i, character := range input {
		at := slices.IndexFunc(pieces, func(p compare.Piece) bool { return p.Start <= i && i < p.End })
		switch {
		case character <= ' ':
			return i
		// A delimiter is valid, and userinfo has a validation error of its own.
		case at < 0 || pieces[at].Component == compare.Userinfo:
		case pieces[at].Component == compare.Host && (isSpecial || input[pieces[at].Start] == '['):
		case character == '\\' && pieces[at].Component == compare.Path && isSpecial:
		case !isURLUnit(input[i:], character):
			return i
		}
	}
	return 0
}

// isURLUnit reports whether c, the first character of text, is a URL unit. It finds out by parsing the
// character in a fragment.
func isURLUnit(text string, c rune) bool {
	unit := string(c)
	if c == '%' {
		unit = text[:min(len(text), len("%00"))]
	}
	u, _ := whatwg.Parse("http://h/#"+unit, nil) // no fragment is rejected
	return len(u.ValidationErrors()) == 0
}
