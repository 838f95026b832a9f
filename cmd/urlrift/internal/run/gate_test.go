package run

import (
	"testing"

	"github.com/urlrift/urlrift/compare"
)

// judgementOf is what report's judge makes of an input.
func judgementOf(input string) *Judgement {
	c := compare.Compare(input, nil)
	j := &Judgement{Frames: c, FramesAgree: c.Outcome == compare.Agree}
	j.Input.Text = input
	for _, cause := range c.Causes() {
		j.Findings = append(j.Findings, Finding{Finding: cause})
	}
	return j
}

func gateOf(t *testing.T, failOn, allow string) (g Gate) {
	t.Helper()
	if failOn != "" && g.FailOn(failOn) != nil || allow != "" && g.AllowList(allow) != nil {
		t.Fatalf("--fail-on %q --allow %q is refused", failOn, allow)
	}
	return g
}

func TestWhatTripsTheGate(t *testing.T) {
	const (
		spelling    = "http://H/"
		verdict     = "http://h/a b"
		path        = "http://h/a/%2e%2e/"
		destination = "http://0x7f.1/"
	)
	for _, tc := range []struct {
		failOn, allow, input string
		trips                bool
	}{
		{"", "", destination, false},
		{"spelling", "", "http://h/", false},
		{"spelling", "", spelling, true},
		{"content", "", spelling, false},
		{"verdict", "", verdict, true},
		{"verdict", "", path, true},
		{"path", "", verdict, false},
		{"path", "", path, true},
		{"destination", "", path, false},
		{"destination", "", destination, true},
		{"destination,verdict", "", verdict, true},
		{"agree", "", "http://h/", true},
		{"agree", "", spelling, false},
		{"whatwg-only", "", verdict, true},
		{"whatwg-only", "", path, false},
		{"host-case", "", spelling, true},
		{"host-case", "", verdict, false},
		{"two-hosts", "", destination, false},
		{"verdict", "character-escaped", verdict, false},
		{"verdict", "character-escaped", "http://h/a b/%2e%2e/", true},
		{"whatwg-only", "character-escaped", "http://H/a b", false},
		{"verdict", "iri", "http://h/é", false},
		{"verdict", "iri", "http://faß.example/", true},
	} {
		r, j := &Run{Options: Options{Gate: gateOf(t, tc.failOn, tc.allow)}}, judgementOf(tc.input)
		if r.weigh(j); j.Trips != tc.trips {
			t.Errorf("%+v: got %t", tc, j.Trips)
		}
	}
}

func TestAParsersFindingTripsTheGate(t *testing.T) {
	for _, tc := range []struct {
		failOn  string
		gap     Gap
		finding Finding
		trips   bool
	}{
		{"path", NoGap, Finding{OtherSeverity: compare.SeverityPath}, true},
		{"path", NoGap, Finding{OtherSeverity: compare.SeverityVerdict}, false},
		{"two-hosts", NoGap, Finding{TwoHosts: true}, true},
		{"host-case", NoGap, Finding{Causes: []compare.CauseID{"host-case"}}, true},
		{"destination", Fault, Finding{}, true},
		{"destination", PastLimit, Finding{Allowed: true}, true},
		{"destination", TooFewParsers, Finding{}, true},
		{"destination", Skipped, Finding{}, false},
		{"", Fault, Finding{}, false},
	} {
		r, j := &Run{Options: Options{Gate: gateOf(t, tc.failOn, "")}}, &Judgement{
			Gap: tc.gap, Findings: []Finding{tc.finding},
		}
		if r.weigh(j); j.Trips != tc.trips {
			t.Errorf("%+v: got %t", tc, j.Trips)
		}
	}
}
