package regress_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

var goParser = regress.Func(func(in regress.Input) regress.Answer {
	u, err := url.Parse(in.Text)
	switch {
	case in.Base.Present:
		return regress.Answer{Skip: true}
	case err != nil:
		return regress.Answer{}
	}
	return regress.Answer{Valid: true, Fields: regress.Fields{regress.Href: regress.Some(u.String())}}
})

// holdTitle checks a title's severities and cause against one input, and returns its words on what differs.
func holdTitle(t *testing.T, title string, in regress.Input, severity compare.Severity) (what string) {
	t.Helper()
	word, rest, _ := strings.Cut(title, ": ")
	what, cause, hasCause := strings.Cut(rest, ", with ")
	if word != severity.String() {
		t.Errorf("%s: %q has the severity %s", title, in.Text, severity)
	}
	isIt := func(f compare.Finding) bool { return string(f.ID) == cause }
	if hasCause && !slices.ContainsFunc(in.Compare().Causes(), isIt) {
		t.Errorf("%s: %q lacks that cause", title, in.Text)
	}
	return what
}

func TestATitleHoldsForEveryInputOfProbe(t *testing.T) {
	var all []regress.Observation
	profile, err := regress.Prober{Expect: regress.RFC}.Probe(goParser, regress.BuiltinInputs(),
		func(o regress.Observation) error {
			all = append(all, o)
			return nil
		})
	if err != nil || len(profile.Departures) < 5 {
		t.Fatal(err, len(profile.Departures))
	}
	for _, o := range slices.DeleteFunc(all, func(o regress.Observation) bool { return o.Departure == nil }) {
		i, _ := profile.GroupOf(o.MinimalInputs()[0].Input)
		what := holdTitle(t, profile.Departures[i].Title, o.Input, o.Severity)
		field, _, _ := strings.Cut(o.Title(), " ")
		if what != o.Title() && (!strings.HasSuffix(what, "differs") || !strings.Contains(what, field)) {
			t.Errorf("%s: on %q it %s", what, o.Input.Text, o.Title())
		}
	}
}

func TestATitleHoldsForEveryInputOfCheckAndMatrix(t *testing.T) {
	var drifts regress.Grouper[regress.Drift]
	var rows regress.Grouper[regress.Row]
	baseline, err := regress.Snapshot(regress.WHATWG, regress.BuiltinInputs())
	if err != nil {
		t.Fatal(err)
	}
	found, _, err := baseline.Check(regress.RFC)
	if err != nil || len(found) == 0 {
		t.Fatal(err)
	}
	for _, d := range found {
		drifts.AddDrift(d, d)
	}
	for _, g := range drifts.Groups() {
		for _, d := range g.Examples {
			what := holdTitle(t, g.Title, d.Input, d.Severity())
			if strings.HasPrefix(what+d.Title(), "newly") && what != d.Title() ||
				d.Changes[0].Field == "valid" && what != d.Title() {
				t.Errorf("%s: %q is %s", g.Title, d.Input.Text, d.Title())
			}
		}
	}
	parsers := map[string]regress.Parser{"go": goParser, "whatwg": regress.WHATWG}
	err = regress.Matrix(parsers, regress.BuiltinInputs(), func(r regress.Row) (err error) {
		if r.Severity > compare.SeverityNone {
			_, err = rows.AddRow(&r, nil, func() regress.Row { return r })
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, g := range rows.Groups() {
		for _, r := range g.Examples {
			name, isVerdict := strings.CutSuffix(holdTitle(t, g.Title, r.Input, r.Severity), " rejects")
			if isVerdict != (r.Answers["go"].Valid != r.Answers["whatwg"].Valid) || r.Answers[name].Valid {
				t.Errorf("%s: %q has the answers %v", g.Title, r.Input.Text, r.Answers)
			}
		}
	}
}

func TestALimitOnLengthIsOneGroup(t *testing.T) {
	asked := 0
	limited := regress.Func(func(in regress.Input) (a regress.Answer) {
		if asked++; len(in.Text) <= 65536 {
			a, _ = regress.RFC.Parse(in)
		}
		return a
	})
	long := strings.Repeat("ab,", 30_000)
	inputs := []regress.Input{{Text: "http://a.example/" + long}, {Text: "http://a.example/x/" + long + long}}
	profile, err := regress.Prober{Expect: regress.RFC}.Probe(limited, slices.Values(inputs), nil)
	if err != nil || len(profile.Departures) != 1 || asked > 500 {
		t.Errorf("got %d groups after %d answers, %v", len(profile.Departures), asked, err)
	}
}

func TestShrinkingKeepsTheDamage(t *testing.T) {
	cuts := regress.Func(func(in regress.Input) regress.Answer {
		href, _, _ := strings.Cut(in.Text, "\u2028")
		return regress.Answer{Valid: true, Fields: regress.Fields{regress.Href: regress.Some(href)}}
	})
	inputs := []regress.Input{{Text: "http://a.example/#a\u2028z"}, {Text: "http://a.example/#é"}}
	profile, err := regress.Prober{Expect: regress.RFC}.Probe(cuts, slices.Values(inputs), nil)
	if err != nil || len(profile.Departures) != 2 {
		t.Fatal(err, profile.Departures)
	}
	if g := profile.Departures[1]; !strings.Contains(g.Title, "changes its fragment") ||
		!strings.Contains(g.Examples[0].Minimal.Input.Text, "\u2028") {
		t.Errorf("got %s for %q", g.Title, g.Examples[0].Minimal.Input.Text)
	}
}

func TestAnOpenRedirectCountsAsTwoHosts(t *testing.T) {
	parsers := map[string]regress.Parser{"rfc": regress.RFC, "whatwg": regress.WHATWG}
	for text, want := range map[string]bool{"http:/b.example": true, "http:/EXAMPLE.test": false, "https:/a": false} {
		in := regress.Input{Text: text, Base: regress.Some("https://example.test/login")}
		err := regress.Matrix(parsers, slices.Values([]regress.Input{in}), func(r regress.Row) error {
			if r.TwoHosts != want || r.NoHost != want {
				t.Errorf("%s: got %v and %v", text, r.TwoHosts, r.NoHost)
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestWhatWithinReturnsPassesItAgain(t *testing.T) {
	inputs := slices.AppendSeq([]regress.Input{{Text: "https://evil.example%60.example.test/"}},
		regress.BuiltinInputs())
	for _, in := range inputs {
		for _, limit := range []compare.Severity{compare.SeveritySpelling, compare.SeverityVerdict} {
			u, err := compare.Within(in.Text, in.Compare().Base, limit)
			if err != nil {
				continue
			}
			if again, err := compare.Within(u.String(), nil, limit); err != nil || again.String() != u.String() {
				t.Errorf("%q gives %q, and then %q, %v", in.Text, u, again, err)
			}
		}
	}
}

func TestARejectionMayHideAnotherDeparture(t *testing.T) {
	p := regress.Func(func(in regress.Input) regress.Answer {
		fields := regress.Fields{regress.Host: regress.Some("x")}
		return regress.Answer{Valid: !strings.Contains(in.Text, "~"), Fields: fields}
	})
	profile, err := regress.Probe(p, slices.Values([]regress.Input{{Text: "http://a.example/~"}}), nil)
	if err != nil || len(profile.Departures) != 2 {
		t.Errorf("got %v, %v", profile.Departures, err)
	}
}
