package regress_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/compare/regress"
)

func TestTheFuzzerFindsABugThatTheBuiltInInputsMiss(t *testing.T) {
	folder := t.TempDir() // the fuzzer writes what it finds into its working folder
	program := filepath.Join(folder, "fuzz.test")
	if os.Getenv("URLRIFT_LONG") == "" {
		t.Skip("it takes minutes; set URLRIFT_LONG")
	}
	build := exec.Command("go", "test", "-c", "-fuzz", "Parser", "-o", program, "../../testdata/fuzz")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if out, err := exec.Command(program).CombinedOutput(); err != nil {
		t.Fatalf("the built-in inputs fail: %s", out)
	}
	fuzzer := exec.Command(program, "-test.fuzz=Parser", "-test.fuzztime=9m", "-test.fuzzminimizetime=1x",
		"-test.fuzzcachedir="+folder)
	fuzzer.Dir = folder
	if out, _ := fuzzer.CombinedOutput(); !strings.Contains(string(out), `"http://a.example/?~~"`) {
		t.Errorf("the bug was not found: %s", out)
	}
}

// A new input for a known departure passes.
func FuzzAKnownDeparture(f *testing.F) {
	dropsQuery := regress.Func(func(in regress.Input) regress.Answer {
		a, _ := regress.RFC.Parse(in)
		if strings.Contains(a.Fields[regress.Query].Text, "~") {
			a.Fields[regress.Query] = regress.Some("")
		}
		return a
	})
	known := regress.KnownDepartures{Path: filepath.Join(f.TempDir(), "known.jsonl"), Update: true}
	f.Add("https://other.example/b?x=~y#z", "")
	known.Fuzz(f, dropsQuery, regress.RFC)
}
