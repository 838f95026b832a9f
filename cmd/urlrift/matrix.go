package main

import (
	"errors"
	"iter"
	"os"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/matrix"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

var matrixCommand = command{
	name: "matrix", arguments: "[FILE|FOLDER...]",
	summary: "Find the inputs on which your own parsers disagree.",
	details: "It reads what report reads; - is standard input. With no file it shows what each parser does for each cause.",
	examples: []string{
		"urlrift matrix --parser java,curl --fail-on destination links.txt",
		"urlrift matrix --parser chromium --exec ./mine --redact access.log",
		"urlrift matrix --parser all",
	},
	declare: func(flags *pflag.FlagSet) action {
		m := &matrixRun{parsers: newParserListFlags(flags), input: newInputFlags(flags)}
		flags.TextVar(&m.MinSeverity, "min-severity", compare.SeverityNone, "list only this `SEVERITY` and graver: spelling, content, verdict, path, destination")
		m.format = formatFlag(flags, formatMarkdown, formatJSON, formatJSONL)
		flags.BoolVar(&m.Redact, "redact", false, "mask whatever could be a password or a value")
		gateFlag(flags, &m.Gate)
		return m.run
	},
}

type matrixRun struct {
	matrix.Options
	parsers *parserListFlags
	input   *inputFlags
	format  *format
}

func (m *matrixRun) run(a *app, args []string) error {
	if !m.parsers.isSet() {
		return errors.New("matrix needs --parser A,B or --exec COMMAND")
	}
	m.input.base.masked = m.Redact
	in, err := m.input.openIfAny(a, args, *m.format == formatJSONL)
	if err != nil {
		return err
	}
	set, err := m.parsers.open(a)
	if err != nil {
		return err
	}
	if m.Redact {
		set.redactWarnings()
	}
	if in != nil && len(set.columns) == 1 {
		a.warn("one parser has none to differ from: add another, such as rfc or whatwg")
	}
	var all iter.Seq[regress.Input] = matrix.Examples
	if in != nil {
		in.outputHasRemarks = *m.format != formatJSONL
		all = in.each(false)
	}
	summary := matrix.NewSummary(&m.Options, set.columns)
	var writeErr error
	err = regress.Matrix(set.byName, all, func(row regress.Row) error {
		if in == nil {
			summary.AddExample(row)
		}
		shown, isListed := summary.Add(row)
		if !isListed || *m.format != formatJSONL {
			return nil
		}
		writeErr = render.JSONLine(os.Stdout, struct {
			regress.Row
			Redacted bool `json:"redacted,omitempty"`
		}{shown, m.Redact})
		return writeErr
	})
	switch {
	case isClosedPipe(err) && m.Gate.IsSet():
		return statusTrouble // a gate that has not seen every input must not pass
	case err != nil && writeErr == nil && m.Redact:
		return errors.New(withoutProgramOutput(err.Error()))
	case err != nil:
		return err
	}
	coverage := read.NewCoverage()
	if in != nil {
		coverage = in.coverage
	}
	summary.End(coverage)
	return m.conclude(a, summary, m.write(a, summary))
}

func (m *matrixRun) write(a *app, s *matrix.Summary) error {
	switch *m.format {
	case formatJSONL:
		return nil
	case formatJSON:
		return render.JSON(os.Stdout, s)
	default:
	}
	return a.print(func(p *screen.Page) {
		o := render.NewOutline(p, *m.format == formatMarkdown)
		if s.Causes != nil {
			s.WriteCauses(o)
		} else {
			s.Write(o)
		}
	})
}

func (m *matrixRun) conclude(a *app, s *matrix.Summary, writeErr error) error {
	switch {
	case writeErr != nil && !isClosedPipe(writeErr):
		return writeErr
	case len(s.Incomplete) > 0:
		return statusTrouble
	case s.Tripped > 0:
		a.warnf("--fail-on %s: tripped by %s", &m.Gate, screen.Count(s.Tripped, "input"))
		return statusTripped
	}
	return s.CheckGateHadEnough()
}
