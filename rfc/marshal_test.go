package rfc_test

import (
	"encoding/json"
	"reflect"
	"strconv"
	"testing"

	"github.com/urlrift/urlrift/rfc"
)

func TestJSON(t *testing.T) {
	endsInSpace := rfc.Split("x:a #f").Resolve(rfc.Split(""))
	for _, want := range []rfc.Reference{
		rfc.Split("HTTP://u@h:1/a/..?q#f"), rfc.Split("../a"), rfc.Split(""), rfc.Split("//h/a b"), endsInSpace,
	} {
		data, err := json.Marshal(want)
		if err != nil || string(data) != strconv.Quote(want.String()) {
			t.Errorf("%q: got %s, %v", want, data, err)
		}
		got := rfc.Split("x://other:2/")
		if err := json.Unmarshal(data, &got); err != nil || got != want {
			t.Errorf("%s: got %#v, %v; want %#v", data, got, err, want)
		}
	}
	for data, decodes := range map[string]bool{`{}`: true, `{ }`: true, `null`: true, `1`: false, `{"a":1}`: false} {
		var got rfc.Reference
		if err := json.Unmarshal([]byte(data), &got); decodes != (err == nil) || got != (rfc.Reference{}) {
			t.Errorf("%s: got %#v, %v", data, got, err)
		}
	}
}

func TestZeroValuesDoNotPanic(*testing.T) {
	for _, value := range []any{
		rfc.Reference{}, rfc.Production(200), &rfc.SyntaxError{},
		&rfc.SyntaxError{Violations: []rfc.Violation{{Offset: 5}}},
		rfc.Violation{}, rfc.Violation{Rule: "segment"}, rfc.Violation{Offset: 5}, rfc.Violation{Offset: -1},
	} {
		for _, method := range reflect.ValueOf(value).Methods() {
			var zeros []reflect.Value
			for parameter := range method.Type().Ins() {
				zeros = append(zeros, reflect.Zero(parameter))
			}
			method.Call(zeros)
		}
	}
}
