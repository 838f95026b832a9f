package regress_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/compare/regress"
)

// lenientAbout is RFC 3986's parser, but that it takes what the replacer mends, as it is written.
func lenientAbout(pairs ...string) regress.Func {
	return func(in regress.Input) regress.Answer {
		written, _ := regress.RFC.Parse(in)
		if written.Valid || in.Base.Present {
			return written
		}
		mended, _ := regress.RFC.Parse(regress.Input{Text: strings.NewReplacer(pairs...).Replace(in.Text)})
		return regress.Answer{Valid: mended.Valid, Fields: regress.Fields{regress.Href: regress.Some(in.Text)}}
	}
}

func TestAGraveBugDoesNotHideBehindAHarmlessOne(t *testing.T) {
	groups := departures(t, regress.RFC, lenientAbout("é", "e", "a[", "["),
		append(slices.Collect(regress.BuiltinInputs()), regress.Input{Text: "http://a[::1]/"})...)
	for _, shown := range []string{"é", "a["} {
		if !slices.ContainsFunc(groups, func(g regress.DepartureGroup) bool {
			return strings.Contains(g.Examples[0].Minimal.Input.Text, shown)
		}) {
			t.Errorf("%s heads no group of %q", shown, minimalTexts(groups))
		}
	}
}

func TestOneBugIsNotSplitByHTTPAndHTTPS(t *testing.T) {
	p := rewriting(func(in *regress.Input) { in.Text = strings.ReplaceAll(in.Text, ";", "") })
	if groups := departures(
		t, regress.WHATWG, p, texts("http://h/a;b", "https://h/c;d", "https://h/;")...,
	); len(groups) != 1 {
		t.Errorf("got %q", minimalTexts(groups))
	}
}

func TestAGroupsCausesAreThoseOfItsExample(t *testing.T) {
	for _, g := range departures(t, regress.WHATWG, regress.RFC, first(1500, 3)...) {
		if minimal := g.Examples[0].Minimal; !slices.Equal(g.Causes, minimal.Causes) {
			t.Errorf("%q has %v, and its group %v", minimal.Input.Text, minimal.Causes, g.Causes)
		}
	}
}

func TestShrinkingNeverEndsOnAKnownDeparture(t *testing.T) {
	known := map[string]bool{}
	prober := regress.Prober{
		Expect: regress.WHATWG, Known: func(o regress.Observation) bool { return known[o.Input.Text] },
	}
	for range 3 {
		profile, err := prober.Probe(regress.RFC, slices.Values(texts("https://u@shop.example:443/a/b?c=d#e")), nil)
		if err != nil || len(profile.Departures) != 1 {
			t.Fatal(profile, err)
		}
		minimal := profile.Departures[0].Examples[0].Minimal.Input.Text
		if known[minimal] {
			t.Fatalf("%q is known", minimal)
		}
		known[minimal] = true
	}
}

func TestAPortOfAnySizeIsAnAnswer(t *testing.T) {
	for _, number := range []string{"65536", "99999999999999999999999"} {
		var a regress.Answer
		if err := a.UnmarshalJSON(
			[]byte(`{"valid":true,"port":` + number + "}"),
		); err != nil || a.Fields[regress.Port].Text != number {
			t.Errorf("%s: %+v, %v", number, a, err)
		}
	}
}
