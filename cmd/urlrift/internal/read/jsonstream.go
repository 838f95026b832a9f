package read

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// A jsonStream is JSON that is not cut into lines. It is read a value at a time.
type jsonStream struct {
	source *source
	text   *recorder
	tokens *json.Decoder
	count  int // of the entries so far
}

func (s *source) newJSONStream(firstLine, limit int) *jsonStream {
	text := &recorder{text: s.text, limit: limit, place: s.lineStart(firstLine)}
	return &jsonStream{source: s, text: text, tokens: json.NewDecoder(text)}
}

// readArray reads a document that is one array of inputs.
func (d *jsonStream) readArray(decode decoder) error {
	_, err := d.token()
	if err == nil {
		err = d.addElements(decode)
	}
	if err == nil {
		_, err = d.token()
	}
	return d.finish(err)
}

// readValues reads a document of inputs that follow one another.
func (d *jsonStream) readValues(decode decoder) error {
	return d.finish(d.addElements(decode))
}

func (d *jsonStream) token() (json.Token, error) {
	token, err := d.tokens.Token()
	if err == nil {
		d.text.takeTo(d.tokens.InputOffset())
	}
	return token, err
}

// checkedOnly has the decoder check a value without keeping a copy of it.
type checkedOnly struct{}

func (*checkedOnly) UnmarshalJSON([]byte) error { return nil }

// value returns the next value as written, and its place.
func (d *jsonStream) value() ([]byte, Place, error) {
	if err := d.tokens.Decode(new(checkedOnly)); err != nil {
		return nil, Place{}, err
	}
	written, start := d.text.takeTo(d.tokens.InputOffset())
	value := bytes.TrimLeft(written, " \t\r\n,:")
	return value, placeAfter(start, written[:len(written)-len(value)]), nil
}

// addElements reads up to a closing bracket, or to the end of the file.
func (d *jsonStream) addElements(decode decoder) error {
	for d.tokens.More() {
		value, place, err := d.value()
		if err != nil {
			return err
		}
		d.count++
		place.Index = d.count
		decode(&Entry{Place: place, Input: string(value), Base: d.source.Base}, func(e *Entry) { d.source.add(*e) })
	}
	return nil
}

// placeOfError looks for it in the value that could not be read.
func (d *jsonStream) placeOfError() Place {
	kept := d.text.kept.Bytes()
	value := bytes.TrimLeft(kept, " \t\r\n,")
	syntax, ok := errors.AsType[*json.SyntaxError](json.NewDecoder(bytes.NewReader(value)).Decode(new(checkedOnly)))
	if !ok || syntax.Offset < 2 {
		return d.text.place
	}
	return placeAfter(d.text.place, kept[:len(kept)-len(value)+int(syntax.Offset)-1])
}

// finish checks that nothing more follows, and gives any error its place.
func (d *jsonStream) finish(err error) error {
	if err == nil {
		_, err = d.token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = errors.New("more follows the end of the document")
		}
	}
	if errors.Is(err, errNotText) {
		return err
	}
	if err.Error() == "unexpected end of JSON input" { // a SyntaxError from Go 1.27 on
		err = io.ErrUnexpectedEOF
	}
	place := d.placeOfError()
	place.Index = d.count + 1
	return placedError{
		place, fmt.Errorf("at or after line %d, column %d: %s", place.Line, place.Column, explainJSON(err)),
	}
}
