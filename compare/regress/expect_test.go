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
		regress.Input{Text: "https://u@shop.example:443/a?b"}, regress.Input{Text: "http://0x7f.1/a"},
		regress.Input{Text: "http://h:80/"})
	if len(got) != 2 || got[0].Severity != compare.SeverityDestination || got[1].Severity != compare.SeveritySpelling {
		t.Fatalf("got %+v", got)
	}
	port := got[1]
	if port.Count != 2 || !slices.Equal(port.Causes, []compare.CauseID{"default-port"}) ||
		!strings.HasSuffix(port.Citation.URL, "#port-state") {
		t.Errorf("got %+v", port)
	}
	if minimal := port.Examples[0].Minimal; minimal.Input.Text != "http://a.example:80/" ||
		minimal.Expected.Fields[regress.Port].Present {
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
	if want := (regress.Input{
		Text: "?q", Base: regress.Some("https://a.example/a"),
	}); example.Minimal.Input != want || example.Input != original {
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
	prober := regress.Prober{
		Expect: regress.WHATWG, Known: func(o regress.Observation) bool { return o.Input == inputs[0] },
	}
	got, err := prober.Probe(regress.RFC, slices.Values(inputs), nil)
	if err != nil || got.Known != 1 || len(got.Departures) != 1 || got.Departures[0].Field != regress.Host {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAHostThatMayBeNewerThanOurTablesIsUndecided(t *testing.T) {
	unassigned := []regress.Input{{Text: "http://a\U0005F000.example/"}}
	got, err := regress.Prober{Expect: regress.WHATWG}.Probe(always(host("xn--a.example")),
		slices.Values(unassigned), nil)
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

func minimalTexts(groups []regress.DepartureGroup) (texts []string) {
	for _, g := range groups {
		texts = append(texts, g.Examples[0].Minimal.Input.Text)
	}
	slices.Sort(texts)
	return texts
}

// failingOn is WHATWG's parser, but for its answers to inputs that have one of the keys.
func failingOn(answers map[string]regress.Answer) regress.Func {
	return func(in regress.Input) regress.Answer {
		for text, answer := range answers {
			if strings.Contains(in.Text, text) {
				return answer
			}
		}
		a, _ := regress.WHATWG.Parse(in)
		return a
	}
}

func numbered(format string, n int) []regress.Input {
	inputs := make([]regress.Input, n)
	for i := range inputs {
		inputs[i].Text = fmt.Sprintf(format, i)
	}
	return inputs
}

func TestCrashesWithDifferentMessagesStayApart(t *testing.T) {
	parser := failingOn(map[string]regress.Answer{
		"?~": {Fault: regress.Crash, Error: "index out of range"},
		"?!": {Fault: regress.Crash, Error: "nil dereference"},
	})
	inputs := slices.Concat(numbered("http://h/%d?~", 30), numbered("http://h/%d?!", 1))
	got := minimalTexts(departures(t, regress.WHATWG, parser, inputs...))
	if !slices.Equal(got, []string{"http://a.example/?!", "http://a.example/?~"}) {
		t.Errorf("got %q", got)
	}
}

func TestOnlyAFewKnownCrashesAreShrunk(t *testing.T) {
	inputs := numbered("http://h/%d~", 10)
	last := inputs[len(inputs)-1]
	prober := regress.Prober{Expect: regress.WHATWG, Known: func(o regress.Observation) bool { return o.Input != last }}
	var shrunk []regress.Input
	_, err := prober.Probe(failingOn(map[string]regress.Answer{"~": {Fault: regress.Crash}}), slices.Values(inputs),
		func(o regress.Observation) error {
			if o.Minimal != nil {
				shrunk = append(shrunk, o.Input)
			}
			return nil
		})
	if err != nil || !slices.Equal(shrunk, append(inputs[:3:3], last)) {
		t.Errorf("shrunk %v, %v", shrunk, err)
	}
}

func TestARareBugShowsAfterManyOfAnother(t *testing.T) {
	parser := failingOn(map[string]regress.Answer{"~": {}, "_": {}})
	inputs := append(numbered("http://h/%d~", 5500), regress.Input{Text: "http://my_host/"})
	got := departures(t, regress.WHATWG, parser, inputs...)
	if texts := minimalTexts(got); !slices.Equal(texts, []string{"http://a.example/~", "http://a_b.example/"}) ||
		got[0].Count != 5500 {
		t.Errorf("got %q, the first for %d inputs", texts, got[0].Count)
	}
}

func TestShrinkingStaysOnItsBugWithOnlyAnHref(t *testing.T) {
	parser := regress.Func(func(in regress.Input) regress.Answer {
		a, _ := regress.WHATWG.Parse(in)
		href := strings.TrimSuffix(strings.ReplaceAll(a.Fields[regress.Href].Text, "+", "%20"), "?")
		return regress.Answer{Valid: a.Valid, Fields: regress.Fields{regress.Href: regress.Some(href)}}
	})
	got := minimalTexts(departures(t, regress.WHATWG, parser, regress.Input{Text: "http://h/?a+b"}))
	if !slices.Equal(got, []string{"http://a.example/?+"}) {
		t.Errorf("got %q", got)
	}
}

func TestAnInvalidBaseIsShrunkToAnInput(t *testing.T) {
	wrapsPort := rewriting(func(in *regress.Input) {
		in.Text = strings.ReplaceAll(in.Text, ":65536", ":0")
		in.Base.Text = strings.ReplaceAll(in.Base.Text, ":65536", ":0")
	})
	got := departures(t, regress.WHATWG, wrapsPort, regress.Input{Text: "b", Base: regress.Some("http://h:65536/")})
	if minimal := got[0].Examples[0].Minimal.Input; minimal != (regress.Input{Text: "http://a.example:65536/"}) {
		t.Errorf("shrunk to %+v", minimal)
	}
}

func TestACauseThatDoesNotExplainTheDepartureIsNotCited(t *testing.T) {
	stopsAtNUL := rewriting(func(in *regress.Input) { in.Text, _, _ = strings.Cut(in.Text, "\x00") })
	if got := departures(
		t, regress.WHATWG, stopsAtNUL, regress.Input{Text: "http://a\x00@b/"},
	); got[0].Citation != nil {
		t.Errorf("cites %s", got[0].Citation.URL)
	}
}

func TestDotSegmentsThatAreKeptAreAGroupOfTheirOwn(t *testing.T) {
	base := regress.Some("http://h/a")
	got := departures(t, regress.RFC, regress.Func(func(in regress.Input) regress.Answer {
		a, _ := regress.RFC.Parse(in)
		path := map[string]string{"?q": "/", "..": "/.."}[in.Text]
		if path != "" && in.Base.Present {
			a.Fields = regress.Fields{regress.Path: regress.Some(path)}
		}
		return a
	}), regress.Input{Text: "?q", Base: base}, regress.Input{Text: "..", Base: base})
	if texts := minimalTexts(got); !slices.Equal(texts, []string{"..", "?q"}) {
		t.Errorf("got %q", texts)
	}
}

func TestAnHrefAloneFollowsTheLenientSplitOnlyIfItIsThat(t *testing.T) {
	for href, want := range map[string]regress.Follows{
		"http://h/a b":   regress.FollowsLenient,
		"http://h/a%20b": regress.FollowsWHATWG,
		"http://h/a":     regress.FollowsNone,
	} {
		answer := regress.Answer{Valid: true, Fields: regress.Fields{regress.Href: regress.Some(href)}}
		got, err := regress.Probe(always(answer), slices.Values([]regress.Input{{Text: " http://h/a b"}}), nil)
		if err != nil || got.Follows[want] != 1 {
			t.Errorf("%s: got %v, %v", href, got.Follows, err)
		}
	}
}
