// Package run is the one way from a command's inputs to its exit status:
//
//	files → located inputs → judge → set aside, allowed or accepted? → gate → output
//
// A command gives the run a judge and an output. The run calls both, and alone decides how it ends.
package run

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"sync/atomic"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/compare/regress/known"
)

// Options are the settings of a run, which its judge and its output may read too.
type Options struct {
	Gate   Gate
	Filter Filter
	// Redactor masks what the output shows of the inputs.
	Redactor redact.Redactor

	Output string // a path, or "" for standard output
	// IsEarlierOutput, if set, tells by a file's start that an earlier run wrote the file. The output
	// may then replace the file, even though it is in a folder of inputs.
	IsEarlierOutput func(start string) bool

	Accept     string // a path, or ""
	AcceptKind known.Kind
	Update     bool   // the run adds its findings to the accept file
	Prune      bool   // the run removes the stale entries of the accept file
	Baseline   string // the path of the baseline to write, "-" for standard output, or "" for none

	// ListsAdded makes the output list the findings that Update adds. Otherwise it counts them as accepted.
	ListsAdded bool
	// NeedsInputs makes a run with no inputs an error if it has a gate or a file to store. Otherwise that is
	// a warning.
	NeedsInputs bool
}

// A Run is one command's work on its inputs.
type Run struct {
	Options
	*process.Process
	Account  Account
	Accepted *known.List // nil without --accept

	files     *read.Selection // nil unless the inputs are in files
	reader    *read.Reader
	ownInputs iter.Seq[regress.Input] // the inputs, unless they are in files

	recording store.Recording
	coverage  Coverage

	judged          atomic.Int64 // the results of a judge that takes the inputs one by one
	changed         int          // the inputs that have another answer in the new baseline than in the old
	hasComparedTrip bool         // an input tripped the gate, and not just because only one parser took it
	hasOutput       bool         // the output has been written
	showsRemarks    bool         // the output says how the files were read, and the user will see it
	showsStream     bool         // results go to a terminal as they come
}

// New checks the paths that are to be written, and reads the accept file.
func New(p *process.Process, o Options) (*Run, error) {
	r := &Run{Options: o, Process: p}
	r.Account = Account{
		Filtered: o.Filter.IsSet(), Redacted: o.Redactor.Level == redact.Secrets,
		Coverage: read.NewCoverage(), SetAside: map[compare.NoteID]int{}, Hints: []string{}, Hosts: []HostCount{},
	}
	if err := r.checkPaths(); err != nil {
		return nil, err
	}
	if o.Accept == "" {
		return r, nil
	}
	var err error
	r.Accepted, err = known.Load(o.Accept, o.AcceptKind, o.Update, o.Redactor)
	if err == nil && !r.makesAClaim() {
		p.Warn("--accept is given without --fail-on, so nothing will fail")
	}
	return r, err
}

// A Result is what a judge finds for one input. Its type embeds a [Judgement].
type Result interface{ judgement() *Judgement }

// A Tally adds up the results R of a judge to a summary S.
type Tally[R Result, S any] interface {
	// Add takes each result in the order of the inputs, once the run has weighed it.
	Add(R) error
	// Summary is called after the last result. The run completes the account afterwards.
	Summary(*Account) (S, Coverage)
}

// A Judge yields a result for each input, in order.
type Judge[R Result, S any] interface {
	Judge(inputs iter.Seq[regress.Input], yield func(R) error) error
	Tally[R, S]
}

// Coverage is what a judge could have found, and what it could not.
type Coverage struct {
	// CannotShow gives the reason for each severity that the judge could not have found. A gate on such a
	// severity cannot pass. A reason under the severity none keeps every gate from passing.
	CannotShow map[compare.Severity]string
	// Parsers tells which known departures the judge could have found, as in [known.Scope].
	Parsers []string
	// Hints say what the user might do about what was not found.
	Hints []string
}

// An Output gets each result in order, between a beginning and an end. It decides
// nothing. Any of its functions may be nil.
type Output[R, S any] struct {
	Begin func() error
	Stream[R]
	End func(summary S) error
	// HasRemarks says that the output tells how the files were read.
	HasRemarks bool
}

// A Stream is the part of an output that gets each result.
type Stream[R any] struct {
	// Append formats a result. It may be called on many goroutines, and keeps nothing.
	Append func(b []byte, result R) []byte
	// Write gets what Append made, in the order of the input.
	Write func(formatted []byte) error
}

// Do judges the inputs one by one, writes the output and any stored file, and returns how the run ends.
func Do[R Result, S any](r *Run, judge Judge[R, S], open func(io.Writer) Output[R, S]) error {
	return do(r, judge, open, func(stream Stream[R]) error {
		return judge.Judge(r.inputs(), func(result R) error {
			r.judged.Add(1)
			r.weigh(result.judgement())
			if err := r.count(result.judgement(), 1); err != nil {
				return err
			}
			if err := judge.Add(result); err != nil || stream.Append == nil {
				return err
			}
			return stream.Write(stream.Append(nil, result))
		})
	})
}

// do runs a loop over the inputs between the beginning and the end of the output.
func do[R Result, S any](r *Run, t Tally[R, S], open func(io.Writer) Output[R, S], loop func(Stream[R]) error) error {
	sawEveryInput := false
	write := func(w io.Writer) error {
		out := open(w)
		r.showsStream = out.Append != nil && w == os.Stdout && process.IsTerminal(os.Stdout)
		r.showsRemarks = out.HasRemarks && w == os.Stdout
		if out.Begin != nil {
			if err := out.Begin(); err != nil {
				return err
			}
		}
		stopProgress := r.showProgress()
		err := loop(out.Stream)
		stopProgress()
		if err != nil {
			return err
		}
		sawEveryInput = true
		summary, coverage := t.Summary(&r.Account)
		r.closeAccount(coverage)
		if out.End == nil {
			return nil
		}
		return out.End(summary)
	}
	var err error
	if r.Output == "" {
		err = write(os.Stdout)
	} else {
		err = r.Save(r.Output, write)
	}
	if err == nil || sawEveryInput && process.IsClosedPipe(err) {
		r.hasOutput = true
		return r.end()
	}
	if process.IsClosedPipe(err) && (r.makesAClaim() || len(r.Account.Incomplete) > 0) {
		return process.Trouble // a gate that has not seen every input must not pass
	}
	return err
}

// Explain adds a line to a command's error if the file of --output still holds an earlier run's report.
func (r *Run) Explain(err error) error {
	_, namesTheFile := errors.AsType[*store.WriteError](err)
	if err == nil || r.hasOutput || namesTheFile || !exists(r.Output) {
		return err
	}
	return fmt.Errorf("%w\n%s is left as it was, and is not the report of this run", err, r.Output)
}
