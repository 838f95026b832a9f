package regress_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/urlrift/urlrift/compare/regress"
)

func TestOnlyNewDeparturesFailATest(t *testing.T) {
	path := filepath.Join(t.TempDir(), "known.jsonl")
	hold := func(update bool, p regress.Parser, inputs ...regress.Input) (f failures) {
		regress.KnownDepartures{Path: path, Update: update}.HoldTo(&f, p, regress.WHATWG, inputs...)
		return f
	}
	builtIn := slices.Collect(regress.BuiltinInputs())
	own := regress.Input{Text: "http://0x7f.9/caf\xe9", Base: regress.Some("http://h/")}
	if f := hold(false, regress.RFC, own); len(f) != 1 || !strings.Contains(f[0], "no such file") {
		t.Errorf("with no file: %q", f)
	}
	if f := slices.Concat(hold(true, regress.RFC, builtIn...), hold(false, regress.RFC, builtIn...)); len(f) > 0 {
		t.Fatalf("after an update: %q", f[0])
	}
	if f := hold(false, regress.RFC, own); len(f) != 1 {
		t.Errorf("a new input: %q", f)
	}
	if f := slices.Concat(hold(true, regress.RFC, own), hold(false, regress.RFC, append(builtIn, own)...)); len(f) > 0 {
		t.Errorf("after an update for another input: %q", f[0])
	}
	if f := hold(false, always(host("other.example")), own); len(f) != 1 {
		t.Errorf("another wrong answer: %q", f)
	}
	if f := slices.Concat(hold(true, regress.WHATWG, own), hold(false, regress.RFC, own)); len(f) != 1 {
		t.Errorf("a mended bug that came back: %q", f)
	}
}

