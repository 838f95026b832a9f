package read

import (
	"encoding/json"
	"errors"

	"github.com/tidwall/gjson"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

// A recordDecoder reads an input from a JSON string, or from an object such as our own record.
type recordDecoder struct {
	columns   *jsonColumns
	maskPlace func(string) string // a crawler gives a URL as the file
	bases     baseCache
}

func (d *recordDecoder) decode(e *Entry, yield func(*Entry)) {
	if err := d.yieldLinks(*e, yield); err != nil {
		yieldDecoded(e, err, yield)
	}
}

func (d *recordDecoder) yieldLinks(e Entry, yield func(*Entry)) error {
	value, err := parseJSON(e.Input)
	var links []jsonLink
	var location compare.Location
	switch {
	case err != nil:
	case value.IsObject():
		links, location, err = d.readObject(&e, value)
	case value.Type == gjson.String, value.Type == gjson.Null:
		links = d.columns.under(value, "", "", jsonLink{})
	default:
		err = errors.New("neither a string nor an object")
	}
	if err != nil {
		return err
	}
	passed := 0
	for _, l := range links {
		if location.File != "" {
			e.Place = Place{Location: location}
		} else if start := l.start(); start > passed {
			e.Place, passed = placeAfter(e.Place, []byte(e.Input[passed:start])), start
		}
		l.yield(e, &d.bases, yield)
	}
	return nil
}

// readObject gives the entry the record's base and encoding. The location is zero unless it has one.
func (d *recordDecoder) readObject(
	e *Entry, value gjson.Result,
) (links []jsonLink, location compare.Location, err error) {
	object := membersOf(value)
	paths := d.columns.paths
	switch {
	case len(paths) == 0:
		paths = []string{inputKey(object)}
		links = d.columns.inObject(object, paths[0], d.columns.basePath, jsonLink{})
	case isTooDeep(value.Raw):
		return nil, location, errTooDeep
	default:
		links = d.columns.linksIn(value)
	}
	if len(links) == 0 {
		return nil, location, object.noStringAt(paths[0])
	}
	if d.columns.basePath == "" {
		base, err := object.stringAt("base")
		if err != nil {
			return nil, location, err
		}
		e.Base = d.bases.get(base.Value, e.Base)
	}
	if found, ok := locationOf(object); ok {
		location = found
		location.File = d.maskPlace(location.File)
	}
	// In other people's data, "encoding" is seldom that of the page with the link.
	if paths[0] == "input" || location.File != "" {
		e.Encoding, err = encodingOf(object)
	}
	return links, location, err
}

func inputKey(object jsonObject) string {
	input, err := object.get("input")
	if err != nil || input.Type != gjson.Null || object.has("input_base64") || input.Exists() && !object.has("url") {
		return "input"
	}
	return "url"
}

// locationOf ignores a "location" of another shape, such as a town or a redirect's target.
func locationOf(object jsonObject) (compare.Location, bool) {
	value, err := object.get("location")
	if err != nil || !value.IsObject() {
		return compare.Location{}, false
	}
	var location compare.Location
	err = json.Unmarshal([]byte(value.Raw), &location)
	return location, err == nil && location.File != "" && location.Line >= 0 && location.Column >= 0
}

func encodingOf(object jsonObject) (whatwg.Encoding, error) {
	label, err := object.stringAt("encoding")
	if err != nil || label.Text == "" {
		return "", err
	}
	encoding, err := whatwg.LookUpEncoding(label.Text)
	if err != nil { // the library's error quotes the label, which may be any text
		return "", errors.New(`the key "encoding" names an unknown encoding`)
	}
	return encoding, nil
}
