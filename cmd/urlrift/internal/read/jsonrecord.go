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
	column    string
	maskPlace func(string) string // a crawler gives a URL as the file
	lastBase  *compare.Base       // neighbours mostly share one
}

func (d *recordDecoder) decode(e *Entry, yield func(*Entry)) {
	yieldDecoded(e, d.fill(e, yield), yield)
}

func (d *recordDecoder) fill(e *Entry, yield func(*Entry)) error {
	value, err := parseJSON(e.Input)
	switch {
	case err != nil:
		return err
	case value.IsObject():
		return d.fillFromObject(e, membersOf(value), yield)
	case value.Type != gjson.String:
		return errors.New("neither a string nor an object")
	}
	input, err := decodeString(value)
	if err == nil {
		takeString(e, input, yield)
	}
	return err
}

func (d *recordDecoder) fillFromObject(e *Entry, object jsonObject, yield func(*Entry)) error {
	path := d.inputPath(object)
	input, err := object.stringAt(path)
	if err != nil {
		return err
	}
	if !input.Present {
		return object.noStringAt(path)
	}
	base, err := object.stringAt("base")
	if err != nil {
		return err
	}
	location, hasLocation := locationOf(object)
	// In other people's data, "encoding" is seldom that of the page with the link.
	if path == "input" || hasLocation {
		e.Encoding, err = encodingOf(object)
		if err != nil {
			return err
		}
	}

	takeString(e, input, yield)
	if hasLocation {
		location.File = d.maskPlace(location.File)
		e.Place = Place{Location: location}
	}
	if base.Present {
		if d.lastBase == nil || d.lastBase.String() != base.Text {
			d.lastBase = compare.NewBase(base.Text)
		}
		e.Base = d.lastBase
	}
	return nil
}

func (d *recordDecoder) inputPath(object jsonObject) string {
	if d.column != "" {
		return d.column
	}
	input, err := object.get("input")
	if err != nil || input.Type != gjson.Null || object.has("input_base64") {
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
	return whatwg.LookUpEncoding(label.Text)
}
