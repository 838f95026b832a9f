package compare

import (
	"encoding/base64"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare/internal/exact"
	"github.com/urlrift/urlrift/whatwg"
)

// The record is written by hand because reports print hundreds of millions of
// them, and reflection would take several times as long as all the parsing.

// MarshalJSON returns what [Record.AppendJSON] appends.
func (rec Record) MarshalJSON() ([]byte, error) { return rec.AppendJSON(nil), nil }

// AppendJSON appends the record as one JSON object, without a line end. Control
// and format characters are escaped, so the text is safe on a terminal.
func (rec *Record) AppendJSON(b []byte) []byte {
	if size := len(rec.Input) + len(rec.Base.Text); size > 64<<10 {
		// Growing step by step would leave several times the record behind.
		b = slices.Grow(b, 20*size+3*len(rec.WHATWG.Href.Text))
	}
	b = appendString(append(b, `{"input":`...), rec.Input)
	b = appendExact(b, `,"input_base64":"`, rec.Input)
	b = appendValue(append(b, `,"base":`...), rec.Base)
	b = appendExact(b, `,"base_base64":"`, rec.Base.Text)
	if rec.Encoding != "" {
		b = appendString(append(b, `,"encoding":`...), string(rec.Encoding))
	}
	b = appendOrNull(append(b, `,"source":`...), rec.Source)
	b = rec.Location.appendJSON(append(b, `,"location":`...))
	b = append(append(b, `,"outcome":"`...), rec.Outcome.String()...)
	b = append(append(b, `","severity":"`...), rec.Severity.String()...)
	if rec.Outcome == Refused {
		b = appendString(append(b, `","reason":`...), rec.Reason)
		b = append(b, `,"rfc":null,"whatwg":null`...)
	} else {
		b = rec.appendReadings(append(b, '"'))
	}
	b = appendList(append(b, `,"differences":`...), rec.Differences, appendDifference)
	b = appendList(append(b, `,"causes":`...), rec.Causes, appendFinding)
	b = appendValue(append(b, `,"portable":`...), rec.Portable)
	if len(rec.Notes) > 0 {
		b = appendList(append(b, `,"notes":`...), rec.Notes, appendNote)
	}
	return append(b, '}')
}

// appendExact adds a "_base64" key if JSON cannot hold the text as it is.
func appendExact(b []byte, key, text string) []byte {
	bytes := exact.Bytes(text)
	if bytes == nil {
		return b
	}
	b = base64.StdEncoding.AppendEncode(append(b, key...), bytes)
	return append(b, '"')
}

// MarshalJSON writes null for no location, and for a line or column of 0.
func (l Location) MarshalJSON() ([]byte, error) { return l.appendJSON(nil), nil }

func (l Location) appendJSON(b []byte) []byte {
	if l == (Location{}) {
		return append(b, "null"...)
	}
	b = appendString(append(b, `{"file":`...), l.File)
	b = appendOrdinal(append(b, `,"line":`...), l.Line)
	return append(appendOrdinal(append(b, `,"column":`...), l.Column), '}')
}

func appendOrdinal(b []byte, n int) []byte {
	if n == 0 {
		return append(b, "null"...)
	}
	return strconv.AppendInt(b, int64(n), 10)
}

func (rec *Record) appendReadings(b []byte) []byte {
	byRFC, byWHATWG := &rec.RFC, &rec.WHATWG
	b = strconv.AppendBool(append(b, `,"rfc":{"valid":`...), byRFC.Valid)
	b = appendOrNull(append(b, `,"kind":`...), string(byRFC.Kind))
	b = strconv.AppendBool(append(b, `,"iri":`...), byRFC.IsIRI)
	b = appendValue(append(b, `,"href":`...), byRFC.Href)
	b = appendValue(append(b, `,"normalized":`...), byRFC.Normalized)
	b = byRFC.appendComponents(b)
	b = appendList(append(b, `,"errors":`...), byRFC.Errors, appendRFCError)

	b = strconv.AppendBool(append(b, `},"whatwg":{"valid":`...), byWHATWG.Valid)
	b = appendValue(append(b, `,"href":`...), byWHATWG.Href)
	b = appendValue(append(b, `,"origin":`...), byWHATWG.Origin)
	b = byWHATWG.appendComponents(b)
	b = appendList(append(b, `,"validation_errors":`...), byWHATWG.ValidationErrors, appendValidationError)
	b = appendValidationError(append(b, `,"failure":`...), byWHATWG.Failure)
	if byWHATWG.BaseFailure != 0 {
		b = appendValidationError(append(b, `,"base_failure":`...), byWHATWG.BaseFailure)
	}
	return append(b, '}')
}

