package regress

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/urlrift/urlrift/compare"
)

// MarshalJSON returns the answer as a [Program] gives it, and any "fault".
func (a Answer) MarshalJSON() ([]byte, error) {
	o := new(object)
	a.addTo(o)
	if a.Error != "" {
		o.text("error", Some(a.Error))
	}
	return o.close(), nil
}

// addTo adds the keys that a baseline stores: all but "error".
func (a Answer) addTo(o *object) {
	o.raw("valid", strconv.AppendBool(nil, a.Valid))
	if a.Skip {
		o.raw("skip", []byte("true"))
	}
	if a.Fault != "" {
		o.text("fault", Some(string(a.Fault)))
	}
	for _, field := range allFields {
		if v, ok := a.Fields[field]; ok {
			o.text(string(field), v)
		}
	}
	if len(a.EmptyOrAbsent) > 0 {
		list, _ := json.Marshal(a.EmptyOrAbsent) // strings cannot fail
		o.raw("empty_or_absent", list)
	}
}

// UnmarshalJSON reads what [Answer.MarshalJSON] writes, and a program's "crash".
// Only one of "valid", "skip" and "crash" is required, and a port may be a number.
func (a *Answer) UnmarshalJSON(data []byte) error {
	keys, err := keysOf(data)
	if err != nil {
		return err
	}
	*a, err = answerFrom(keys)
	return err
}

type answerKeys map[string]json.RawMessage

// otherKeys may stand in a program's answer beside the fields. It may echo its request.
var otherKeys = []string{
	"valid", "error", "empty_or_absent", "skip", "crash", "parser", "version", "input", "base", "input_base64",
	"base_base64",
}

func keysOf(data []byte) (keys answerKeys, _ error) {
	if json.Unmarshal(data, &keys) != nil {
		return nil, errors.New("not a JSON object")
	}
	return keys, nil
}

// textOf is the text of a string or a number, and empty for any other value.
func textOf(raw json.RawMessage) (text string) {
	var number json.Number
	if json.Unmarshal(raw, &text) != nil && json.Unmarshal(raw, &number) == nil {
		return number.String()
	}
	return text
}

func answerFrom(keys answerKeys) (Answer, error) {
	a := Answer{Error: textOf(keys["error"])}
	valid := string(keys["valid"])
	switch exception := textOf(keys["crash"]); {
	case exception != "" || string(keys["crash"]) == "true":
		return Answer{Fault: Crash, Error: cmp.Or(exception, a.Error)}, nil
	case string(keys["skip"]) == "true":
		a.Skip = true
		return a, nil
	case valid != "true" && valid != "false":
		return Answer{}, errors.New(`"valid" must be true or false`)
	}
	a.Valid = valid == "true"
	a.Fields = Fields{}
	if port := textOf(keys["port"]); port != "" && keys["port"][0] != '"' { // a number, of any size
		keys["port"] = strconv.AppendQuote(nil, port)
	}
	for _, field := range allFields {
		if raw, ok := keys[string(field)]; ok {
			var v compare.Value
			if v.UnmarshalJSON(raw) != nil {
				return Answer{}, fmt.Errorf("%q must be a string or null", field)
			}
			a.Fields[field] = v
		}
	}
	if raw, ok := keys["empty_or_absent"]; ok && json.Unmarshal(raw, &a.EmptyOrAbsent) != nil {
		return Answer{}, errors.New(`"empty_or_absent" must be a list of keys`)
	}
	if raw, ok := keys["fault"]; ok && json.Unmarshal(raw, &a.Fault) != nil {
		return Answer{}, errors.New(`"fault" must be a string`)
	}
	return a, nil
}