func TestAFileOfKnownDeparturesInATest(t *testing.T) {
	const entry = `{"input":"http://u:**@0x7f.1/","base":null,"severity":"destination","fields":["host"],` +
		`"answer":{"host":"0x7f.1"},"redacted":true}`
	const first, second = `{"urlrift":"departures","version":1}` + "\n", `{"urlrift":"departures","version":2}` + "\r\n"
	with := func(old, replacement string) string { return strings.Replace(entry, old, replacement, 1) }
	for text, want := range map[string]string{
		"\ufeff" + second + "\r\n" + entry:     "",
		first + with("**", "pw"):               "",
		second + with(`,"redacted":true`, ""):  "host is",
		second + "<<<<<<< HEAD":                "known.jsonl:2: a merge conflict marker",
		second + with("//u:", "//*:"):          "host is",
		`{"urlrift":"departures","version":3}`: "newer",
		`{"urlrift":"accept","version":2}`:     "this is an accept file",
	} {
		known := regress.KnownDepartures{Path: filepath.Join(t.TempDir(), "known.jsonl")}
		if err := os.WriteFile(known.Path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		var f failures
		known.HoldTo(&f, always(host("0x7f.1")), regress.WHATWG, regress.Input{Text: "http://u:pw@0x7f.1/"})
		if (len(f) == 0) != (want == "") || !strings.Contains(strings.Join(f, ""), want) {
			t.Errorf("%s: got %q, want %q", text, f, want)
		}
	}
}

func TestKnownDeparturesFromABaseline(t *testing.T) {
	known := regress.KnownDepartures{Path: filepath.Join(t.TempDir(), "known.jsonl"), Update: true}
	baseline := filepath.Join(t.TempDir(), "urltestdata.json")
	if err := os.WriteFile(
		baseline, []byte(`[{"input": "http://[", "base": null, "failure": true}]`), 0o600,
	); err != nil {
		t.Fatal(err)
	}
	var f failures
	known.HoldToBaseline(&f, always(host("a")), baseline)
	known.Update = false
	if known.HoldToBaseline(&f, always(host("a")), baseline); len(f) > 0 {
		t.Errorf("got %q", f)
	}
	if known.HoldToBaseline(&f, always(host("b")), baseline); len(f) == 0 {
		t.Error("other drift passes")
	}
}

func TestWhatIsAllowedIsNotInTheFile(t *testing.T) {
	known := regress.KnownDepartures{
		Path: filepath.Join(t.TempDir(), "known.jsonl"), Update: true,
		Allow: []regress.Allowable{regress.Normalization},
	}
	var f failures
	known.HoldTo(&f, regress.WHATWG, regress.RFC, texts("http://A/", "http://0x7f.1/")...)
	text, err := os.ReadFile(known.Path)
	if err != nil || len(f) > 0 || !strings.Contains(string(text), "0x7f.1") ||
		strings.Contains(string(text), "http://A/") {
		t.Errorf("got %s, %q, %v", text, f, err)
	}
}

func TestUpdateMasksAndKeepsOtherInputsEntries(t *testing.T) {
	const other = `{"input":"http://other/","base":null,"severity":"verdict","fields":["valid"],` +
		`"answer":{"valid":"false"},"reason":"ours"}`
	known := regress.KnownDepartures{Path: filepath.Join(t.TempDir(), "known.jsonl"), Update: true}
	if err := os.WriteFile(known.Path, []byte(`{"urlrift":"departures","version":2}`+"\n"+other), 0o600); err != nil {
		t.Fatal(err)
	}
	var f failures
	withSecrets := regress.Input{Text: "http://u:ZQ@0x7f.1/?token=ZQ"}
	known.HoldTo(&f, regress.RFC, regress.WHATWG, withSecrets)
	known.Update = false
	known.HoldTo(&f, regress.RFC, regress.WHATWG, withSecrets)
	text, err := os.ReadFile(known.Path)
	if err != nil || len(f) > 0 || strings.Contains(string(text), "ZQ") || !strings.Contains(string(text), other) {
		t.Errorf("got %s, %q, %v", text, f, err)
	}
}

func TestTestsOfBothFramesShareAFile(t *testing.T) {
	path, inputs := filepath.Join(t.TempDir(), "known.jsonl"), texts("http://0x7f.1/", "http://h/?token=a'b")
	var f failures
	for _, update := range []bool{true, false} {
		known := regress.KnownDepartures{Path: path, Update: update}
		known.HoldTo(&f, regress.RFC, regress.WHATWG, inputs...)
		known.HoldTo(&f, regress.RFC, regress.RFC, inputs...)
		known.HoldTo(&f, regress.WHATWG, regress.WHATWG, texts("http://h/?token=a-b")...)
	}
	if len(f) > 0 {
		t.Errorf("got %q", f)
	}
}

func TestAFailureShowsNoPassword(t *testing.T) {
	var f failures
	regress.HoldTo(&f, regress.RFC, regress.WHATWG, texts("http://u:ZQ@0x7f.1/?token=ZQ")...)
	if len(f) != 1 || strings.Contains(f[0], "ZQ") || !strings.Contains(f[0], "127.0.0.1") {
		t.Errorf("got %q", f)
	}
}

func TestAnInputWithoutAnExpectedAnswerFailsATest(t *testing.T) {
	pastLimit := regress.Input{Text: "http://h/" + strings.Repeat("a", 300_000)}
	crashes := regress.Func(func(regress.Input) regress.Answer { panic("no") })
	updating := regress.KnownDepartures{Path: filepath.Join(t.TempDir(), "known.jsonl"), Update: true}
	var f failures
	regress.HoldTo(&f, regress.WHATWG, regress.RFC, pastLimit)
	updating.HoldTo(&f, always(host("h")), regress.RFC, pastLimit)
	regress.HoldTo(&f, crashes, crashes, plainInput)
	if got := strings.Count(strings.Join(f, ""), "nothing to hold the parser to"); got != 3 {
		t.Errorf("got %.300q", f)
	}
}

func TestUpdateNeedsAPath(t *testing.T) {
	var f failures
	regress.KnownDepartures{Update: true}.HoldTo(&f, regress.RFC, regress.RFC, plainInput)
	if len(f) != 1 || !strings.Contains(f[0], "needs a Path") {
		t.Errorf("got %q", f)
	}
}

func TestATestPassesWhatProbeDoes(t *testing.T) {
	var f failures
	regress.HoldTo(&f, always(host("xn--9ca.example")), regress.WHATWG, regress.Input{Text: "http://é\u0378.example/"})
	lenient := regress.KnownDepartures{Allow: []regress.Allowable{regress.Lenient}}
	lenient.HoldTo(&f, child(t, "lax", time.Minute), regress.RFC, regress.Input{Text: "http://a.example/\xff"})
	if len(f) > 0 {
		t.Errorf("got %q", f)
	}
}
