package read

import (
	"encoding/json"
	"errors"

	"github.com/tidwall/gjson"
)

var errNotHAR = errors.New(`not a HAR file: it has no "log" with "entries"`)

func readHAR(s *source) error {
	d := s.newJSONStream(1, maxHAREntry)
	hasEntries := false
	readEntries := func() error {
		hasEntries = true
		return d.inBrackets('[', func() error { return d.addElements(decodeHAREntry) })
	}
	err := d.underKey("log", func() error { return d.underKey("entries", readEntries) })
	if errors.Is(err, errNotHAR) || err == nil && !hasEntries {
		return errNotHAR
	}
	return d.finish(err)
}

func decodeHAREntry(e *Entry, yield func(*Entry)) {
	entry := membersOf(gjson.Parse(e.Input)) // the document has checked its syntax
	url, err := entry.stringAt("request.url")
	if err == nil && !url.Present {
		err = errors.New("the entry has no request.url")
	}
	if err == nil {
		takeString(e, url, yield)
	}
	yieldDecoded(e, err, yield)
}

// inBrackets reads an array or an object, and leaves what is inside it to readInside.
func (d *jsonStream) inBrackets(opening json.Delim, readInside func() error) error {
	token, err := d.token()
	if err != nil {
		return err
	}
	if token != opening {
		return errNotHAR
	}
	if err := readInside(); err != nil {
		return err
	}
	_, err = d.token()
	return err
}

// underKey reads an object, and leaves the value of one key to readValue.
func (d *jsonStream) underKey(key string, readValue func() error) error {
	return d.inBrackets('{', func() error {
		for d.tokens.More() {
			token, err := d.token()
			switch {
			case err != nil:
			case token == key:
				err = readValue()
			default:
				_, _, err = d.value()
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
