package compare_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/whatwg"
)

func TestWithin(t *testing.T) {
	for _, tc := range []struct {
		input string
		limit compare.Severity
		href  string
		err   compare.DivergenceError
	}{
		{input: "http://h/wiki/Köln?a[]=1", limit: compare.SeverityVerdict, href: "http://h/wiki/K%C3%B6ln?a[]=1"},
		{input: "http://0x7f.1/", limit: compare.SeverityDestination, href: "http://127.0.0.1/"},
		{
			"http://h/wiki/Köln", compare.SeverityContent, "",
			compare.DivergenceError{Severity: compare.SeverityVerdict, Cause: "non-ascii", Start: 15, End: 17},
		},
		{
			`http://h/é/%2e%2e/`, compare.SeverityVerdict, "",
			compare.DivergenceError{Severity: compare.SeverityPath, Cause: "escaped-dot-segments", Start: 12, End: 18},
		},
		{
			"http://h:65536/", compare.SeverityDestination, "",
			compare.DivergenceError{Severity: compare.SeverityVerdict, Cause: "port-range", Start: 9, End: 14},
		},
		{"http://a b/", compare.SeverityDestination, "", compare.DivergenceError{Start: 8, End: 8}},
	} {
		u, err := compare.Within(tc.input, nil, tc.limit)
		var got compare.DivergenceError
		if e, ok := errors.AsType[*compare.DivergenceError](err); ok {
			got = compare.DivergenceError{Severity: e.Severity, Cause: e.Cause, Start: e.Start, End: e.End}
		}
		if u.String() != tc.href || got != tc.err || (err == nil) != (tc.href != "") {
			t.Errorf("%q within %s: got %q, %#v", tc.input, tc.limit, u, err)
		}
	}
}

func TestUnambiguous(t *testing.T) {
	for _, tc := range []struct{ input, base, want string }{
		{"HTTP://A.example:80", "", "http://a.example/"},
		{"../a", "http://h/b/c", "http://h/a"},
		{"/a", "", "only RFC 3986 accepts the URL, because of no-base at byte 0 of the input"},
		{
			"http://h/?'", "",
			"RFC 3986 and WHATWG differ on the URL's content, because of query-apostrophe at byte 10 of the input",
		},
		{"x", "http://h/a b", "only WHATWG accepts the URL, because of invalid-base at byte 10 of the base"},
		{"http://a b/", "", "RFC 3986 rejects the URL at byte 8 of the input, and so does WHATWG (domain-to-ASCII)"},
	} {
		var base *compare.Base
		if tc.base != "" {
			base = compare.NewBase(tc.base)
		}
		u, err := compare.Unambiguous(tc.input, base)
		got := u.String()
		if err != nil {
			got += err.Error()
		}
		if got != tc.want {
			t.Errorf("%q against %q: got %q, want %q", tc.input, tc.base, got, tc.want)
		}
	}
	_, err := compare.Unambiguous("http://h"+strings.Repeat("/a", 2*whatwg.MaxPathSegments), nil)
	if _, isLimit := errors.AsType[*whatwg.LimitError](err); !isLimit {
		t.Errorf("past a limit: got %v", err)
	}
}

func TestRecordSurvivesJSON(t *testing.T) {
	results := []compare.Result{
		compare.Compare("\xff:a\xfe?\xc3#\xe9", compare.NewBase("http://u\xff@h/\xfe/")),
		compare.Compare("", compare.NewBase("")),
		compare.Compare("/v1/{id}", compare.NewBase("http://h/")),
		compare.Compare("http://h/\xff"+strings.Repeat("/a", 2*whatwg.MaxPathSegments), nil),
	}
	for in := range regress.Generate(3) {
		results = append(results, in.Compare())
		if len(results) == 3000 {
			break
		}
	}
	for _, r := range results {
		want := r.Record()
		want.Source, want.Location = "a.txt:1", compare.Location{File: "a.txt", Line: 1}
		data, err := json.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		var got compare.Record
		if err := json.Unmarshal(data, &got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("%+q (-want +got):\n%s", r.Input, diff)
		}
	}
}

func TestZeroAndOutOfRangeValuesDoNotPanic(t *testing.T) {
	values := []reflect.Value{
		reflect.ValueOf(&compare.Record{}), reflect.ValueOf(&compare.Base{}), reflect.ValueOf((*compare.Base)(nil)),
		reflect.ValueOf(compare.Example{}), reflect.ValueOf(compare.CauseID("")), reflect.ValueOf(compare.Value{}),
		reflect.ValueOf(compare.Outcome(99)), reflect.ValueOf(compare.Severity(99)),
		reflect.ValueOf(compare.Component(99)),
		reflect.ValueOf(compare.Compare("a b", &compare.Base{})),
		reflect.ValueOf(compare.Compare("HTTP://h", &compare.Base{})),
	}
	for outcome := range compare.Refused + 2 {
		values = append(values,
			reflect.ValueOf(compare.Result{Outcome: outcome}),
			reflect.ValueOf(compare.Result{Outcome: outcome, Severity: 99, Input: "a b", Base: &compare.Base{}}))
	}
	for i, value := range values {
		for method, function := range value.Methods() {
			if function.Type().NumIn() == 0 {
				t.Run(fmt.Sprint(i, value.Type(), method.Name), func(*testing.T) { function.Call(nil) })
			}
		}
	}
	if got := compare.Outcome(99).String(); got != "Outcome(99)" {
		t.Errorf("got %q", got)
	}
	if got := compare.Equal("", "a", "a", nil); got.Equal || got.Applies {
		t.Errorf("an unknown test gives %+v", got)
	}
	zero, empty := compare.Compare("http://h/", &compare.Base{}), compare.Compare("http://h/", compare.NewBase(""))
	if zero.Outcome != empty.Outcome {
		t.Errorf("the zero Base gives %v, and the empty one %v", zero.Outcome, empty.Outcome)
	}
}
