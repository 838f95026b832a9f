package regress

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
)

// T is the part of [testing.TB] that the helpers use.
type T interface {
	Helper()
	Errorf(format string, args ...any)
}

// HoldTo fails the test if p does not answer each input as want does, which is usually a [Frame].
// It prints each such input, or groups of them if there are over ten. It also fails if a parser is nil,
// if there is no input, or if want gives no answer, as a frame gives none past a limit.
func HoldTo(t T, p, want Parser, inputs ...Input) {
	t.Helper()
	KnownDepartures{}.HoldTo(t, p, want, inputs...)
}

// HoldTo is [HoldTo] for all but the known departures.
func (k KnownDepartures) HoldTo(t T, p, want Parser, inputs ...Input) {
	t.Helper()
	if want == nil {
		t.Errorf("there is nothing to hold the parser to: want is nil")
		return
	}
	if len(inputs) == 0 {
		t.Errorf("there are no inputs to hold the parser to")
		return
	}
	b, err := Snapshot(want, slices.Values(inputs))
	if err != nil {
		t.Errorf("%v", err)
		return
	}
	for in, wanted := range b.All() {
		if wanted.Fault != "" {
			t.Errorf("there is nothing to hold the parser to: want gave a %s on %s", wanted.Fault,
				describe(Drift{Input: in, Error: wanted.Error}))
			return
		}
	}
	// This label makes want count as a standard, so that p may give fewer fields than want does.
	b.Parser = WebPlatformTests
	frame, _ := want.(Frame)
	k.hold(t, p, b, frame)
}

// HoldToBaseline fails the test for each input on which p has drifted from the
// file at path: a baseline, or urltestdata.json. It also fails if p is nil.
func HoldToBaseline(t T, p Parser, path string) {
	t.Helper()
	KnownDepartures{}.HoldToBaseline(t, p, path)
}

// HoldToBaseline is [HoldToBaseline] for all but the known departures. Update leaves the
// baseline as it is.
func (k KnownDepartures) HoldToBaseline(t T, p Parser, path string) {
	t.Helper()
	f, err := os.Open(path)
	if err != nil {
		t.Errorf("%v", err)
		return
	}
	defer f.Close()
	b, err := ReadBaseline(f, path)
	if err != nil {
		t.Errorf("%v", err)
		return
	}
	k.hold(t, p, b, "")
}

// hold fails the test for each drift from b that is not known. The frame is the one whose answers b holds,
// or is empty.
func (k KnownDepartures) hold(t T, p Parser, b *Baseline, frame Frame) {
	t.Helper()
	if p == nil { // Check would take it for both frames, and test no parser
		t.Errorf("%v (to check a baseline of both frames, call Baseline.Check)", errNoParser)
		return
	}
	drifts, current, err := b.Check(p)
	if err != nil {
		t.Errorf("%v", err)
		return
	}
	if _, skipped := b.ComparedWith(current); skipped == b.Len() && len(drifts) == 0 {
		t.Errorf("every input was skipped, so nothing was compared")
		return
	}
	var grouper Grouper[Drift]
	drifted := map[Input]bool{}
	for _, d := range drifts {
		drifted[d.Input] = true
	}
	drifts, err = k.newDrifts(drifts, p, current, frame)
	if err != nil {
		t.Errorf("%v", err)
	}
	const mostSingly = 10
	if len(drifts) <= mostSingly {
		for _, d := range drifts {
			t.Errorf("%s", describe(d))
		}
		return
	}
	for in, a := range current.All() {
		if !drifted[in] {
			grouper.AddUnaffected(in, a.Valid)
		}
	}
	for _, d := range drifts {
		grouper.AddDrift(d, d)
	}
	for _, g := range grouper.Groups() {
		d := slices.MinFunc(g.Examples, func(a, b Drift) int { return a.Input.length() - b.Input.length() })
		d.Changes = d.Changes[:1]
		t.Errorf("%s, on %d of the inputs, such as %s", asDeparture.Replace(g.Title), g.Count, describe(d))
	}
}

var asDeparture = strings.NewReplacer("newly", "wrongly")

// describe masks credentials, since a test's output ends up in logs.
func describe(d Drift) string {
	mask := redact.Redactor{Level: redact.Credentials, IsPublic: isBuiltIn}.MaskOf(redact.Input(d.Input))
	d.Input, d.Error = Input(mask.Input), mask.Message(d.Error)
	message := quote(Some(d.Input.Text))
	if d.Input.Source != "" {
		message = d.Input.Source + ": " + message
	}
	if d.Input.Base.Present {
		message += " against " + quote(d.Input.Base)
	}
	for _, c := range d.Changes {
		if c.Lost && c.Field != skipField {
			message += fmt.Sprintf("\n\t%s is no longer given", c.Field)
			continue
		}
		got, want := mask.Value(string(c.Field), c.New), mask.Value(string(c.Field), c.Old)
		message += fmt.Sprintf("\n\t%s is %s, want %s", c.Field, quote(got), quote(want))
	}
	if d.Error != "" {
		message += fmt.Sprintf("\n\terror: %q", d.Error)
	}
	return message
}

func quote(v compare.Value) string {
	if !v.Present {
		return "absent"
	}
	return fmt.Sprintf("%.200q", v.Text)
}
