package regress_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

func ExampleMatrix() {
	parsers := map[string]regress.Parser{"strict": regress.RFC, "browser": regress.WHATWG}
	inputs := []regress.Input{{Text: "https://example.test/"}, {Text: "http://0x7f.1/"}}
	err := regress.Matrix(parsers, slices.Values(inputs), func(row regress.Row) error {
		fmt.Println(row.Input.Text, row.Severity, row.Causes, row.Sides)
		return nil
	})
	fmt.Println(err)
	// Output:
	// https://example.test/ none [] [{[browser strict] both}]
	// http://0x7f.1/ destination [ipv4-notation] [{[browser] whatwg} {[strict] rfc}]
	// <nil>
}

func TestTheSeverityIsTheGravestBetweenAnyTwo(t *testing.T) {
	host := func(name string) regress.Answer {
		return regress.Answer{Valid: true, Fields: regress.Fields{regress.Host: regress.Some(name)}}
	}
	href := func(text string) regress.Answer {
		return regress.Answer{Valid: true, Fields: regress.Fields{regress.Href: regress.Some(text)}}
	}
	onlyPath := regress.Answer{Valid: true, Fields: regress.Fields{regress.Path: regress.Some("")}}
	hostAndPath := regress.Answer{
		Valid: true, Fields: regress.Fields{regress.Host: regress.Some("a"), regress.Path: regress.Some("/")},
	}
	rejects, accepts := regress.Answer{}, regress.Answer{Valid: true}
	for _, tc := range []struct {
		answers []regress.Answer
		want    compare.Severity
	}{
		{[]regress.Answer{rejects, rejects}, compare.SeverityNone},
		{[]regress.Answer{{Skip: true}, host("a")}, compare.SeverityNone},
		{[]regress.Answer{host("a"), host("A")}, compare.SeveritySpelling},
		{[]regress.Answer{href("ldap://a:389/"), href("ldap://a/")}, compare.SeveritySpelling},
		{[]regress.Answer{href("ldaps://a:389/"), href("ldaps://a/")}, compare.SeverityDestination},
		{[]regress.Answer{onlyPath, hostAndPath}, compare.SeveritySpelling},
		{[]regress.Answer{rejects, host("a"), host("a")}, compare.SeverityVerdict},
		{[]regress.Answer{{Fault: regress.Crash}, rejects}, compare.SeverityVerdict},
		{[]regress.Answer{rejects, host("a"), accepts, host("b")}, compare.SeverityDestination},
	} {
		parsers := map[string]regress.Parser{}
		for i, a := range tc.answers {
			parsers[fmt.Sprint(i)] = always(a)
		}
		var got regress.Row
		err := regress.Matrix(parsers, slices.Values(texts("http://a/")), func(row regress.Row) error {
			got = row
			return nil
		})
		if err != nil || got.Severity != tc.want || got.Explained || len(got.Answers) != len(parsers) {
			t.Errorf("%+v: got %+v, %v", tc.answers, got, err)
		}
	}
}

// Each input comes only once the row before it has been seen.
func TestMatrixStreamsAndStops(t *testing.T) {
	seen := make(chan bool, 1)
	inputs := func(yield func(regress.Input) bool) {
		for yield(regress.Input{Text: "http://a/"}) {
			<-seen
		}
	}
	rows, enough := 0, errors.New("enough")
	parsers := map[string]regress.Parser{"a": child(t, "echo", 10*time.Second), "b": regress.RFC}
	err := regress.Matrix(parsers, inputs, func(regress.Row) error {
		rows++
		if rows == 3 {
			close(seen)
			return enough
		}
		seen <- true
		return nil
	})
	if !errors.Is(err, enough) || rows != 3 {
		t.Errorf("%d rows, %v", rows, err)
	}
}

func TestMatrixAsksNoParserAboutARefusedInput(t *testing.T) {
	var got []regress.Fault
	inputs := texts("a", "http://a/"+strings.Repeat("b", 1<<20), "c")
	err := regress.Matrix(map[string]regress.Parser{"p": hostname}, slices.Values(inputs), func(row regress.Row) error {
		got = append(got, row.Answers["p"].Fault)
		return nil
	})
	if err != nil || !slices.Equal(got, []regress.Fault{"", regress.Refusal, ""}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestMigrateGradesAsMatrixDoes(t *testing.T) {
	impacts := map[compare.Severity]regress.Impact{
		compare.SeverityNone: regress.Unchanged, compare.SeveritySpelling: regress.Respelled,
		compare.SeverityContent: regress.ContentChanged,
	}
	withoutQuery := regress.Answer{
		Valid: true, Fields: regress.Fields{regress.Href: regress.Some("http://h/"), regress.Query: {}},
	}
	cannotTell := withoutQuery
	cannotTell.EmptyOrAbsent = []regress.Field{regress.Query}
	for _, tc := range []struct {
		input string
		to    regress.Parser
		want  compare.Severity
	}{
		{"http://h/?q=a'b", regress.WHATWG, compare.SeverityContent},
		{"http://H/", regress.WHATWG, compare.SeveritySpelling},
		{"http://h/?", always(withoutQuery), compare.SeverityContent},
		{"http://h/?", always(cannotTell), compare.SeverityNone},
	} {
		inputs := slices.Values([]regress.Input{{Text: tc.input}})
		var row regress.Row
		var move regress.Move
		matrixErr := regress.Matrix(map[string]regress.Parser{"from": regress.RFC, "to": tc.to},
			inputs, func(r regress.Row) error { row = r; return nil })
		_, err := regress.Migrate(regress.RFC, tc.to, inputs, func(m regress.Move) error { move = m; return nil })
		if matrixErr != nil || err != nil || row.Severity != tc.want || move.Impact != impacts[tc.want] {
			t.Errorf("%s: %s and %s (%v, %v), want %s", tc.input, row.Severity, move.Impact, matrixErr, err, tc.want)
		}
	}
}
