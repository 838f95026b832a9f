// Package run is the one way from a command's inputs to its exit status:
//
//	files → located inputs → judge → accepted? → gate → output
//
// A command gives it a judge and an output. The run alone decides how it ends.
package run

import (
	"errors"
	"io"
	"iter"
	"os"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/redact"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// Options are what the flags of every such command say.
type Options struct {
	Gate   Gate
	Filter Filter
	Jobs   int
	// Distinct asks report to count the distinct URLs.
	Distinct bool
	// Mask is how much of the inputs the output hides.
	Mask redact.Level

	// IsEarlierOutput, if set, tells by its start a file that the output may replace, though
	// a folder stands for it.
	IsEarlierOutput func(start string) bool

	Output     string // a path, or "" for standard output
	Accept     string // a path, or ""
	AcceptKind store.Kind
	Update     bool   // the accept file is to be written
	Baseline   string // the path of one that is to be written, or "-", or ""
}

// A Run is one command's work on its inputs.
type Run struct {
	Options
	*process.Process
	Redactor redact.Redactor
	Account  Account

	files   *read.Selection // nil unless the inputs are in files
	reader  *read.Reader
	builtIn iter.Seq[regress.Input]

	accepted  *store.List // nil without --accept
	hosts     hostCounts
	recording *store.Recording

	cannotShow   [compare.SeverityDestination + 1]string // the reasons
	changed      int                                     // the answers that the baseline is to have anew
	hasURL       bool                                    // some input of a parser had a scheme or a base
	hasOutput    bool                                    // it has been written
	showsRemarks bool                                    // the output says how the files were read, and the user will see it
	showsStream  bool                                    // results go to a terminal as they come
}

// New checks the paths that are to be written, and reads the accept file.
func New(p *process.Process, o Options) (*Run, error) {
	r := &Run{Options: o, Process: p, Redactor: redact.New(o.Mask)}
	r.Account = Account{Filtered: o.Filter.IsSet(), Redacted: o.Mask == redact.Secrets, Coverage: read.NewCoverage(), Hints: []string{}}
	r.hosts.byHost = map[string]*int{}
	r.Account.SetAside = map[compare.NoteID]int{}
	if r.testsParser() && len(o.Gate.Notes()) > 0 {
		return nil, errors.New("--fail-on takes a note's id only in report and compare")
	}
	if err := r.checkPaths(); err != nil {
		return nil, err
	}
	if o.Accept == "" {
		return r, nil
	}
	// It is read even for --update, which must not overwrite a file of another kind.
	var err error
	r.accepted, err = store.Load(o.Accept, o.AcceptKind, o.Update)
	if err == nil && r.Account.Redacted {
		r.accepted.Redact()
	}
	if err == nil && !o.Gate.IsSet() && !o.Update {
		p.Warn("--accept is given without --fail-on, so nothing will fail")
	}
	return r, err
}

// A Judge gives the result R of each of a run's inputs to the stream, has the run weigh
// and count each, and returns their summary.
type Judge[R, S any] func(*Run, Stream[R]) (S, error)

// An Output gets each result in order, between a beginning and an end. It decides
// nothing. Any of its functions may be nil.
type Output[R, S any] struct {
	Begin func() error
	Stream[R]
	End func(summary S) error
	// HasRemarks says that it tells how the files were read.
	HasRemarks bool
}

// A Stream is the part of an output that gets each result.
type Stream[R any] struct {
	// Append formats a result. It may be called on many goroutines, and keeps nothing.
	Append func(b []byte, result R) []byte
	// Write gets what Append made, in the order of the input.
	Write func(formatted []byte) error
}

// Put formats and writes one result.
func (s Stream[R]) Put(result R) error {
	if s.Append == nil {
		return nil
	}
	return s.Write(s.Append(nil, result))
}

// Do judges the inputs, writes the output and any stored file, and returns how the run ends.
func Do[R, S any](r *Run, judge Judge[R, S], open func(io.Writer) Output[R, S]) error {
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
		summary, err := judge(r, out.Stream)
		if err != nil {
			return err
		}
		sawEveryInput = true
		r.closeAccount()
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

// Record adds a part to the baseline that is to be written, if there is one.
func (r *Run) Record(labels, part *regress.Baseline) error {
	if r.Baseline == "" {
		return nil
	}
	if r.recording == nil {
		r.recording = store.NewRecording(labels, r.AtExit)
	}
	return r.recording.Add(part)
}
