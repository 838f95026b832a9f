// Package exact keeps text whole in JSON, whose strings cannot hold bytes that are not UTF-8.
// Beside a key such as "input" there is then a second key, "input_base64", with the exact bytes.
package exact

import "unicode/utf8"

// Bytes returns the value of the "_base64" key for a text. It is nil if the text is UTF-8.
func Bytes(text string) []byte {
	if utf8.ValidString(text) {
		return nil
	}
	return []byte(text)
}

// Text returns the bytes of the "_base64" key if there are any, and otherwise the text of the plain key.
func Text(text string, bytes []byte) string {
	if bytes == nil {
		return text
	}
	return string(bytes)
}