func (r *Reading) appendComponents(b []byte) []byte {
	b = appendValue(append(b, `,"scheme":`...), r.Components[Scheme])
	b = appendValue(append(b, `,"userinfo":`...), r.Components[Userinfo])
	b = appendValue(append(b, `,"host":`...), r.Components[Host])
	b = appendValue(append(b, `,"port":`...), r.Components[Port])
	b = appendValue(append(b, `,"path":`...), r.Components[Path])
	b = appendValue(append(b, `,"query":`...), r.Components[Query])
	b = appendValue(append(b, `,"fragment":`...), r.Components[Fragment])
	return appendValue(append(b, `,"request_target":`...), r.RequestTarget)
}

func appendRFCError(b []byte, e RFCError) []byte {
	b = appendString(append(b, `{"in":`...), string(e.In))
	b = strconv.AppendInt(append(b, `,"offset":`...), int64(e.Offset), 10)
	b = appendString(append(b, `,"rule":`...), string(e.Rule))
	b = appendString(append(b, `,"message":`...), e.Message)
	return append(appendOrNull(append(b, `,"hint":`...), e.Hint), '}')
}

func appendValidationError(b []byte, e whatwg.ValidationError) []byte {
	return appendOrNull(b, e.String())
}

func appendDifference(b []byte, d Difference) []byte {
	b = appendString(append(b, `{"component":`...), d.Component.String())
	b = appendValue(append(b, `,"rfc":`...), d.RFC)
	return append(appendValue(append(b, `,"whatwg":`...), d.WHATWG), '}')
}

func appendFinding(b []byte, f Finding) []byte {
	b = appendString(append(b, `{"id":`...), string(f.ID))
	b = appendString(append(b, `,"component":`...), f.Component.String())
	b = appendString(append(b, `,"in":`...), string(f.In))
	b = strconv.AppendInt(append(b, `,"start":`...), int64(f.Start), 10)
	b = strconv.AppendInt(append(b, `,"end":`...), int64(f.End), 10)
	return append(appendString(append(b, `,"severity":`...), f.Severity.String()), '}')
}

func appendNote(b []byte, n Note) []byte {
	b = appendString(append(b, `{"id":`...), string(n.ID))
	return append(appendString(append(b, `,"message":`...), n.Message), '}')
}

func appendList[T any](b []byte, list []T, appendItem func([]byte, T) []byte) []byte {
	b = append(b, '[')
	for i, item := range list {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendItem(b, item)
	}
	return append(b, ']')
}

func appendOrNull(b []byte, s string) []byte { return appendValue(b, value(s, s != "")) }

func appendValue(b []byte, v Value) []byte {
	if !v.Present {
		return append(b, "null"...)
	}
	return appendString(b, v.Text)
}

// mayNeedEscape reports whether s has a byte that cannot simply be copied into a JSON string.
func mayNeedEscape(s string) bool {
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			return true
		}
	}
	return false
}

func appendString(b []byte, s string) []byte {
	b = append(b, '"')
	if !mayNeedEscape(s) {
		return append(append(b, s...), '"')
	}
	for _, c := range s {
		switch {
		case c == '"' || c == '\\':
			b = append(b, '\\', byte(c))
		case c == '\t':
			b = append(b, `\t`...)
		case c == '\n':
			b = append(b, `\n`...)
		case unicode.IsPrint(c):
			b = utf8.AppendRune(b, c)
		default:
			for _, unit := range utf16.AppendRune(make([]uint16, 0, 2), c) {
				b = append(b, '\\', 'u', upperHex[unit>>12], upperHex[unit>>8&15], upperHex[unit>>4&15],
					upperHex[unit&15])
			}
		}
	}
	return append(b, '"')
}
