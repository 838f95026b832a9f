package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/accept"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/storedfile"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/tally"
	"github.com/urlrift/urlrift/compare"
)

var reportCommand = command{
	name: "report", arguments: "[FILE|FOLDER...]",
	summary: "Report the divergences in lists, exports, logs, pages and feeds.",
	details: "With no file, or -, it reads standard input. A folder stands for the pages, Markdown files, style sheets, feeds and sitemaps in it. Any file may be gzipped.",
	examples: []string{
		"urlrift report links.txt",
		"urlrift report --redact --output report.html access.log.gz",
		"urlrift report --base https://example.test/ --fail-on verdict,neither site/",
	},
	declare: func(flags *pflag.FlagSet) action {
		r := &report{flags: flags, input: newInputFlags(flags)}
		flags.TextVar(&r.Filter.MinSeverity, "min-severity", compare.SeverityNone, "list only this `SEVERITY` and graver: spelling, content, verdict, path, destination")
		flags.StringSliceVar(&r.causes, "cause", nil, "list only the cause with this `ID`, or several with commas")
		r.format = choiceFlag(flags, "format", "the `FORMAT` to write", output.Formats[0].Name, output.FormatNames()...)
		flags.StringVar(&r.output, "output", "", "write to this `FILE`, whose ending chooses the format")
		flags.BoolVar(&r.Redact, "redact", false, "mask passwords, and query and fragment values")
		flags.IntVar(&r.Jobs, "jobs", 0, "use `N` workers (default one a CPU)")
		gateFlag(flags, &r.Gate)
		flags.StringVar(&r.accept, "accept", "", "let the findings listed in this `FILE` pass the gate")
		flags.BoolVar(&r.Update, "update", false, "rewrite the --accept file to hold this run's findings")
		return r.run
	},
}

type report struct {
	tally.Options
	flags          *pflag.FlagSet
	input          *inputFlags
	format         *output.Format
	causes         []string
	output, accept string
}

// More workers than this only cost memory: one goroutine reads and one writes.
const maxJobs = 64

func (r *report) checkFlags() error {
	for _, id := range r.causes {
		if _, err := lookUpCause(id); err != nil {
			return err
		}
		r.Filter.Causes = append(r.Filter.Causes, compare.CauseID(id))
	}
	if r.output == "-" || r.output == "/dev/stdout" {
		r.output = ""
	}
	if r.output != "" && !r.flags.Changed("format") {
		named, ok := output.FormatOf(r.output)
		if !ok {
			return fmt.Errorf("the ending of --output %s names no format; give --format", r.output)
		}
		*r.format = named
	}
	if !r.flags.Changed("jobs") {
		r.Jobs = runtime.GOMAXPROCS(0)
	}
	r.Jobs = min(r.Jobs, maxJobs)
	switch {
	case r.Jobs < 1:
		return errors.New("--jobs must be at least 1")
	case r.Update && r.accept == "":
		return errors.New("--update needs --accept FILE")
	case r.accept != "" && sameFile(r.accept, r.output):
		return errors.New("--output and --accept name the same file")
	}
	r.input.base.masked = r.Redact
	return nil
}

func sameFile(a, b string) bool {
	infoA, _ := os.Stat(a) // nil for a missing file, which is like no other
	infoB, _ := os.Stat(b)
	return filepath.Clean(a) == filepath.Clean(b) || os.SameFile(infoA, infoB)
}

// loadAccepted reads the file even for --update, which must not overwrite one of another kind.
func (r *report) loadAccepted() error {
	if r.accept == "" {
		return nil
	}
	r.Accepted = new(accept.List)
	return storedfile.Load(r.accept, r.Update, func(f io.Reader) error {
		stored, err := accept.Read(f, r.accept)
		if !r.Update {
			r.Accepted = stored
		}
		return err
	})
}

func (r *report) run(a *app, args []string) error {
	if err := r.checkFlags(); err != nil {
		return err
	}
	in, err := r.input.open(a, args)
	if err != nil {
		return err
	}
	if err := in.refuseToOverwrite("--output", r.output); err != nil {
		return err
	}
	if err := in.refuseToOverwrite("--accept", r.accept); err != nil {
		return err
	}
	if err := r.loadAccepted(); err != nil {
		return err
	}
	var summary *tally.Summary
	write := func(w io.Writer) (err error) {
		summary, err = r.write(w, in, args)
		return err
	}
	if r.output == "" {
		err = write(os.Stdout)
	} else {
		err = a.save(r.output, write)
	}
	stoppedEarly := summary == nil && isClosedPipe(err)
	statusMatters := r.Gate.IsSet() || r.Update
	switch {
	case stoppedEarly && statusMatters:
		return statusTrouble // a gate that has not seen every input must not pass
	case summary == nil || err != nil && !isClosedPipe(err):
		return err
	}
	return r.conclude(in, summary)
}

// write returns no summary if the run did not see every input.
func (r *report) write(w io.Writer, in *inputs, names []string) (*tally.Summary, error) {
	definition := r.format.Definition()
	r.Examples = definition.Examples
	r.Warn = in.warn
	toTerminal := r.output == "" && isTerminal(os.Stdout)
	out := definition.Open(output.Run{
		Writer: w, Colour: hasColour(w), Names: names,
		Redacted: r.Redact, HasAcceptFile: r.accept != "", Version: version, BaseWarning: r.input.base.warning,
	})
	stream, isStream := out.(tally.Stream)
	if r.output == "" {
		if err := in.refuseToPrintToInput(isStream); err != nil {
			return nil, err
		}
	}
	if err := out.Begin(); err != nil {
		return nil, err
	}
	stopProgress := func() {}
	if !isStream || !toTerminal {
		stopProgress = in.showProgress()
	}
	summary, err := tally.Run(&r.Options, stream, in.produce)
	stopProgress()
	switch {
	case isClosedPipe(err) && len(summary.Incomplete) > 0:
		return nil, statusTrouble
	case err != nil:
		return nil, err
	}
	summary.Files = in.Counts
	if len(summary.Incomplete) == 0 {
		return summary, out.End(summary)
	}
	if r.output == "" && (isStream || summary.Total > 0) {
		_ = out.End(summary) // the status is the same if this fails too
	}
	return nil, statusTrouble
}

// conclude says what the output had no place for, updates the accept file, and applies the gate.
func (r *report) conclude(in *inputs, s *tally.Summary) error {
	if !r.format.Definition().HasRemarks {
		for _, line := range output.Remarks(s) {
			in.warn(line)
		}
	}
	if s.Total == 0 && s.Unreadable == 0 {
		in.warn(in.noInputs())
	}
	switch {
	case r.Update && s.Total == 0:
		in.warnf("%s is left as it was, since there was no input", r.accept)
	case r.Update:
		if err := in.save(r.accept, r.Accepted.Write); err != nil {
			return err
		}
		in.warnf("%s now accepts %s", r.accept, screen.Count(r.Accepted.Len(), "finding"))
	}
	if s.Tripped > 0 {
		in.warnf("--fail-on %s: tripped by %s", &r.Gate, screen.Count(s.Tripped, "input"))
		return statusTripped
	}
	if s.Total == 0 && s.Unreadable > 0 {
		return errors.New("no entry could be read (see --from, --column and --encoding)")
	}
	return nil
}
