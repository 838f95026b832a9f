package run

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress/known"
)

// This file is the table "How a run ends" of docs/runs.md.

func (r *Run) writesAccepted() bool { return r.Update || r.Prune }

// storedFile returns the path of the accept file or the baseline that is to be written, or "".
func (r *Run) storedFile() string {
	if r.writesAccepted() {
		return r.Accept
	}
	return r.Baseline
}

// makesAClaim reports whether someone will rely on the run, because it has a gate or writes a stored file.
func (r *Run) makesAClaim() bool { return r.Gate.IsSet() || r.storedFile() != "" }

// NoScheme is the message for a run in which no input has a scheme or a base.
const NoScheme = "no input has a scheme; give --base for relative links"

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
	needed := slices.Concat([]compare.Severity{compare.SeverityNone}, r.Gate.severities)
	if r.Gate.TwoHosts {
		needed = append(needed, compare.SeverityDestination)
	}
	for _, severity := range needed {
		if reason := r.coverage.CannotShow[severity]; reason != "" && r.Gate.IsSet() {
			return fmt.Sprintf("%s cannot pass: %s", r.Gate.Flags(), reason)
		}
	}
	return ""
}

// end writes the stored file and returns the exit status, once the run has seen every input.
func (r *Run) end() error {
	a := &r.Account
	stores := r.storedFile() != ""
	isEmpty := a.total() == 0 && a.Unreadable == 0
	// If an input trips the gate, the run exits with 1, even though too little was compared for a pass.
	isTripEnough := r.hasComparedTrip && a.Misread == "" && !stores
	switch {
	case len(a.Incomplete) > 0 && stores:
		return r.fail("a file could not be read whole")
	case len(a.Incomplete) > 0:
		return process.Trouble
	case a.Shortfall != "" && !isTripEnough:
		return r.fail(a.Shortfall)
	case isEmpty && r.NeedsInputs && r.makesAClaim():
		return r.fail(r.noInputs())
	case isEmpty:
		r.Warn(r.fail(r.noInputs()).Error())
		return nil
	case a.total() == 0 && (stores || r.NeedsInputs || !r.Gate.IsSet()):
		return r.fail("no entry could be read (see --from, --column and --encoding)")
	case a.Unreadable > 0 && r.writesAccepted():
		return r.fail("what could not be read may have accepted findings; mend it, or leave its file out")
	}
	if err := cmp.Or(r.storeAccepted(), r.storeBaseline()); err != nil || a.Tripped == 0 {
		return err
	}
	if flags := r.Gate.Flags(); flags != "" {
		r.Warnf("%s: tripped by %s", flags, a.WhatTripped())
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
	if r.files != nil && len(r.files.Files) == 0 {
		text = "--exclude leaves no file to read"
	}
	if r.files != nil && len(r.files.Files) == 1 {
		file := r.files.Files[0]
		text = fmt.Sprintf("%s has no inputs, read as %s (see --from and --encoding)", file.Name(), file.Format)
	}
	if r.Baseline != "" {
		text += "; give a file of URLs, or --builtin"
	}
	return text
}

func (r *Run) storeAccepted() error {
	if !r.writesAccepted() {
		return nil
	}
	if r.Prune {
		r.Accepted.Prune(r.scope())
	}
	var total int
	err := r.Save(r.Accept, func(w io.Writer) (err error) {
		total, err = r.Accepted.Write(w)
		return err
	})
	if err != nil {
		return err
	}
	noun := map[known.Kind]string{known.Accept: "finding", known.Departures: "departure"}[r.AcceptKind]
	added, removed := screen.Number(r.Accepted.Added), screen.Number(r.Accepted.Removed)
	r.Warnf("%s now accepts %s: %s added, %s removed", r.Accept, screen.Count(total, noun), added, removed)
	return nil
}

func (r *Run) storeBaseline() error {
	switch r.Baseline {
	case "":
		return nil
	case "-":
		if err := r.recording.Write(os.Stdout); err != nil {
			return err
		}
	default:
		if err := r.Save(r.Baseline, r.recording.Write); err != nil {
			return err
		}
		inputs := screen.Count(r.recording.Inputs, "input")
		r.Warnf("%s records %s, with %s", r.Baseline, inputs, screen.Words(r.recording.Fields))
	}
	if r.changed > 0 {
		r.Warnf("it has another answer than before for %s", screen.Count(r.changed, "input"))
	}
	if n := r.recording.WithCredential; n > 0 && r.ownInputs == nil {
		const warning = "the baseline has %s with a password or another credential, unmasked, " +
			"since it needs its exact inputs"
		r.Warnf(warning, screen.Count(n, "input"))
	}
	return nil
}
