package whatwg

import (
	"fmt"

	"golang.org/x/text/encoding/htmlindex"
)

// An Encoding is the lowercase name of an encoding of the Encoding Standard, such
// as "windows-1251". The zero value stands for UTF-8.
type Encoding string

// UTF8 is the encoding of every URL that is not on a page in another one.
const UTF8 Encoding = "utf-8"

// LookUpEncoding finds an encoding by any of its labels, such as "latin1".
func LookUpEncoding(label string) (Encoding, error) {
	known, err := htmlindex.Get(label)
	if err != nil {
		return "", fmt.Errorf("unknown encoding %q (try windows-1252, shift_jis or utf-16le)", label)
	}
	name, err := htmlindex.Name(known)
	return Encoding(name), err
}

// Output returns the encoding of the queries on a page that is in e. It is the
// Encoding Standard's "get an output encoding": [UTF8] for UTF-16 and for
// "replacement". Another label becomes its name, and an unknown one stays.
func (e Encoding) Output() Encoding {
	if e == "" || e == UTF8 {
		return UTF8
	}
	name, err := LookUpEncoding(string(e))
	switch {
	case err != nil:
		return e
	case name == "utf-16be", name == "utf-16le", name == "replacement":
		return UTF8
	}
	return name
}
