package main

import (
	"errors"
	"iter"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/study"
	"github.com/urlrift/urlrift/compare/regress"
)

var probeCommand = command{
	name: "probe", arguments: "[FILE|FOLDER...]",
	summary: "Find a parser's bugs, which frame it follows, or what leaving it changes.",
	details: "With no file it uses the built-in inputs; - is standard input.",
	examples: []string{
		"urlrift probe --parser python",
		"urlrift probe --exec 'ruby adapter.rb' --expect rfc --format markdown",
		"urlrift probe --parser node --expect rfc --fail-on path --accept known.jsonl",
		"urlrift probe --parser net/url --against whatwg links.txt",
	},
	declare: func(flags *pflag.FlagSet) action {
		c := &probe{tested: newParserFlags(flags)}
		c.expect = choiceFlag(flags, "expect", "list every departure from the standard of this `FRAME`", "",
			regress.RFC, regress.WHATWG)
		c.against = choiceFlag(flags, "against", "show what changes if the parser of this `NAME` takes its place", "",
			parsers.Names...)
		c.input = newInputFlags(flags)
		c.runFlags = newParserRunFlags(flags, output.Probe.Names())
		gateFlag(flags, &c.Gate)
		return c.run
	},
}

type probe struct {
	*runFlags
	tested  *parserFlags
	input   *inputFlags
	expect  *regress.Frame
	against *parsers.Name
}

func (c *probe) run(p *process.Process, args []string) error {
	switch {
	case c.tested.count() == 0:
		return errors.New("probe needs --parser NAME or --exec COMMAND")
	case *c.expect != "" && *c.against != "":
		return errors.New("give --expect or --against, not both")
	case *c.expect == "" && (c.Gate.IsSet() || c.Accept != "" || len(c.Gate.Allow) > 0):
		return errors.New("--fail-on, --allow and --accept need --expect rfc or --expect whatwg")
	case *c.format == output.WPT && *c.expect != regress.WHATWG:
		return errors.New("--format wpt needs --expect whatwg")
	case *c.format == output.WPT && c.redact:
		return errors.New("--format wpt cannot be redacted, since a masked input is another test case")
	}
	if err := (gateScope{parsers: 1, hasLenient: true}).check(c.Gate); err != nil {
		return err
	}
	return c.do(p, func(r *run.Run) error { return c.judge(r, args) })
}

func (c *probe) judge(r *run.Run, args []string) error {
	if err := c.input.readFilesOr(probeInputs(*c.format), r, args); err != nil {
		return err
	}
	tested, err := c.tested.openOne(r, nil)
	if err != nil {
		return err
	}
	if *c.against == "" {
		return run.Do(r, judge.Probe(tested, *c.expect, r.Options, r.Accepted),
			output.Probe.Open(*c.format, output.Target{Run: r}))
	}
	other, err := c.tested.opener(r.Process, c.redact).Named(*c.against)
	if err != nil {
		return err
	}
	return run.Do(r, judge.Migrate(tested, other, r.Redactor), output.Migration.Open(*c.format, output.Target{Run: r}))
}

// probeInputs has the families of the built-in inputs only for programs, as they are no places to go to.
func probeInputs(format output.Format) iter.Seq[regress.Input] {
	if format != output.Text && format != output.Markdown {
		return study.ProbeInputs
	}
	return func(yield func(regress.Input) bool) {
		for in := range study.ProbeInputs {
			in.Source = ""
			if !yield(in) {
				return
			}
		}
	}
}
