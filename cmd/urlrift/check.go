package main

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"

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
	parser, name, version := parserAndLabels(p)
	drifts, current, err := b.Check(parser)
	if err != nil {
		return err
	}
	if lost := uncompared(b, current); len(lost) > 0 && b.Parser != regress.WebPlatformTests {
		a.warnf("recorded, but no longer answered, and so not compared: %s", strings.Join(lost, ", "))
	}
	current.Parser, current.ParserVersion = name, version
	if c.update {
		if err := a.save(path, current.Write); err != nil {
			return err
		}
		a.warnf("%s is updated", path)
	}
	result := &render.Check{Path: path, Old: b, New: current, Drifts: drifts}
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

// uncompared names the fields that a parser has stopped giving.
func uncompared(old, current *regress.Baseline) (names []string) {
	next, stop := iter.Pull2(current.All())
	defer stop()
	for _, before := range old.All() {
		_, after, _ := next()
		for field := range before.Fields {
			if _, ok := after.Fields[field]; !ok && after.Valid && !slices.Contains(names, string(field)) {
				names = append(names, string(field))
			}
		}
	}
	slices.Sort(names)
	return names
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
