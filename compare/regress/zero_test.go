package regress_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// failures stands in for a *testing.T, and keeps what it is told.
type failures []string

func (*failures) Helper() {}

func (f *failures) Errorf(format string, args ...any) { *f = append(*f, fmt.Sprintf(format, args...)) }

var plainInput = regress.Input{Text: "https://example.test/"}

// missingParsers are the values of type Parser that have nothing to run.
var missingParsers = []struct {
	name   string
	parser regress.Parser
	want   string // in the error
}{
	{"nil", nil, "is nil"},
	{"nil Func", regress.Func(nil), "is nil"},
	{"nil Program", (*regress.Program)(nil), "NewProgram"},
	{"zero Program", new(regress.Program), "NewProgram"},
	{"zero Frame", regress.Frame(""), "unknown frame"},
	{"unknown Frame", regress.Frame("RFC"), "unknown frame"},
}

func TestHoldingNoParserFails(t *testing.T) {
	for _, tc := range missingParsers {
		for call, run := range map[string]func(regress.T){
			"as p":    func(t regress.T) { regress.HoldTo(t, tc.parser, regress.RFC, plainInput) },
			"as want": func(t regress.T) { regress.HoldTo(t, regress.RFC, tc.parser, plainInput) },
			"as both": func(t regress.T) { regress.HoldTo(t, tc.parser, tc.parser, plainInput) },
			"to file": func(t regress.T) {
				regress.HoldToBaseline(t, tc.parser, "../../testdata/baseline-v1-exec.jsonl")
			},
		} {
			var got failures
			run(&got)
			if len(got) != 1 || !strings.Contains(got[0], tc.want) {
				t.Errorf("%s %s: got %q, want %q", tc.name, call, got, tc.want)
			}
		}
		var got failures
		regress.HoldToBaseline(&got, tc.parser, "../../testdata/baseline-v1.jsonl")
		if len(got) != 1 {
			t.Errorf("%s to a baseline of both frames: got %q, want one failure", tc.name, got)
		}
	}
}

func TestHoldingToNothingFails(t *testing.T) {
	var got failures
	regress.HoldTo(&got, regress.RFC, regress.RFC)
	regress.HoldToBaseline(&got, regress.RFC, "")
	if len(got) != 2 {
		t.Errorf("got %q, want two failures", got)
	}
}

func TestRunningNoParserIsAnError(t *testing.T) {
	inputs := slices.Values([]regress.Input{plainInput})
	for _, tc := range missingParsers {
		_, probed := regress.Probe(tc.parser, inputs, nil)
		_, from := regress.Migrate(tc.parser, regress.RFC, inputs, nil)
		_, to := regress.Migrate(regress.RFC, tc.parser, inputs, nil)
		for i, err := range []error{probed, from, to} {
			if err == nil || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("%s, call %d: got %v, want %q", tc.name, i, err, tc.want)
			}
		}
		if program, ok := tc.parser.(*regress.Program); ok {
			program.Close()
		}
	}
}

func TestANilSequenceHasNoInputs(t *testing.T) {
	if b, err := regress.Snapshot(regress.RFC, nil); err != nil || b.Len() != 0 {
		t.Errorf("Snapshot: %v, %v", b, err)
	}
	if profile, err := regress.Probe(regress.RFC, nil, nil); err != nil || profile.Total != 0 {
		t.Errorf("Probe: %v, %v", profile, err)
	}
	if migration, err := regress.Migrate(regress.RFC, regress.WHATWG, nil, nil); err != nil || migration.Total != 0 {
		t.Errorf("Migrate: %v, %v", migration, err)
	}
}

func TestZeroValues(t *testing.T) {
	if got := (regress.Drift{}).Severity(); got != compare.SeverityNone {
		t.Errorf("a drift without changes has the severity %v", got)
	}
	var b regress.Baseline
	if got := drift(t, &b, regress.RFC); got != nil || !strings.Contains(written(t, &b), `"inputs":0`) {
		t.Errorf("drift %q, written as %s", got, written(t, &b))
	}
	for _, zero := range []any{
		regress.Answer{}, regress.CauseProfile{}, regress.Change{}, regress.DepartureGroup{}, regress.Drift{},
		regress.ImpactGroup{}, regress.Input{}, regress.Migration{}, regress.Move{}, regress.Observation{},
		regress.Profile{},
	} {
		if _, err := json.Marshal(zero); err != nil {
			t.Errorf("%T: %v", zero, err)
		}
	}
}

func TestAnUnknownFaultIsNoAnswer(t *testing.T) {
	inputs := slices.Values([]regress.Input{plainInput})
	for _, valid := range []bool{false, true} {
		p := regress.Func(func(regress.Input) regress.Answer {
			return regress.Answer{Valid: valid, Fault: "other", EmptyOrAbsent: []regress.Field{"other"}}
		})
		if profile, err := regress.Probe(p, inputs, nil); err != nil || profile.Follows[regress.FollowsNone] != 1 {
			t.Errorf("Probe: %v, %v", profile, err)
		}
		if migration, err := regress.Migrate(regress.RFC, p, inputs, nil); err != nil ||
			migration.Impacts[0].Count != 1 {
			t.Errorf("Migrate: %v, %v", migration, err)
		}
	}
}
