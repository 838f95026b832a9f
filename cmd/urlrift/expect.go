package main

import (
	"errors"
	"fmt"
	"iter"
	"os"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/known"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/tally"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// An expectation is probe --expect, with its gate and its known departures.
type expectation struct {
	frame  *regress.Frame
	gate   tally.Gate
	accept string
	update bool

	known   *known.List // nil without --accept
	tripped int
}

func newExpectation(flags *pflag.FlagSet) *expectation {
	e := new(expectation)
	e.frame = choiceFlag(flags, "expect", "list every departure from the standard of this `FRAME`", "", regress.RFC, regress.WHATWG)
	gateFlag(flags, &e.gate)
	flags.StringVar(&e.accept, "accept", "", "let the known departures in this `FILE` pass")
	flags.BoolVar(&e.update, "update", false, "rewrite the --accept file to hold this run's departures")
	return e
}

func (e *expectation) prepare() (err error) {
	switch {
	case e.update && e.accept == "":
		return errors.New("--update needs --accept FILE")
	case *e.frame == "" && (e.gate.IsSet() || e.accept != ""):
		return errors.New("--fail-on and --accept need --expect rfc or --expect whatwg")
	case e.accept != "":
		e.known, err = known.Load(e.accept, e.update)
	}
	return err
}

func (e *expectation) isKnown(o regress.Observation) bool {
	return e.known != nil && e.known.Accepts(known.EntryOf(o.Input, o.Changes, render.DepartureLabel(o)))
}

// trips judges one input. A fault trips any gate, as does an input past a limit.
func (e *expectation) trips(o regress.Observation) bool {
	if o.Departure == nil {
		return o.Follows == regress.NotProbed && e.gate.IsSet()
	}
	if o.Known || e.update {
		return false
	}
	findings := []compare.Finding{{Severity: o.Severity}}
	// An input's own causes may have nothing to do with the bug. One that is not
	// shrunk is like an earlier one that was, whose causes have been judged.
	if o.Minimal != nil {
		for _, id := range o.Minimal.Causes {
			findings = append(findings, compare.Finding{ID: id})
		}
	}
	return e.gate.Trips(o.Outcome, findings) || e.gate.IsSet() && o.Answer.Fault != ""
}

func (e *expectation) run(a *app, tested *parsers.Parser, in *inputs, all iter.Seq[regress.Input], as format) error {
	prober := regress.Prober{Expect: *e.frame, Known: e.isKnown}
	profile, err := prober.Probe(tested.Parser, all, func(o regress.Observation) error {
		if e.trips(o) {
			e.tripped++
		}
		if e.known != nil && (o.Undecided || o.Follows == regress.SkippedInput) {
			e.known.Keep(o.Input)
		}
		if as != formatJSONL {
			return nil
		}
		return render.JSONLine(os.Stdout, o)
	})
	if isClosedPipe(err) && (e.gate.IsSet() || e.update) {
		return statusTrouble // a gate that has not seen every input must not pass
	}
	if err != nil {
		return err
	}
	if err := e.write(a, tested, &profile, as); err != nil && !isClosedPipe(err) {
		return err
	}
	if in.anyFailed() {
		return statusTrouble
	}
	return e.conclude(a, &profile)
}

func (e *expectation) write(a *app, tested *parsers.Parser, profile *regress.Profile, as format) error {
	gone := []known.Gone{}
	if e.known != nil {
		gone = e.known.Gone()
	}
	switch as {
	case formatJSONL:
		for _, line := range render.NotJudged(profile) {
			a.warn(line)
		}
		for _, g := range gone {
			a.warnf("gone: %s (%s)", g.Label, screen.Count(g.Count, "known departure"))
		}
		return nil
	case formatJSON:
		return render.JSON(os.Stdout, struct {
			profileDocument
			Expect  regress.Frame `json:"expect"`
			Gone    []known.Gone  `json:"gone"`
			Tripped int           `json:"tripped"`
		}{profileDocumentOf(tested, profile), *e.frame, gone, e.tripped})
	default:
		return a.print(func(page *screen.Page) {
			o := render.NewOutline(page, as == formatMarkdown)
			render.Departures(o, tested.String(), *e.frame, profile)
			o.Gone(gone)
		})
	}
}

// conclude updates the file of known departures, and applies the gate.
func (e *expectation) conclude(a *app, profile *regress.Profile) error {
	answered := profile.Total - profile.Follows[regress.SkippedInput] - profile.Follows[regress.NotProbed]
	switch {
	case e.update && answered == 0:
		return fmt.Errorf("%s is left as it was: the parser answered no input, so nothing was compared", e.accept)
	case e.update:
		if err := a.save(e.accept, e.known.Write); err != nil {
			return err
		}
		a.warnf("%s now accepts %s", e.accept, screen.Count(e.known.Len(), "departure"))
	}
	if e.tripped > 0 {
		a.warnf("--fail-on %s: tripped by %s", &e.gate, screen.Count(e.tripped, "input"))
		return statusTripped
	}
	if e.gate.IsSet() && answered == 0 {
		return errors.New("the parser answered no input, so the gate has nothing to pass")
	}
	return nil
}
