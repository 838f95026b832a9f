package regress_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

func first(n int, seed uint64) (inputs []regress.Input) {
	for in := range regress.Generate(seed) {
		inputs = append(inputs, in)
		if len(inputs) == n {
			break
		}
	}
	return inputs
}

func probe(t *testing.T, p regress.Parser, inputs ...regress.Input) regress.Profile {
	t.Helper()
	profile, err := regress.Probe(p, slices.Values(inputs), nil)
	if err != nil {
		t.Fatal(err)
	}
	return profile
}

func TestGenerateIsSeededAndReachesEveryCause(t *testing.T) {
	if !slices.Equal(first(50, 1), first(50, 1)) || slices.Equal(first(50, 1), first(50, 2)) {
		t.Error("the seed does not decide the inputs")
	}
	for seed := range uint64(5) {
		seen := map[compare.CauseID]bool{}
		for _, in := range first(10_000, seed) {
			for _, f := range in.Compare().Causes() {
				seen[f.ID] = true
			}
		}
		for _, cause := range compare.Catalogue() {
			if !seen[cause.ID] {
				t.Errorf("seed %d misses %s", seed, cause.ID)
			}
		}
	}
}

func TestEachFrameFollowsItself(t *testing.T) {
	for frame, follows := range map[regress.Frame]regress.Follows{
		regress.RFC: regress.FollowsRFC, regress.WHATWG: regress.FollowsWHATWG,
	} {
		if p := probe(t, frame, first(1000, 1)...); p.Follows[follows]+p.Follows[regress.FollowsBoth] != 1000 ||
			p.Follows[follows] == 0 {
			t.Errorf("%s: %v", frame, p.Follows)
		}
	}
}

func always(a regress.Answer) regress.Func { return func(regress.Input) regress.Answer { return a } }

func host(text string) regress.Answer {
	return regress.Answer{Valid: true, Fields: regress.Fields{regress.Host: regress.Some(text)}}
}

func TestFollows(t *testing.T) {
	const backslash = `http://a\@b/`
	noQuery := regress.Answer{
		Valid: true, Fields: regress.Fields{regress.Query: {}, regress.Href: regress.Some("http://h/")},
	}
	blind := noQuery
	blind.EmptyOrAbsent = []regress.Field{regress.Query}
	for _, tc := range []struct {
		input  string
		answer regress.Answer
		want   regress.Follows
	}{
		{backslash, host("a"), regress.FollowsWHATWG},
		{backslash, host("b"), regress.FollowsLenient},
		{backslash, host("c"), regress.FollowsNone},
		{backslash, regress.Answer{}, regress.FollowsRFC},
		{"http://[", regress.Answer{}, regress.FollowsBoth},
		{"http://h:80/", host("h"), regress.FollowsBoth},
		{"http://h/?", noQuery, regress.FollowsNone},
		{"http://h/?", blind, regress.FollowsBoth},
		{"http://g/?", blind, regress.FollowsNone},
		{"http://h/?a", blind, regress.FollowsNone},
		{strings.Repeat("/", 2000), host("h"), regress.NotProbed},
	} {
		if got := probe(t, always(tc.answer), regress.Input{Text: tc.input}).Follows; got[tc.want] != 1 {
			t.Errorf("%.20q answered with %v: got %v, want %s", tc.input, tc.answer, got, tc.want)
		}
	}
}

func TestAForeignHostComesFirstAndIsShrunk(t *testing.T) {
	cutsAtSemicolon := regress.Func(func(in regress.Input) regress.Answer {
		a, _ := regress.RFC.Parse(in)
		if name, _, cut := strings.Cut(a.Fields[regress.Host].Text, ";"); cut {
			return host(name)
		}
		return regress.Answer{}
	})
	got := probe(t, cutsAtSemicolon, regress.Input{Text: "x:a"}, regress.Input{Text: "x:b"}, regress.Input{
		Text: "x://u@a;b.example/c?d", Base: regress.Some("x:/"),
	}).Departures
	want := regress.Departure{ForeignHost: true, FramesAgree: true, Field: regress.Host, Kind: regress.Changed}
	if len(got) != 2 || got[0].Departure != want || got[1].Kind != regress.Rejected || got[1].Count != 2 {
		t.Fatalf("got %+v", got)
	}
	if minimal := got[0].Examples[0].Minimal.Input; minimal != (regress.Input{Text: "http://a;b.example/"}) {
		t.Errorf("shrunk to %+v", minimal)
	}
}

func TestMigrate(t *testing.T) {
	dropsQuery := always(regress.Answer{Valid: true, Fields: regress.Fields{regress.Query: {}}})
	for _, tc := range []struct {
		input string
		to    regress.Parser
		want  regress.Impact
	}{
		{"http://h/", regress.WHATWG, regress.Unchanged},
		{"/a", regress.WHATWG, regress.NewlyRejected},
		{"http://h/a b", regress.WHATWG, regress.NewlyAccepted},
		{"http://0x1/", regress.WHATWG, regress.HostChanged},
		{"http://H/a/%2e", regress.WHATWG, regress.PathChanged},
		{"http://H:80?'", regress.WHATWG, regress.ContentChanged},
		{"http://H:80?a", regress.WHATWG, regress.Respelled},
		{
			"http://h/?a&b",
			always(regress.Answer{Valid: true, Fields: regress.Fields{regress.Href: regress.Some("http://h/?a%26b")}}),
			regress.ContentChanged,
		},
		{
			"http://h:80/", always(regress.Answer{Valid: true, Fields: regress.Fields{regress.Port: {}}}),
			regress.Respelled,
		},
		{"http://h/?a", dropsQuery, regress.ContentChanged},
		{"http://h/", regress.Func(func(regress.Input) regress.Answer { panic("boom") }), regress.NoAnswer},
	} {
		m, err := regress.Migrate(regress.RFC, tc.to, slices.Values([]regress.Input{{Text: tc.input}}), nil)
		if i := slices.IndexFunc(m.Impacts, func(g regress.ImpactGroup) bool {
			return g.Count == 1
		}); err != nil || m.Impacts[i].Impact != tc.want {
			t.Errorf("%q: got %+v, %v; want %s", tc.input, m, err, tc.want)
		}
	}
}
