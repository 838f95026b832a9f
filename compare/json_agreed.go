package compare

import (
	"strings"

	"github.com/urlrift/urlrift/rfc"
)

// AppendAgreedJSON appends what [Record.AppendJSON] does for r's record, in a third of the time. The frames
// must agree on r, with no page's encoding, and the location must have a line. The source is file:line.
// AppendAgreedJSON serves the urlrift command, and may change in any release.
func (r *Result) AppendAgreedJSON(b []byte, at Location) []byte {
	// The input and the readings are copied as they are, since no character of a URI needs an escape.
	b = append(append(b, `{"input":"`...), r.Input...)
	kind := r.RFC.Kind()
	if r.Base == nil {
		b = append(b, `","base":null`...)
	} else {
		kind = rfc.Split(r.Input).Kind()
		b = appendString(append(b, `","base":`...), r.Base.text)
		b = appendExact(b, `,"base_base64":"`, r.Base.text)
	}
	b = at.appendWithSource(b)
	b = append(append(b, `,"outcome":"agree","severity":"none","rfc":{"valid":true,"kind":"`...), kind...)
	u := &r.WHATWG
	href := u.String()
	normalized := href
	// WHATWG has applied every normalization of a web URL, except for those of its escapes.
	requestTarget, isWebURL := u.RequestTarget()
	if !isWebURL || strings.Contains(href, "%") {
		normalized = r.RFC.Normalize().String()
	}
	b = append(append(b, `","iri":true,"href":"`...), href...)
	b = append(append(b, `","normalized":"`...), normalized...)
	b = append(b, '"')

	start := len(b)
	appendMember := func(key string, v Value) {
		if b = append(b, key...); v.Present {
			b = append(append(append(b, '"'), v.Text...), '"')
		} else {
			b = append(b, "null"...)
		}
	}
	appendMember(`,"scheme":`, value(u.Scheme()))
	appendMember(`,"userinfo":`, value(u.Userinfo()))
	appendMember(`,"host":`, value(u.Host()))
	appendMember(`,"port":`, value(u.Port()))
	appendMember(`,"path":`, value(u.Path(), true))
	appendMember(`,"query":`, value(u.Query()))
	appendMember(`,"fragment":`, value(u.Fragment()))
	appendMember(`,"request_target":`, value(requestTarget, isWebURL))
	end := len(b)

	origin, _ := u.Origin()
	b = append(append(b, `,"errors":[]},"whatwg":{"valid":true,"href":"`...), href...)
	b = appendString(append(b, `","origin":`...), origin) // that of a blob: URL is decoded
	b = append(b, b[start:end]...)
	b = appendList(append(b, `,"validation_errors":`...), u.ValidationErrors(), appendValidationError)
	return append(b, `,"failure":null},"differences":[],"causes":[],"portable":null}`...)
}

// appendWithSource appends the keys "source" and "location". It escapes the file's name only once, which
// saves a twentieth of a run's time.
func (l Location) appendWithSource(b []byte) []byte {
	b = append(b, `,"source":`...)
	start := len(b)
	b = appendString(b, l.File)
	closingQuote := len(b) - 1
	b = appendOrdinal(append(b[:closingQuote], ':'), l.Line)
	file, line := b[start:closingQuote], b[closingQuote+1:]
	b = append(append(b, `","location":{"file":`...), file...)
	b = append(append(b, `","line":`...), line...)
	return append(appendOrdinal(append(b, `,"column":`...), l.Column), '}')
}
