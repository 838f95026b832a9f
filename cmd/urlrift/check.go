package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare/regress"
)

var checkCommand = command{
	name: "check", arguments: "BASELINE",
	summary: "Run a baseline's inputs again, and list the drift.",
	details: "It exits 1 if there is any. It uses the built-in parser that the baseline names; --exec has to be given again. The baseline may also be the web-platform-tests' urltestdata.json.",
	examples: []string{
		"urlrift check baseline.jsonl",
		"urlrift check --exec 'ruby adapter.rb' --format junit baseline.jsonl",
		"urlrift check --parser node urltestdata.json",
	},
	declare: func(flags *pflag.FlagSet) action {
		c := &check{parser: newParserFlags(flags), format: formatFlag(flags, formatJSON, formatJUnit)}
		flags.BoolVar(&c.update, "update", false, "rewrite the baseline with the new answers, and exit 0")
		return c.run
	},
}

type check struct {
	parser *parserFlags
	format *format
	update bool
}

func (c *check) run(a *app, args []string) error {
	if len(args) != 1 {
		return errors.New("check needs one baseline (see urlrift check --help)")
	}
	path := args[0]
	b, err := readBaseline(path)
	if err != nil {
		return err
	}
	if c.update && b.Parser == regress.WebPlatformTests {
		return fmt.Errorf("%s is no baseline of yours to update; use snapshot to record a parser on its inputs", path)
	}
	p, err := c.parserFor(a, b)
	if err != nil {
		return err
	}
	drifts, current, err := b.Check(underTest(p))
	if err != nil {
		return err
	}
	label(current, p)
	if current.Parser != b.Parser {
		drifts = withoutLosses(drifts)
	}
	compared, skipped := b.ComparedWith(current)
	if skipped == b.Len() && len(drifts) == 0 {
		return errors.New("every input was skipped, so nothing was compared")
	}
	if c.update {
		if err := a.save(path, current.Write); err != nil {
			return err
		}
		a.warnf("%s is updated", path)
	}
	result := &render.Check{Path: path, Old: b, New: current, Drifts: drifts, Compared: compared, Skipped: skipped}
	switch *c.format {
	case formatJSON:
		err = result.JSON(os.Stdout)
	case formatJUnit:
		err = result.JUnit(os.Stdout)
	default:
		err = a.print(func(p *screen.Page) { result.Text(p) })
	}
	return gateStatus(len(drifts) > 0 && !c.update, err)
}

// withoutLosses is for a parser that is held to another's baseline: it never gave those fields.
func withoutLosses(drifts []regress.Drift) []regress.Drift {
	for i := range drifts {
		drifts[i].Changes = slices.DeleteFunc(drifts[i].Changes, func(c regress.Change) bool { return c.Lost })
	}
	drifts = slices.DeleteFunc(drifts, func(d regress.Drift) bool { return len(d.Changes) == 0 })
	slices.SortStableFunc(drifts, func(a, b regress.Drift) int { return cmp.Compare(b.Severity(), a.Severity()) })
	return drifts
}

func readBaseline(path string) (*regress.Baseline, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	defer f.Close()
	return regress.ReadBaseline(f, path)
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
		return nil, errors.New("this baseline records a program, and never says which: give --exec again")
	}
	return c.parser.openNamed(a, parsers.Name(b.Parser))
}
