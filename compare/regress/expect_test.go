package regress_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

func departures(t *testing.T, frame regress.Frame, p regress.Parser, inputs ...regress.Input) []regress.DepartureGroup {
	t.Helper()
	profile, err := regress.Prober{Expect: frame}.Probe(p, slices.Values(inputs), nil)
	if err != nil {
		t.Fatal(err)
	}
	return profile.Departures
}

// rewriting is WHATWG's parser after the input has been edited.
func rewriting(edit func(*regress.Input)) regress.Func {
	return func(in regress.Input) regress.Answer {
		edit(&in)
		a, _ := regress.WHATWG.Parse(in)
		return a
	}
}

func TestAFrameNeverDepartsFromItself(t *testing.T) {
	for _, frame := range []regress.Frame{regress.RFC, regress.WHATWG} {
		if got := departures(t, frame, frame, slices.Collect(regress.BuiltinInputs())...); len(got) > 0 {
			t.Errorf("%s: %+v", frame, got[0])
		}
	}
}

func TestAnUnknownFrameIsAnError(t *testing.T) {
	if _, err := (regress.Prober{Expect: "iri"}).Probe(regress.RFC, nil, nil); err == nil {
		t.Error("no error")
	}
}

func TestFollowingTheOtherFrameIsADeparture(t *testing.T) {
	got := departures(t, regress.WHATWG, regress.RFC,
		regress.Input{Text: "https://u@shop.example:443/a?b"}, regress.Input{Text: "http://0x7f.1/a"}, regress.Input{Text: "http://h:80/"})
	if len(got) != 2 || got[0].Severity != compare.SeverityDestination || got[1].Severity != compare.SeveritySpelling {
		t.Fatalf("got %+v", got)
	}
	port := got[1]
	if port.Count != 2 || !slices.Equal(port.Causes, []compare.CauseID{"default-port"}) || !strings.HasSuffix(port.Citation.URL, "#port-state") {
		t.Errorf("got %+v", port)
	}
	if minimal := port.Examples[0].Minimal; minimal.Input.Text != "http://a.example:80/" || minimal.Expected.Fields[regress.Port].Present {
		t.Errorf("got %+v", minimal)
	}
}

func TestShrinkingKeepsTheSchemeTheBaseAndTheReference(t *testing.T) {
	dropsLastSegment := rewriting(func(in *regress.Input) {
		if strings.HasPrefix(in.Text, "?") || in.Text == "" {
			in.Text = "./" + in.Text
		}
	})
	original := regress.Input{Text: "?x=1", Base: regress.Some("https://example.test/docs/page")}
	example := departures(t, regress.WHATWG, dropsLastSegment, original)[0].Examples[0]
	if want := (regress.Input{Text: "?q", Base: regress.Some("https://a.example/a")}); example.Minimal.Input != want || example.Input != original {
		t.Errorf("%+v is shrunk to %+v", example.Input, example.Minimal.Input)
	}
}

func TestShrinkingKeepsTheParsersError(t *testing.T) {
	rejects := regress.Func(func(in regress.Input) regress.Answer {
		if at := strings.Index(in.Text, "~~"); at >= 0 {
			return regress.Answer{Error: fmt.Sprintf("doubled tilde at %d in %q", at, in.Text)}
		}
		if strings.Contains(in.Text, "~") {
			return regress.Answer{Error: "unsafe character"}
		}
		a, _ := regress.WHATWG.Parse(in)
		return a
	})
	got := departures(t, regress.WHATWG, rejects, regress.Input{Text: "ws://host.example/long/~~path?query"})
	if minimal := got[0].Examples[0].Minimal.Input.Text; minimal != "ws://a.example/~~" {
		t.Errorf("shrunk to %s", minimal)
	}
}

func TestAKnownDepartureIsCountedAndInNoGroup(t *testing.T) {
	inputs := []regress.Input{{Text: "http://h:80/"}, {Text: "http://H/"}}
	prober := regress.Prober{Expect: regress.WHATWG, Known: func(o regress.Observation) bool { return o.Input == inputs[0] }}
	got, err := prober.Probe(regress.RFC, slices.Values(inputs), nil)
	if err != nil || got.Known != 1 || len(got.Departures) != 1 || got.Departures[0].Field != regress.Host {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestInputsThatAreNotShrunkAreCounted(t *testing.T) {
	inputs := make([]regress.Input, 2500)
	for i := range inputs {
		inputs[i].Text = fmt.Sprintf("http://h:80/%d", i)
	}
	if got := departures(t, regress.WHATWG, regress.RFC, inputs...); len(got) != 1 || got[0].Count != len(inputs) {
		t.Errorf("got %+v", got)
	}
}

func TestAHostThatMayBeNewerThanOurTablesIsUndecided(t *testing.T) {
	unassigned := []regress.Input{{Text: "http://a\U0003F000.example/"}}
	got, err := regress.Prober{Expect: regress.WHATWG}.Probe(always(host("xn--a.example")), slices.Values(unassigned), nil)
	if err != nil || got.Undecided != 1 || len(got.Departures) > 0 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAnEmptyFragmentThatAParserCannotTellAddsNoSeverity(t *testing.T) {
	answer := regress.Answer{Valid: true, EmptyOrAbsent: []regress.Field{regress.Fragment}, Fields: regress.Fields{
		regress.Href: regress.Some("http://h/"), regress.Fragment: {},
	}}
	got := departures(t, regress.RFC, always(answer), regress.Input{Text: "HTTP://h/#"})
	if got[0].Examples[0].Severity != compare.SeveritySpelling {
		t.Errorf("got %+v", got[0].Examples[0])
	}
}
