package compare

import (
	"encoding/base64"
	"unicode/utf8"
)

// A JSON string cannot hold bytes that are not UTF-8. A key such as "input" then has a
// twin, "input_base64", whose value is a []byte to encoding/json.

// Twin returns the value of the "_base64" key for v: its bytes if they are not UTF-8,
// and otherwise nil.
func (v Value) Twin() []byte {
	if utf8.ValidString(v.Text) {
		return nil
	}
	return []byte(v.Text)
}

// OrTwin returns the text of the "_base64" key, which wins, or v if that is nil.
func (v Value) OrTwin(twin []byte) Value {
	if twin == nil {
		return v
	}
	return Value{Text: string(twin), Present: true}
}

func appendTwin(b []byte, key string, v Value) []byte {
	twin := v.Twin()
	if twin == nil {
		return b
	}
	b = base64.StdEncoding.AppendEncode(append(b, key...), twin)
	return append(b, '"')
}
