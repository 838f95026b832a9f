package redact

import (
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

// Record is the record of a result that was found at source, with every field masked.
// It has no portable spelling if that would have to be masked.
func (r Redactor) Record(result *compare.Result, source string) compare.Record {
	rec := result.Record()
	if r.Level == Nothing {
		return rec
	}
	plain := Input{Text: rec.Input, Base: rec.Base, Source: source}
	masked := r.Input(plain)
	switch {
	case result.Outcome == compare.Refused && (r.Level == Secrets || mayHaveAt(result)):
		masked = r.Start(plain) // the record has only the start of the input
	case result.Outcome == compare.Refused:
	case masked == plain && r.Level == Credentials:
		return rec
	default:
		r.Level.maskReadings(&rec, plain, masked)
	}
	masked = r.Printable(masked)
	rec.Input, rec.Base = masked.Text, masked.Base
	return rec
}

// mayHaveAt reports whether an input or its base has an "@", or is so long that a reader may have cut one off.
func mayHaveAt(result *compare.Result) bool {
	return strings.Contains(result.Input+result.Base.String(), "@") || len(result.Input) > whatwg.MaxOpaquePathLength
}

func (l Level) maskReadings(rec *compare.Record, plain, masked Input) {
	var byRFC, byWHATWG misplaced
	l.findMisplaced(plain, masked, &byRFC, &byWHATWG)
	l.maskReading(&rec.RFC.Reading, byRFC)
	l.maskReading(&rec.WHATWG.Reading, byWHATWG)
	rec.RFC.Normalized.Text = l.maskWhole(rec.RFC.Normalized.Text, byRFC)
	rec.WHATWG.Origin.Text = l.maskWhole(rec.WHATWG.Origin.Text, byWHATWG)
	if masked.Text != plain.Text || l.maskWhole(rec.Portable.Text, byWHATWG) != rec.Portable.Text {
		rec.Portable = compare.Value{}
	}
	for i, d := range rec.Differences {
		rec.Differences[i].RFC = rec.RFC.Components[d.Component]
		rec.Differences[i].WHATWG = rec.WHATWG.Components[d.Component]
	}
	for i := range rec.RFC.Errors {
		if e := &rec.RFC.Errors[i]; e.In == compare.InBase {
			maskError(e, plain.Base.Text, masked.Base.Text)
		} else {
			maskError(e, plain.Text, masked.Text)
		}
	}
}

// misplaced marks the components in which a frame has put part of a secret without
// seeing it as one, as it does with the port and path of "//u:1/2@h". Resolution and
// escaping move text within a component, so each of these is masked whole.
type misplaced [compare.Fragment + 1]bool

func (l Level) findMisplaced(plain, masked Input, byRFC, byWHATWG *misplaced) {
	find := func(in Input, masked string) {
		if in.Text == masked {
			return
		}
		rfcCut, whatwgCut := in.Compare().Cuts()
		l.mark(byRFC, rfcCut, in.Text, masked)
		l.mark(byWHATWG, whatwgCut, in.Text, masked)
	}
	find(plain, masked.Text)
	find(Input{Text: plain.Base.Text}, masked.Base.Text)
}

// mark marks each component that, masked by itself, would show a byte that the masked input hides.
func (l Level) mark(m *misplaced, cut []compare.Piece, text, masked string) {
	for _, p := range cut {
		alone := l.component(p.Component, text[p.Start:p.End])
		for i := range len(alone) {
			if masked[p.Start+i] == '*' && alone[i] != '*' {
				m[p.Component] = true
			}
		}
	}
}

// maskWhole masks a text that is made of several components.
func (l Level) maskWhole(s string, m misplaced) string {
	if m == (misplaced{}) {
		return l.Text(s)
	}
	return stars(s)
}

func (l Level) maskComponent(c compare.Component, s string, m misplaced) string {
	if m[c] {
		return stars(s)
	}
	return l.component(c, s)
}

func (l Level) maskReading(r *compare.Reading, m misplaced) {
	for c := range compare.Fragment + 1 {
		r.Components[c].Text = l.maskComponent(c, r.Components[c].Text, m)
	}
	r.Href.Text = l.maskWhole(r.Href.Text, m)
	r.RequestTarget.Text = l.maskWhole(r.RequestTarget.Text, m)
}

// maskError drops the hint for a text with anything masked, since a hint may quote it.
func maskError(e *compare.RFCError, text, masked string) {
	if masked == text {
		return
	}
	e.Hint = ""
	if e.Offset < len(masked) && masked[e.Offset] == '*' {
		e.Message = MaskedCharacter
	}
}

// MaskedCharacter takes the place of a message that would quote a masked character.
const MaskedCharacter = "a masked character is not allowed here"
