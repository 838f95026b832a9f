package read

import (
	"cmp"
	"encoding/json"
	"errors"
)

var errNotHAR = errors.New(`not a HAR file: it has no "log" with "entries"`)

func readHAR(s *source) error {
	d := s.newJSONDocument(maxHAREntry)
	found := false
	readEntries := func() error {
		if token, err := d.Token(); err != nil || token != json.Delim('[') {
			return cmp.Or(err, errNotHAR)
		}
		found = true
		err := d.eachElement(func(raw json.RawMessage, e Entry) {
			var entry struct {
				Request struct {
					URL json.RawMessage `json:"url"`
				} `json:"request"`
			}
			if json.Unmarshal(raw, &entry) != nil || len(entry.Request.URL) == 0 || entry.Request.URL[0] != '"' {
				e.Problem = "the entry has no request.url"
			} else {
				new(valueDecoder).decode(entry.Request.URL, &e)
			}
			s.add(e)
		})
		if err == nil {
			_, err = d.Token()
		}
		return err
	}
	err := d.inObject("log", func() error { return d.inObject("entries", readEntries) })
	if errors.Is(err, errNotHAR) || err == nil && !found {
		return errNotHAR
	}
	return d.finish(err, 0)
}

// inObject reads an object, and leaves the value of one key to read.
func (d *jsonDocument) inObject(key string, read func() error) error {
	token, err := d.Token()
	if err == nil && token != json.Delim('{') {
		return errNotHAR
	}
	for err == nil && d.More() {
		token, err = d.Token()
		if token == key {
			err = read()
		} else if err == nil {
			_, err = d.value()
		}
	}
	if err == nil {
		_, err = d.Token()
	}
	return err
}
