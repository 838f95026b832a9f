package regress_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/urlrift/urlrift/compare/regress"
)

var answersGiven int

// answerSlowly follows its answer to "stray" with another line, too late to be seen with it.
// The kind "lax" accepts both controls, and "brief" ends in order after six answers.
func answerSlowly(kind, input string) {
	time.Sleep(5 * time.Millisecond)
	switch {
	case input == "crash":
		panic("boom")
	case kind == "validator":
		fmt.Printf("{\"valid\": %t}\n", !strings.Contains(input, " "))
	case kind == "lax":
		fmt.Printf("{\"valid\": %t}\n", !strings.Contains(input, " ") || strings.HasPrefix(input, "http"))
	default:
		fmt.Printf("{\"valid\": true, \"path\": %q}\n", input)
	}
	if input == "stray" {
		time.Sleep(20 * time.Millisecond)
		fmt.Println(`{"valid": true}`)
	}
	answersGiven++
	if kind == "brief" && answersGiven == 6 {
		os.Exit(0)
	}
}

func texts(list ...string) (inputs []regress.Input) {
	for _, text := range list {
		inputs = append(inputs, regress.Input{Text: text})
	}
	return inputs
}

func TestAStrayLineIsAFaultAndShiftsNoRecord(t *testing.T) {
	for _, kind := range []string{"echo", "validator", "lax", "brief"} {
		for _, list := range [][]string{
			{"a", "stray", "b c", "d", "e"},
			{"a", "stray", "b c", "crash", "d", "e f"},
			{"a b", "stray"},
			{"a", "stray", "b c", "d", "e f", "g", "h", "i"},
		} {
			b, err := regress.Snapshot(child(t, kind, 10*time.Second), slices.Values(texts(list...)))
			if err != nil {
				t.Fatal(err)
			}
			for in, a := range b.All() {
				isRight := a.Valid == !strings.Contains(in.Text, " ")
				if kind == "echo" || kind == "brief" {
					isRight = a.Fields[regress.Path].Text == in.Text
				}
				switch {
				case a.Fault == regress.Garbled: // on a busy machine it may fall on a later input
				case in.Text == "crash" && a.Fault == regress.Crash:
				case in.Text == "stray" && kind == "lax" && isRight: // its stray line is a control's answer
				case in.Text == "stray" && kind == "brief" && isRight: // it may end before a control shows the line
				case in.Text == "stray" || in.Text == "crash" || !isRight:
					t.Errorf("%s on %q: %q is recorded as %+v", kind, list, in.Text, a)
				}
			}
		}
	}
}

func TestAFailureAfterEachAnswerIsNotCalledAStrayLine(t *testing.T) {
	err := regress.Matrix(map[string]regress.Parser{"p": child(t, "single", time.Minute)}, slices.Values(texts("a")),
		func(row regress.Row) error {
			if a := row.Answers["p"]; a.Fault != regress.Crash || !strings.Contains(a.Error, "exit status 1") {
				t.Errorf("got %+v", a)
			}
			return nil
		})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAProgramMayNameItselfSkipAndDeclareACrash(t *testing.T) {
	p := child(t, "moody", 10*time.Second)
	var warnings []string
	p.Warn = func(message string) { warnings = append(warnings, message) }
	process := parse(t, p, "a").Fields[regress.Port]
	if a := parse(t, p, "throws"); a.Fault != regress.Crash || a.Error != "NullPointerException" {
		t.Errorf("got %+v", a)
	}
	if a := parse(t, p, "skip"); !a.Skip || a.Fault != "" {
		t.Errorf("got %+v", a)
	}
	parse(t, p, "named")
	parse(t, p, "named")
	if name, version := p.Name(); name != "mine" || version != "1.5" {
		t.Errorf("it is called %q %q", name, version)
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0], `"hostname"`) ||
		!strings.Contains(warnings[0], " host port ") {
		t.Errorf("warnings: %q", warnings)
	}
	if parse(t, p, "a").Fields[regress.Port] != process {
		t.Error("it was started again")
	}
}

func TestSayingLessIsDriftOnlyFromItsOwnBaseline(t *testing.T) {
	inputs := slices.Values(texts("https://a.example/"))
	validator := regress.Func(func(regress.Input) regress.Answer { return regress.Answer{Valid: true} })
	skipper := regress.Func(func(regress.Input) regress.Answer { return regress.Answer{Skip: true} })
	for name, tc := range map[string]struct {
		recorded, now regress.Parser
		lost          regress.Field
	}{
		"a field":         {hostname, validator, regress.Host},
		"an input":        {hostname, skipper, "skip"},
		"a new field":     {validator, hostname, ""},
		"a new input":     {skipper, hostname, ""},
		"a frame's field": {regress.WHATWG, validator, ""},
		"a frame's input": {regress.RFC, skipper, ""},
	} {
		b, err := regress.Snapshot(tc.recorded, inputs)
		if err != nil {
			t.Fatal(err)
		}
		drifts, _, err := b.Check(tc.now)
		var lost regress.Field
		if len(drifts) > 0 && drifts[0].Changes[0].Lost {
			lost = drifts[0].Changes[0].Field
		}
		if err != nil || lost != tc.lost || lost == "" && len(drifts) > 0 {
			t.Errorf("%s: got %+v, %v", name, drifts, err)
		}
	}
}

func ExampleHoldTo_skipped() {
	skipper := regress.Func(func(regress.Input) regress.Answer { return regress.Answer{Skip: true} })
	regress.HoldTo(printer{}, skipper, regress.RFC, regress.Input{Text: "https://example.test/"})
	// Output: every input was skipped, so nothing was compared
}
