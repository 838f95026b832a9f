package run

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
	"github.com/urlrift/urlrift/compare"
)

// This file is the table "How a run ends" of docs/runs.md.

// storedFile is the path of the one that is to be written, or "".
func (r *Run) storedFile() string {
	if r.Update {
		return r.Accept
	}
	return r.Baseline
}

// makesAClaim reports whether anything will rest on the run: a pass, or a stored file.
func (r *Run) makesAClaim() bool { return r.Gate.IsSet() || r.storedFile() != "" }

// testsParser is false only for report.
func (r *Run) testsParser() bool { return r.AcceptKind != store.Accept }

// NoScheme is why a list of relative links, or of something else, cannot be judged.
const NoScheme = "no input has a scheme; give --base for relative links, or --from if the file is no list"

const noEntryRead = "no entry could be read (see --from, --column and --encoding)"

// shortfall says why too little was compared for the gate or the stored file, or is "".
func (r *Run) shortfall() string {
	a := &r.Account
	switch {
	case !r.makesAClaim():
		return ""
	case a.Misread != "":
		return a.Misread
	case a.total() == 0:
		return ""
	case a.ByGap[NoGap] == 0 && a.ByGap[NoURL] > 0:
		return "nothing was compared: " + NoScheme
	case a.ByGap[NoGap] == 0:
		return "nothing was compared: " + strings.Join(a.Gaps(), ", and ")
	}
	needed := append([]compare.Severity{compare.SeverityNone}, r.Gate.severities...)
	if r.Gate.twoHosts {
		needed = append(needed, compare.SeverityDestination)
	}
	for _, severity := range needed {
		if reason := r.cannotShow[severity]; reason != "" && r.Gate.IsSet() {
			return fmt.Sprintf("%s cannot pass: %s", r.Gate.flags(), reason)
		}
	}
	return ""
}

// Gaps has a phrase for each reason why some inputs were not compared.
func (a *Account) Gaps() (phrases []string) {
	for gap := PastLimit; gap < NoURL; gap++ {
		if n := a.ByGap[gap]; n > 0 {
			phrases = append(phrases, screen.Count(n, "input")+" "+gap.Phrase())
		}
	}
	return phrases
}

// end is for a run that has seen every input.
func (r *Run) end() error {
	a := &r.Account
	stores := r.storedFile() != ""
	isEmpty := a.total() == 0 && a.Unreadable == 0
	// A trip that names an input says more than that little was compared.
	hasOwnTrip := a.Tripped > a.Unreadable+a.ByGap[Alone] && a.Misread == ""
	switch {
	case len(a.Incomplete) > 0 && stores:
		return r.fail("a file could not be read whole")
	case len(a.Incomplete) > 0:
		return process.Trouble
	case a.Shortfall != "" && (stores || !hasOwnTrip):
		return r.fail(a.Shortfall)
	case isEmpty && r.testsParser() && r.makesAClaim():
		return r.fail(r.noInputs())
	case isEmpty:
		r.Warn(r.fail(r.noInputs()).Error())
		return nil
	case a.total() == 0 && (stores || r.testsParser() || !r.Gate.IsSet()):
		return r.fail(noEntryRead)
	case a.Unreadable > 0 && r.Update:
		return r.fail("what could not be read may have accepted findings; mend it, or leave its file out")
	}
	if err := r.store(); err != nil {
		return err
	}
	if a.Tripped == 0 {
		return nil
	}
	if !r.Gate.isImplied {
		r.Warnf("%s: tripped by %s", r.Gate.flags(), a.WhatTripped())
	}
	return process.Tripped
}

// fail returns an error that also says what became of the stored file.
func (r *Run) fail(reason string) error {
	path := r.storedFile()
	switch {
	case path == "" || path == "-":
		return errors.New(reason)
	case exists(path):
		return fmt.Errorf("%s is left as it was: %s", path, reason)
	}
	return fmt.Errorf("%s is not written: %s", path, reason)
}

func (r *Run) noInputs() string {
	text := "the files have no inputs"
	if files := r.files.Files; len(files) == 1 {
		text = fmt.Sprintf("%s has no inputs, read as %s (see --from and --encoding)", files[0].Name(), files[0].Format)
	}
	if r.Baseline != "" {
		text += "; give a file of URLs, or --builtin"
	}
	return text
}

// Explain adds to a command's error that --output still has the report of another run.
func (r *Run) Explain(err error) error {
	_, namesTheFile := errors.AsType[*store.WriteError](err)
	if err == nil || r.hasOutput || namesTheFile || !exists(r.Output) {
		return err
	}
	return fmt.Errorf("%w\n%s is left as it was, and is not the report of this run", err, r.Output)
}

// store writes the accept file or the baseline, if there is one to write.
func (r *Run) store() error {
	switch {
	case r.Update:
		return r.storeAccepted()
	case r.Baseline != "":
		return r.storeBaseline()
	}
	return nil
}

func (r *Run) storeAccepted() error {
	if err := r.Save(r.Accept, r.accepted.Write); err != nil {
		return err
	}
	noun := "finding"
	if r.AcceptKind == store.Departures {
		noun = "departure"
	}
	total, added, removed := r.accepted.Counts()
	r.Warnf("%s now accepts %s: %s added, %s removed", r.Accept, screen.Count(total, noun), screen.Number(added), screen.Number(removed))
	return nil
}

func (r *Run) storeBaseline() (err error) {
	if r.Baseline == "-" {
		err = r.recording.Write(os.Stdout)
	} else {
		err = r.Save(r.Baseline, r.recording.Write)
	}
	if err != nil {
		return err
	}
	if r.Baseline != "-" {
		r.Warnf("%s records %s, with %s", r.Baseline, screen.Count(r.recording.Inputs, "input"), screen.Words(r.recording.Fields))
	}
	if r.changed > 0 {
		r.Warnf("it has another answer than before for %s", screen.Count(r.changed, "input"))
	}
	if n := r.recording.WithPassword; n > 0 && r.builtIn == nil {
		r.Warnf("the baseline has %s with a password, unmasked, since it needs its exact inputs", screen.Count(n, "input"))
	}
	return nil
}
