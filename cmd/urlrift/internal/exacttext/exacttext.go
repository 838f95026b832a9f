// Package exacttext reads and writes text that JSON holds under two keys: "input", say, and
// "input_base64" for its exact bytes where they are not UTF-8.
package exacttext

import (
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
)

// Decode takes the values of key and of its "_base64" twin, nil where missing.
// The twin wins. The key is for messages.
func Decode(key string, plain, base64 json.RawMessage) (compare.Value, error) {
	var exact []byte
	if base64 != nil && json.Unmarshal(base64, &exact) != nil {
		return compare.Value{}, fmt.Errorf("%q is not base64", key+"_base64")
	}
	if exact != nil {
		return compare.Value{Text: string(exact), Present: true}, nil
	}
	var v compare.Value
	if plain != nil && json.Unmarshal(plain, &v) != nil {
		return compare.Value{}, fmt.Errorf("%q is not a string", key)
	}
	return v, nil
}

// UnlessUTF8 is the value of the "_base64" key: the bytes of a text that JSON cannot
// hold, and nil for any other.
func UnlessUTF8(text string) []byte {
	if utf8.ValidString(text) {
		return nil
	}
	return []byte(text)
}
