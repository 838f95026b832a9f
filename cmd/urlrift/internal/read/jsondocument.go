package read

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/tidwall/gjson"
)

const (
	jsonGrowth = 4
	// maxJSONDepth caps the nesting of values. Each level is scanned again, so deep nesting would take
	// quadratic time.
	maxJSONDepth = 200
)

var errTooDeep = fmt.Errorf("values are nested more than %d deep", maxJSONDepth)

// isOneJSONDocument reports whether the text is one object, and that is no record. It leaves
// the text to be read from its start.
func (s *source) isOneJSONDocument() bool {
	var passed bytes.Buffer
	rest := s.text
	defer func() { s.text = io.MultiReader(&passed, rest) }()
	values := json.NewDecoder(&recorder{text: io.TeeReader(rest, &passed), limit: maxDocument})
	if opening, err := values.Token(); err != nil || opening != json.Delim('{') {
		return false
	}
	firstBytes := map[string]byte{} // of the values, by key
	hasOtherURL := false
	for values.More() {
		token, err := values.Token()
		var value json.RawMessage
		if err != nil || values.Decode(&value) != nil {
			return false
		}
		key, _ := token.(string) // a key is nothing else
		if key == "input" && value[0] != '{' && value[0] != 'n' || key == "input_base64" || key == "url_base64" {
			return false
		}
		firstBytes[key] = value[0]
		hasOtherURL = hasOtherURL || key != "url" && bytes.Contains(value, []byte("://"))
	}
	_, closingErr := values.Token()
	_, err := values.Token()
	if closingErr != nil || !errors.Is(err, io.EOF) {
		return false
	}
	hasInput := firstBytes["url"] == '"' || len(s.Columns) > 0
	hasRecordKeys := firstBytes["base"] == '"' || firstBytes["location"] == '{'
	// Standard input may be JSON lines that happen to be one.
	mayBeLines := !slices.Contains(jsonEndings, extension(unrotatedName(s.Path))) && !hasOtherURL
	return !hasInput || !hasRecordKeys && !mayBeLines
}

func readJSONDocument(s *source) error {
	return s.readDocument(jsonGrowth, func(d *document) {
		columns := s.jsonColumns()
		root := gjson.Parse(d.text)
		err := d.yieldJSON(root, columns, func(l *jsonLink) int { return l.start() })
		if path := columns.missing(); err == nil && slices.Contains(s.Columns, path) {
			err = membersOf(root).noStringAt(path)
		}
		err = cmp.Or(err, columns.checkAllFound())
		if err != nil {
			d.yield(&Entry{Place: s.line(0), Kind: Failed, Why: err.Error()})
		}
	})
}

// yieldJSON yields the links of a value. offsetOf says where one stands in the document,
// or is negative for one that has been read.
func (d *document) yieldJSON(root gjson.Result, columns *jsonColumns, offsetOf func(*jsonLink) int) error {
	if isTooDeep(root.Raw) {
		return errTooDeep
	}
	bases := baseCache{mapsIRIs: true}
	yield := func(l jsonLink) {
		if offset := offsetOf(&l); offset >= 0 {
			l.yield(Entry{Place: d.placeAt(offset), Base: d.address}, &bases, d.yield)
		}
	}
	for _, l := range columns.linksIn(root) {
		yield(l)
	}
	if len(columns.paths) == 0 {
		columns.eachURL(root, jsonLink{}, false, yield)
	}
	return nil
}

// eachURL finds the strings that start as URLs do, and those under a key that names one.
func (c *jsonColumns) eachURL(value gjson.Result, link jsonLink, isNamed bool, yield func(jsonLink)) {
	switch {
	case value.IsArray():
		value.ForEach(func(_, element gjson.Result) bool {
			inner := link
			if element.IsObject() {
				inner.key = ""
			}
			c.eachURL(element, inner, isNamed, yield)
			return true
		})
	case value.IsObject():
		object := membersOf(value)
		hasNames := nameKey.MatchString(link.key)
		if link.base, link.problem = c.baseIn(object, c.basePath, link.base); link.problem != nil {
			link.written = value
			yield(link)
		}
		for _, member := range object {
			const longestKey = 100 // it is matched again for each element of a list
			link.key = member.key[max(len(member.key)-longestKey, 0):]
			isName := hasNames && packageName.MatchString(link.key)
			c.eachURL(member.value, link, !isName && urlKey.MatchString(link.key), yield)
		}
	case value.Type == gjson.String && (isNamed || startsWithScheme(value.Str)):
		link.jsonString, link.problem = decodeString(value)
		link.written, link.Present = value, link.Text != ""
		link.isGitAddress = link.key == "url" && gitAddress.MatchString(link.Text)
		yield(link)
	}
}

// isTooDeep reports whether a text, which must be valid JSON, is nested more than maxJSONDepth deep.
func isTooDeep(text string) bool {
	depth, isInString := 0, false
	for i := 0; i < len(text) && depth <= maxJSONDepth; i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			isInString = !isInString
		case isInString:
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		}
	}
	return depth > maxJSONDepth
}
