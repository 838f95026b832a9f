package regress_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

func allowing(
	t *testing.T, p regress.Parser, input string, allow ...regress.Allowable,
) (profile regress.Profile, isAllowed bool) {
	t.Helper()
	profile, err := regress.Prober{Expect: regress.RFC, Allow: allow}.Probe(p, slices.Values(texts(input)),
		func(o regress.Observation) error {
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
		{"http://a.example/é b[]", []regress.Allowable{regress.Lenient}, true},
		{"http://0x7f.1/a b", []regress.Allowable{regress.Lenient}, false},
		{"/a", []regress.Allowable{"no-base"}, true},
	} {
		profile, isAllowed := allowing(t, regress.WHATWG, c.input, c.allow...)
		if isAllowed != c.want || (len(profile.Departures) == 0) != c.want {
			t.Errorf("%q with %v: allowed is %t, with the groups %q",
				c.input, c.allow, isAllowed, minimalTexts(profile.Departures))
		}
	}
}

func TestWhatIsAllowedHidesNoOtherDeparture(t *testing.T) {
	losesTheHost := rewriting(func(in *regress.Input) {
		if strings.Contains(in.Text, ";") {
			in.Text = "http://other.example/"
		}
	})
	profile, isAllowed := allowing(t, losesTheHost, "http://A.example/a b;c", "character-escaped",
		regress.Normalization)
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

func TestNoBaseAllowsOnlyAParserThatTakesNoReference(t *testing.T) {
	rejectsAQuery := regress.Func(func(in regress.Input) regress.Answer {
		if strings.Contains(in.Text, "?") {
			return regress.Answer{}
		}
		a, _ := regress.RFC.Parse(in)
		return a
	})
	if _, isAllowed := allowing(t, rejectsAQuery, "/a?q", "no-base"); isAllowed {
		t.Error("the rejection of a query is allowed")
	}
}

func TestManyAllowedInputsHideNoLaterDeparture(t *testing.T) {
	inputs := append(numbered("http://a.example/é%d", 5100), regress.Input{Text: "http://a.example/a b?é"})
	profile, err := regress.Prober{Expect: regress.RFC, Allow: []regress.Allowable{regress.IRI}}.Probe(regress.WHATWG,
		slices.Values(inputs), nil)
	if err != nil || profile.Departing != 1 {
		t.Errorf("%d inputs depart, %v", profile.Departing, err)
	}
}

func TestNormalizationTrimsAndCutsNothing(t *testing.T) {
	for field, values := range map[regress.Field][2]string{
		regress.Query: {"q", "q "}, regress.Host: {"a", "a\n"}, regress.Port: {"80", "80/x"},
		regress.Href: {"http://a/", "http://a/\r\n"},
	} {
		with := func(text string) regress.Answer {
			return regress.Answer{
				Valid: true, Fields: regress.Fields{regress.Scheme: regress.Some("http"), field: regress.Some(text)},
			}
		}
		allow, frames := []regress.Allowable{regress.Normalization}, new(compare.Compare("http://a/", nil))
		if regress.Allows(allow, frames, nil, with(values[0]), with(values[1])) {
			t.Errorf("%s: %q are the same", field, values)
		}
	}
}

func TestNoCauseAllowsAMadeUpField(t *testing.T) {
	in := regress.Input{Text: "http://a.example/a b"}
	for field, value := range map[regress.Field]string{
		regress.Host: "other.example", regress.Href: "http://other.example/a%20b", regress.RequestTarget: "/admin",
	} {
		allow, causes := []regress.Allowable{"character-escaped"}, []compare.CauseID{"character-escaped"}
		a, _ := regress.WHATWG.Parse(in)
		isAllowed := func() bool { return regress.Allows(allow, new(in.Compare()), causes, a) }
		if !isAllowed() {
			t.Error("WHATWG's own answer is not allowed")
		}
		if a.Fields[field] = regress.Some(value); isAllowed() {
			t.Errorf("the %s %s is allowed", field, value)
		}
	}
}
