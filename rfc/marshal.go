package rfc

import "encoding/json"

// MarshalText returns [Reference.String].
func (r Reference) MarshalText() ([]byte, error) { return []byte(r.text), nil }

// UnmarshalText reads what [Reference.MarshalText] wrote, a lenient split too,
// so it never fails. Afterwards [Reference.Valid] tells whether the text is a
// URI-reference, as the empty text is.
func (r *Reference) UnmarshalText(text []byte) error {
	s := string(text)
	*r = Reference{}
	if !r.uriReference(s) {
		*r = cut(s, schemeEnd(s))
	}
	return nil
}

// UnmarshalJSON reads a string as [Reference.UnmarshalText] does. It leaves r
// alone for null, and for {}, which the first release wrote for any Reference.
func (r *Reference) UnmarshalJSON(data []byte) error {
	var object map[string]json.RawMessage
	if json.Unmarshal(data, &object) == nil && len(object) == 0 {
		return nil
	}
	var text string
	if err := json.Unmarshal(data, &text); err != nil {
		return err
	}
	return r.UnmarshalText([]byte(text))
}
