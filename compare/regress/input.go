package regress

import (
	"encoding/json"
	"errors"
	"iter"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/internal/exact"
	"github.com/urlrift/urlrift/compare/redact"
)

// An Input is a string to parse, with its base if it has one.
type Input struct {
	Text string
	Base compare.Value
	// Source says where it was found. It is for reports, and is never stored.
	Source string
}

// Compare reads the input in both frames.
func (in Input) Compare() compare.Result { return redact.Input(in).Compare() }

// MarshalJSON returns {"input", "base"}, with "input_base64" or "base_base64"
// for text that is not UTF-8, and "source" if there is one.
func (in Input) MarshalJSON() ([]byte, error) {
	o := in.object()
	if in.Source != "" {
		o.text("source", Some(in.Source))
	}
	return o.close(), nil
}

// UnmarshalJSON reads what [Input.MarshalJSON] writes. Only "input" is required.
func (in *Input) UnmarshalJSON(data []byte) error {
	var keys struct {
		Input       compare.Value `json:"input"`
		InputBase64 []byte        `json:"input_base64"`
		Base        compare.Value `json:"base"`
		BaseBase64  []byte        `json:"base_base64"`
		Source      compare.Value `json:"source"`
	}
	if err := json.Unmarshal(data, &keys); err != nil {
		return err
	}
	if !keys.Input.Present && keys.InputBase64 == nil {
		return errors.New(`there is no "input"`)
	}
	base := compare.Value{Text: exact.Text(keys.Base.Text, keys.BaseBase64)}
	base.Present = keys.Base.Present || keys.BaseBase64 != nil
	*in = Input{exact.Text(keys.Input.Text, keys.InputBase64), base, keys.Source.Text}
	return nil
}

func (in Input) object() *object {
	o := new(object)
	o.exactText("input", Some(in.Text))
	o.exactText("base", in.Base)
	return o
}

// orEmpty lets a nil sequence be ranged over, as a nil slice can be.
func orEmpty(inputs iter.Seq[Input]) iter.Seq[Input] {
	if inputs == nil {
		return func(func(Input) bool) {}
	}
	return inputs
}

// Some is a value that is present. The zero [compare.Value] is an absent one.
func Some(text string) compare.Value { return compare.Value{Text: text, Present: true} }
