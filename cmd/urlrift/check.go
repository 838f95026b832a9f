package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/drift"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/known"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/spool"
	"github.com/urlrift/urlrift/compare/regress"
)

var checkCommand = command{
	name: "check", arguments: "BASELINE",
	summary: "Run a baseline's inputs again, and list the drift in groups.",
	details: "It exits 1 if there is any. It uses the built-in parser that the baseline names; --exec has to be given again. The baseline may also be the web-platform-tests' urltestdata.json.",
	examples: []string{
		"urlrift check baseline.jsonl",
		"urlrift check --exec 'ruby adapter.rb' --format junit baseline.jsonl",
		"urlrift check --parser node --accept known.jsonl urltestdata.json",
	},
	declare: func(flags *pflag.FlagSet) action {
		c := &check{parser: newParserFlags(flags), format: formatFlag(flags, formatJSON, formatJUnit)}
		flags.StringVar(&c.accept, "accept", "", "let the known departures in this `FILE` pass")
		flags.BoolVar(&c.update, "update", false, "rewrite the --accept file, or without one the baseline, and exit 0")
		return func(a *app, args []string) error {
			if flags.Changed("accept") && c.accept == "" { // or --update would rewrite the baseline
				return errors.New("--accept needs the name of a file")
			}
			return c.run(a, args)
		}
	},
}

type check struct {
	parser *parserFlags
	format *format
	accept string
	update bool
}

func (c *check) run(a *app, args []string) error {
	if len(args) != 1 {
		return errors.New("check needs one baseline (see urlrift check --help)")
	}
	r, err := c.runAgain(a, args[0])
	if err != nil {
		return err
	}
	if r.Skipped == r.Total && r.Drifts.Len() == 0 {
		return errors.New("every input was skipped, so nothing was compared")
	}
	r.Groups, err = r.Drifts.Groups()
	if err != nil {
		return err
	}
	if r.known != nil {
		r.Gone = r.known.Gone()
	}
	if c.update {
		if err := c.save(a, r); err != nil {
			return err
		}
	}
	switch *c.format {
	case formatJSON:
		err = r.JSON(os.Stdout)
	case formatJUnit:
		err = r.JUnit(os.Stdout, r.junitCases.Reader())
	default:
		err = a.print(r.Text)
	}
	return gateStatus(r.Drifts.Len() > 0 && !c.update, err)
}

// runAgain takes the whole baseline, and so has met any damage before there is a verdict.
func (c *check) runAgain(a *app, path string) (r *checkRun, _ error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	defer f.Close()
	for part, err := range regress.ReadBaselineParts(f, path) {
		if err == nil && r == nil {
			r, err = c.begin(a, path, part)
		}
		if err != nil {
			return nil, err
		}
		if err := r.addPart(part); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// begin needs the baseline's first part, which says what it records.
func (c *check) begin(a *app, path string, first *regress.Baseline) (r *checkRun, err error) {
	updatesBaseline := c.update && c.accept == ""
	if updatesBaseline && first.Parser == regress.WebPlatformTests {
		return nil, fmt.Errorf("%s is no baseline of yours to update; give --accept FILE to keep the departures from it", path)
	}
	r = &checkRun{Check: render.Check{Path: path, Drifts: drift.NewLog(a.atExit)}}
	if c.accept != "" {
		r.known, err = known.Load(c.accept, c.update)
		if err != nil {
			return nil, err
		}
	}
	r.parser, err = c.parserFor(a, first)
	if err == nil && r.parser != nil {
		r.parser, err = c.asRecorded(a, r.parser, first)
	}
	if err != nil {
		return nil, err
	}
	if updatesBaseline {
		r.updated = a.newRecording(r.parser)
	}
	if *c.format == formatJUnit {
		r.junitCases = spool.New(a.atExit)
	}
	return r, nil
}

// save rewrites the --accept file if there is one, and otherwise the baseline.
func (c *check) save(a *app, r *checkRun) error {
	if len(r.answered.Compared()) == 0 {
		return fmt.Errorf("%s is left as it was: the parser answered no input, so nothing was compared", cmp.Or(c.accept, r.Path))
	}
	if r.known == nil {
		if err := a.save(r.Path, r.updated.write); err != nil {
			return err
		}
		a.warnf("%s is updated", r.Path)
		return nil
	}
	if err := r.labelDepartures(); err != nil {
		return err
	}
	if err := a.save(c.accept, r.known.Write); err != nil {
		return err
	}
	a.warnf("%s now accepts %s", c.accept, screen.Count(r.known.Len(), "departure"))
	return nil
}

func (c *check) asRecorded(a *app, p *parsers.Parser, b *regress.Baseline) (*parsers.Parser, error) {
	earlier, err := p.OpenAsRecorded(b, *c.parser.timeout)
	if earlier == nil {
		return p, err
	}
	a.atExit(earlier.Close)
	return earlier, earlier.Start()
}

// parserFor opens the parser that the flags name, or else the baseline's. That can
// only be a built-in one: a command is never taken from a file.
func (c *check) parserFor(a *app, b *regress.Baseline) (*parsers.Parser, error) {
	p, err := c.parser.open(a)
	switch {
	case p != nil || err != nil || b.Parser == regress.BothFrames:
		return p, err
	case b.Parser == regress.WebPlatformTests:
		return c.parser.openNamed(a, parsers.Name(regress.WHATWG))
	case parsers.Name(b.Parser) == parsers.Exec:
		return nil, errors.New("this baseline was recorded with --exec, and does not store the command: give --exec again")
	}
	return c.parser.openNamed(a, parsers.Name(b.Parser))
}
