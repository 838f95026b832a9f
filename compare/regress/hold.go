package regress

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
)

// T is the part of [testing.TB] that the helpers use.
type T interface {
	Helper()
	Errorf(format string, args ...any)
}

// HoldTo fails the test for each input on which p does not answer as want does,
// which is usually a [Frame].
func HoldTo(t T, p, want Parser, inputs ...Input) {
	t.Helper()
	b, err := Snapshot(want, slices.Values(inputs))
	if len(inputs) == 0 {
		err = errors.New("there are no inputs to hold the parser to")
	}
	hold(t, p, b, err)
}

// HoldToBaseline fails the test for each input on which p has drifted from the
// file at path: a baseline, or urltestdata.json.
func HoldToBaseline(t T, p Parser, path string) {
	t.Helper()
	f, err := os.Open(path)
	var b *Baseline
	if err == nil {
		defer f.Close()
		b, err = ReadBaseline(f, path)
	}
	hold(t, p, b, err)
}

func hold(t T, p Parser, b *Baseline, err error) {
	t.Helper()
	var drifts []Drift
	if err == nil {
		drifts, _, err = b.Check(p)
	}
	if err != nil {
		t.Errorf("%v", err)
	}
	for _, d := range drifts {
		message := quote(Some(d.Input.Text))
		if d.Input.Base.Present {
			message += " against " + quote(d.Input.Base)
		}
		for _, c := range d.Changes {
			message += fmt.Sprintf("\n\t%s is %s, want %s", c.Field, quote(c.New), quote(c.Old))
		}
		if d.Error != "" {
			message += fmt.Sprintf("\n\terror: %q", d.Error)
		}
		t.Errorf("%s", strings.TrimPrefix(d.Input.Source+": "+message, ": "))
	}
}

func quote(v compare.Value) string {
	if !v.Present {
		return "absent"
	}
	return fmt.Sprintf("%.200q", v.Text)
}
