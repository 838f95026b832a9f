package compare

import "github.com/urlrift/urlrift/rfc"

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
	b = appendString(append(b, `,"source":`...), at.File)
	b[len(b)-1] = ':' // in place of the closing quote
	b = at.appendJSON(append(appendOrdinal(b, at.Line), `","location":`...))
	b = append(append(b, `,"outcome":"agree","severity":"none","rfc":{"valid":true,"kind":"`...), kind...)
	b = append(append(b, `","iri":true,"href":"`...), r.RFC.String()...)
	b = append(append(b, `","normalized":"`...), r.RFC.Normalize().String()...)
	b = append(b, '"')

	start := len(b)
	appendMember := func(key string, v Value) {
		if b = append(b, key...); v.Present {
			b = append(append(append(b, '"'), v.Text...), '"')
		} else {
			b = append(b, "null"...)
		}
	}
	u := &r.WHATWG
	appendMember(`,"scheme":`, value(u.Scheme()))
	appendMember(`,"userinfo":`, value(u.Userinfo()))
	appendMember(`,"host":`, value(u.Host()))
	appendMember(`,"port":`, value(u.Port()))
	appendMember(`,"path":`, value(u.Path(), true))
	appendMember(`,"query":`, value(u.Query()))
	appendMember(`,"fragment":`, value(u.Fragment()))
	appendMember(`,"request_target":`, value(u.RequestTarget()))
	end := len(b)

	origin, _ := u.Origin()
	b = append(append(b, `,"errors":[]},"whatwg":{"valid":true,"href":"`...), u.String()...)
	b = appendString(append(b, `","origin":`...), origin) // that of a blob: URL is decoded
	b = append(b, b[start:end]...)
	b = appendList(append(b, `,"validation_errors":`...), u.ValidationErrors(), appendValidationError)
	return append(b, `,"failure":null},"differences":[],"causes":[],"portable":null}`...)
}
