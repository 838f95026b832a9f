package whatwg

import (
	"encoding/json"
	"fmt"
	"strconv"
)

// MarshalText returns the href, which is empty for the zero URL.
func (u URL) MarshalText() ([]byte, error) { return []byte(u.href), nil }

// UnmarshalText parses text without a base, and has the errors of [Parse]. The
// empty text is the zero URL. An href does not hold the validation errors of the
// input that it came from, so u gets those of the href itself.
func (u *URL) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*u = URL{}
		return nil
	}
	parsed, err := Parse(string(text), nil)
	if err != nil {
		return err
	}
	*u = parsed
	return nil
}

// UnmarshalJSON reads a string as [URL.UnmarshalText] does. It leaves u alone
// for null, and for {}, which the first release wrote for any URL.
func (u *URL) UnmarshalJSON(data []byte) error {
	var object map[string]json.RawMessage
	if json.Unmarshal(data, &object) == nil && len(object) == 0 {
		return nil
	}
	var text string
	if err := json.Unmarshal(data, &text); err != nil {
		return err
	}
	return u.UnmarshalText([]byte(text))
}

// MarshalText returns [ValidationError.String].
func (e ValidationError) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads a name, or the number that the first release wrote.
func (e *ValidationError) UnmarshalText(text []byte) error {
	name := string(text)
	for known := range endOfValidationErrors {
		if known.String() == name {
			*e = known
			return nil
		}
	}
	number, err := strconv.ParseUint(name, 10, 8)
	if err != nil {
		return fmt.Errorf("whatwg: no validation error is named %q", name)
	}
	*e = ValidationError(number)
	return nil
}

// UnmarshalJSON reads a string as [ValidationError.UnmarshalText] does, or a
// number. It leaves e alone for null.
func (e *ValidationError) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*uint8)(e)) == nil {
		return nil
	}
	var text string
	if err := json.Unmarshal(data, &text); err != nil {
		return err
	}
	return e.UnmarshalText([]byte(text))
}
