package whatwg_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/urlrift/urlrift/whatwg"
)

type stored struct {
	URL    whatwg.URL
	Error  whatwg.ValidationError
	List   []whatwg.ValidationError
	Counts map[whatwg.ValidationError]int
}

func TestJSON(t *testing.T) {
	u, err := whatwg.Parse("https://h:1/a?q#f", nil)
	if err != nil {
		t.Fatal(err)
	}
	list := []whatwg.ValidationError{whatwg.DomainToASCII, whatwg.PortInvalid}
	counts := map[whatwg.ValidationError]int{whatwg.HostMissing: 2}
	const current = `{"URL":"https://h:1/a?q#f","Error":"invalid-URL-unit","List":["domain-to-ASCII",` +
		`"port-invalid"],"Counts":{"host-missing":2}}`
	if got, err := json.Marshal(stored{u, whatwg.InvalidURLUnit, list, counts}); err != nil || string(got) != current {
		t.Errorf("got %s, %v; want %s", got, err, current)
	}
	for data, want := range map[string]stored{
		current:                     {u, whatwg.InvalidURLUnit, list, counts},
		`{"URL":"","Error":""}`:     {},
		`{"URL":null,"Error":null}`: {},
		// As the first release wrote them.
		`{"URL":{},"Error":22,"List":"AR0=","Counts":{"27":2}}`: {whatwg.URL{}, whatwg.InvalidURLUnit, list, counts},
		`{"URL":{ },"Error":0,"List":[1,29]}`:                   {List: list},
	} {
		var got stored
		if err := json.Unmarshal([]byte(data), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v; want %v", data, got, err, want)
		}
	}
	for _, data := range []string{
		`{"URL":"/a"}`, `{"URL":1}`, `{"URL":{"a":1}}`, `{"Error":"other"}`, `{"Error":256}`, `{"Error":-1}`,
		`{"Error":{}}`,
	} {
		if json.Unmarshal([]byte(data), new(stored)) == nil {
			t.Errorf("%s decodes", data)
		}
	}
}

func TestEveryValidationErrorValueSurvivesJSON(t *testing.T) {
	for number := range 256 {
		want := whatwg.ValidationError(number)
		data, err := json.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		var got whatwg.ValidationError
		if err := json.Unmarshal(data, &got); err != nil || got != want {
			t.Errorf("%d: %s gives %d, %v", number, data, got, err)
		}
		if named := 0 < want && want < whatwg.EndOfValidationErrors; named != (want.Meaning() != "") {
			t.Errorf("%d means %q", number, want.Meaning())
		}
	}
}

func TestZeroBaseIsNoBase(t *testing.T) {
	for _, base := range []*whatwg.Base{nil, {}} {
		if got := whatwg.Cut("//h", base); got.Scheme != "" || !got.HasAuthority {
			t.Errorf("got the layout %+v", got)
		}
		for input, want := range map[string]string{
			"a": "fails: missing-scheme-non-relative-URL", "ws://H": "ws://h/ []",
		} {
			if got := answer(whatwg.Parse(input, base)); got != want || base.URL().Valid() {
				t.Errorf("%q: got %s, want %s", input, got, want)
			}
		}
	}
}

func TestZeroValuesDoNotPanic(*testing.T) {
	for _, value := range []any{
		whatwg.URL{}, &whatwg.Base{}, &whatwg.Layout{}, &whatwg.LimitError{}, &whatwg.Failure{},
		&whatwg.Failure{Cause: 200},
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
