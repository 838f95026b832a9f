package regress_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/compare/regress"
)

func allowing(t *testing.T, p regress.Parser, input string, allow ...regress.Allowable) (profile regress.Profile, isAllowed bool) {
	t.Helper()
	profile, err := regress.Prober{Expect: regress.RFC, Allow: allow}.Probe(p, slices.Values(texts(input)), func(o regress.Observation) error {
		isAllowed = o.Allowed
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return profile, isAllowed
}

func TestWhatIsAllowed(t *testing.T) {
	for _, c := range []struct {
		input string
		allow []regress.Allowable
		want  bool
	}{
		{"HTTP://A.example:80/a/./b", []regress.Allowable{regress.Normalization}, true},
		{"http://a.example", []regress.Allowable{regress.Normalization}, true},
		{"http://0x7f.1/", []regress.Allowable{regress.Normalization}, false},
		{"http://a.example/é", []regress.Allowable{regress.IRI}, true},
		{"http://a.example/\u202e", []regress.Allowable{regress.IRI}, false}, // RFC 3987, section 4.1
		{"http://a.example/é b", []regress.Allowable{regress.IRI}, false},
		{"http://a.example/é b", []regress.Allowable{regress.IRI, "character-escaped"}, true},
		{"http://0x7f.1/a b", []regress.Allowable{"character-escaped"}, false},
	} {
		profile, isAllowed := allowing(t, regress.WHATWG, c.input, c.allow...)
		if isAllowed != c.want || (len(profile.Departures) == 0) != c.want {
			t.Errorf("%q with %v: allowed is %t, with the groups %q", c.input, c.allow, isAllowed, minimalTexts(profile.Departures))
		}
	}
}

func TestWhatIsAllowedHidesNoOtherDeparture(t *testing.T) {
	losesTheHost := rewriting(func(in *regress.Input) {
		if strings.Contains(in.Text, ";") {
			in.Text = "http://other.example/"
		}
	})
	profile, isAllowed := allowing(t, losesTheHost, "http://A.example/a b;c", "character-escaped", regress.Normalization)
	if isAllowed || len(profile.Departures) != 1 || !profile.Departures[0].ForeignHost {
		t.Errorf("got %+v", profile.Departures)
	}
}

func TestTheWordThatClearsTheMost(t *testing.T) {
	inputs := texts("http://A.example/", "http://a.example:80/", "http://a.example/a b")
	profile, err := regress.Prober{Expect: regress.RFC}.Probe(regress.WHATWG, slices.Values(inputs), nil)
	if err != nil || *profile.MostClearing != (regress.Clearing{Allow: regress.Normalization, Count: 2}) {
		t.Errorf("got %+v, %v", profile.MostClearing, err)
	}
}
