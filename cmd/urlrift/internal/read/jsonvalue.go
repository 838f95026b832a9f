package read

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// parseJSON checks a value's syntax, which gjson does not. Each part of the result
// knows its offset in the text.
func parseJSON(text string) (gjson.Result, error) {
	if err := json.Unmarshal([]byte(text), new(checkedOnly)); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = fmt.Errorf("not JSON at byte %d: %s", syntax.Offset, explainJSON(err))
		}
		return gjson.Result{}, err
	}
	return gjson.Parse(text), nil
}

// A jsonObject is the members of an object in order. Any other value has none.
type jsonObject []jsonMember

type jsonMember struct {
	key   string
	value gjson.Result
}

func membersOf(value gjson.Result) (object jsonObject) {
	if !value.IsObject() {
		return nil
	}
	value.ForEach(func(key, value gjson.Result) bool {
		object = append(object, jsonMember{key.Str, value})
		return true
	})
	return object
}

// get returns a key's value, or null if the key is absent. A key that stands twice with different values is
// an error, since either might be meant.
func (o jsonObject) get(key string) (found gjson.Result, err error) {
	for _, member := range o {
		if member.key != key {
			continue
		}
		if found.Exists() && found.Raw != member.value.Raw {
			return found, fmt.Errorf("the key %q stands twice", key)
		}
		found = member.value
	}
	return found, nil
}

func (o jsonObject) has(key string) bool {
	return slices.ContainsFunc(o, func(member jsonMember) bool { return member.key == key })
}

// descend follows a path such as "request.uri" as far as it leads, and returns the
// object there and the rest of the path. The longest key wins, dots and all.
func (o jsonObject) descend(path string) (object jsonObject, rest string, err error) {
	if o.has(path) || o.has(path+"_base64") {
		return o, path, nil
	}
	object, rest = o, path
	for dot := strings.LastIndexByte(path, '.'); dot >= 0; dot = strings.LastIndexByte(path[:dot], '.') {
		value, err := o.get(path[:dot])
		if err != nil {
			return nil, "", err
		}
		if !value.IsObject() {
			continue
		}
		object, rest, err = membersOf(value).descend(path[dot+1:])
		if err != nil || object.has(rest) {
			return object, rest, err
		}
	}
	return object, rest, nil
}

// A jsonString is a decoded string, or the absence of one.
type jsonString struct {
	compare.Value
	written gjson.Result
}

// stringAt returns the string at a path. If the object also has the key with "_base64" added, that value is
// decoded and used.
func (o jsonObject) stringAt(path string) (jsonString, error) {
	object, key, err := o.descend(path)
	if err != nil {
		return jsonString{}, err
	}
	plain, err := object.get(key)
	if err != nil {
		return jsonString{}, err
	}
	twin, err := object.get(key + "_base64")
	switch {
	case err != nil:
		return jsonString{}, err
	case twin.Type != gjson.Null:
		var exact []byte
		if json.Unmarshal([]byte(twin.Raw), &exact) != nil {
			return jsonString{}, fmt.Errorf("%q is not base64", key+"_base64")
		}
		return jsonString{regress.Some(string(exact)), twin}, nil
	case plain.Type == gjson.Null:
		return jsonString{}, nil
	case plain.Type != gjson.String:
		return jsonString{}, fmt.Errorf("%q is not a string", path)
	}
	return decodeString(plain)
}

func decodeString(written gjson.Result) (jsonString, error) {
	if !utf8.ValidString(written.Raw) {
		return jsonString{}, errors.New(notUTF8)
	}
	s := jsonString{compare.Value{Present: true}, written}
	if !strings.Contains(written.Raw, `\`) {
		s.Text = strings.Clone(written.Str) // or it would keep its whole value alive
		return s, nil
	}
	err := json.Unmarshal([]byte(written.Raw), &s.Text)
	return s, err
}

// hasLoneSurrogate reports whether decoding has put U+FFFD for an escape such as \ud800.
func (s jsonString) hasLoneSurrogate() bool {
	replacements := strings.Count(s.Text, "\ufffd")
	if replacements == 0 || !strings.Contains(s.written.Raw, `\u`) {
		return false
	}
	return replacements > strings.Count(s.written.Raw, "\ufffd")+strings.Count(strings.ToLower(s.written.Raw), `\ufffd`)
}

// noStringAt is the error for a path that leads to no string. It lists the paths beside it.
func (o jsonObject) noStringAt(path string) error {
	object, rest, _ := o.descend(path) // stringAt has met any error
	var paths []string
	for _, member := range object {
		paths = append(paths, strings.TrimSuffix(path, rest)+member.key)
	}
	slices.Sort(paths)
	return fmt.Errorf("no string under %q; choose among %s with --column", path, quoteAll(paths))
}

const loneSurrogate = "an escape of half a surrogate pair is read as U+FFFD, as a browser would"

// takeString changes an entry whose Input is a JSON value into the entry for one string inside that value.
func takeString(e *Entry, s jsonString, yield func(*Entry)) {
	e.Place = placeAfter(e.Place, []byte(e.Input[:s.written.Index+len(`"`)]))
	e.Input = s.Text
	if s.hasLoneSurrogate() {
		yield(&Entry{Place: e.Place, Kind: Note, Why: loneSurrogate})
	}
}

// yieldDecoded yields an entry, or in its stead the problem that its decoding met.
func yieldDecoded(e *Entry, problem error, yield func(*Entry)) {
	if problem != nil {
		*e = Entry{Place: e.Place, Kind: Unreadable, Why: problem.Error()}
	}
	yield(e)
}
