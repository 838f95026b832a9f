package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/accept"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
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
		"urlrift report --base https://example.test/ --fail-on path,neither site/",
	},
	declare: func(flags *pflag.FlagSet) action {
		r := &report{flags: flags, input: newInputFlags(flags)}
		flags.TextVar(&r.Filter.MinSeverity, "min-severity", compare.SeverityNone, "list only this `SEVERITY` and graver: spelling, content, verdict, path, destination")
		flags.StringSliceVar(&r.causes, "cause", nil, "list only the cause with this `ID`, or several with commas")
		r.format = formatFlag(flags, formatJSON, formatJSONL, formatCSV, formatMarkdown, formatHTML)
		flags.StringVar(&r.output, "output", "", "write to this `FILE`, whose ending chooses the format")
		flags.BoolVar(&r.Redact, "redact", false, "mask passwords, and query and fragment values")
		flags.IntVar(&r.Jobs, "jobs", 0, "use `N` workers (default one a CPU)")
		gateFlag(flags, &r.Gate)
		flags.StringVar(&r.accept, "accept", "", "let the findings listed in this `FILE` pass the gate")
		flags.BoolVar(&r.AcceptAll, "update", false, "rewrite the --accept file to hold this run's findings")
		return r.run
	},
}

type report struct {
	tally.Options
	flags          *pflag.FlagSet
	input          *inputFlags
	format         *format
	causes         []string
	output, accept string
	noInputs       string // the warning for a run without any
}

var formatsByEnding = map[string]format{
	".txt": formatText, ".json": formatJSON, ".jsonl": formatJSONL, ".ndjson": formatJSONL, ".csv": formatCSV,
	".md": formatMarkdown, ".markdown": formatMarkdown, ".html": formatHTML, ".htm": formatHTML,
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
		*r.format = formatsByEnding[strings.ToLower(filepath.Ext(r.output))]
		if *r.format == "" {
			return fmt.Errorf("the ending of --output %s names no format; give --format", r.output)
		}
	}
	if !r.flags.Changed("jobs") {
		r.Jobs = runtime.GOMAXPROCS(0)
	}
	r.Jobs = min(r.Jobs, maxJobs)
	switch {
	case r.Jobs < 1:
		return errors.New("--jobs must be at least 1")
	case r.AcceptAll && r.accept == "":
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

func (r *report) loadAccepted() error {
	if r.accept == "" {
		return nil
	}
	f, err := os.Open(r.accept)
	if errors.Is(err, fs.ErrNotExist) {
		r.Accepted = accept.List{}
		if r.AcceptAll {
			return nil
		}
		return fmt.Errorf("%s: no such file (--update writes it)", r.accept)
	}
	if err != nil {
		return err
	}
	defer f.Close()
	r.Accepted, err = accept.Read(f, r.accept)
	return err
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
	r.noInputs = in.noInputs()
	var summary *tally.Summary
	write := func(w io.Writer) (err error) {
		summary, err = r.write(w, in)
		return err
	}
	if r.output == "" {
		err = write(os.Stdout)
	} else {
		err = a.save(r.output, write)
	}
	stoppedEarly := summary == nil && isClosedPipe(err)
	statusMatters := r.Gate.IsSet() || r.AcceptAll
	switch {
	case stoppedEarly && statusMatters:
		return statusTrouble // a gate that has not seen every input must not pass
	case summary == nil || err != nil && !isClosedPipe(err):
		return err
	}
	return r.conclude(a, summary)
}

func (r *report) write(w io.Writer, in *inputs) (*tally.Summary, error) {
	r.Records = w
	r.Examples = 3
	r.Warn = in.warn
	switch *r.format {
	case formatJSONL:
		r.AppendRecord = render.AppendJSONLine
		r.Examples = 0
	case formatCSV:
		r.AppendRecord = render.CSVRows(!r.Redact)
		r.Examples = 0
		if _, err := w.Write(render.CSVHeader()); err != nil {
			return nil, err
		}
	case formatHTML:
		r.Examples = render.HTMLExamples
	default:
	}
	stop := func() {}
	recordsGoToTerminal := r.AppendRecord != nil && r.output == "" && isTerminal(os.Stdout)
	if !recordsGoToTerminal {
		stop = in.showProgress()
	}
	summary, err := tally.Run(&r.Options, in.produce)
	stop()
	switch {
	case isClosedPipe(err) && len(summary.Incomplete) > 0:
		return nil, statusTrouble
	case err != nil:
		return nil, err
	}
	summary.Files = in.Counts
	if len(summary.Incomplete) == 0 {
		return summary, r.writeSummary(w, summary)
	}
	summary.Stale = summary.Stale[:0] // an accepted finding may be in what was not read
	if summary.Total > 0 && r.output == "" {
		_ = r.writeSummary(w, summary) // the status is the same if this fails too
	}
	return nil, statusTrouble
}

func (r *report) writeSummary(w io.Writer, s *tally.Summary) error {
	switch *r.format {
	case formatText:
		return printTo(w, func(p *screen.Page) { render.Summary(p, s) })
	case formatMarkdown:
		return printTo(w, func(p *screen.Page) { render.SummaryMarkdown(p, s) })
	case formatJSON:
		return render.JSON(w, s)
	case formatHTML:
		return render.SummaryHTML(w, s)
	default:
		return nil
	}
}

// conclude updates the accept file and applies the gate. CSV and JSON lines have no
// summary, so for them it first prints the remarks on standard error.
func (r *report) conclude(a *app, s *tally.Summary) error {
	if r.AppendRecord != nil {
		for _, line := range render.Remarks(s) {
			a.warn(line)
		}
	}
	if s.Total == 0 && s.Unreadable == 0 {
		a.warn(r.noInputs)
	}
	nothingRead := s.Total == 0 && s.Unreadable > 0
	if r.AcceptAll && !nothingRead {
		if err := a.save(r.accept, r.Accepted.Write); err != nil {
			return err
		}
		a.warnf("%s now accepts %s", r.accept, screen.Count(len(r.Accepted.Entries(true)), "finding"))
	}
	if s.Tripped > 0 {
		a.warnf("--fail-on %s: tripped by %s", &r.Gate, screen.Count(s.Tripped, "input"))
	}
	if s.Tripped == 0 && nothingRead {
		return errors.New("no entry could be read (see --from, --column and --encoding)")
	}
	return gateStatus(s.Tripped > 0, nil)
}
