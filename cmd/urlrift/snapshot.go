package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare/regress"
)

var snapshotCommand = command{
	name: "snapshot", arguments: "--output BASELINE [FILE|FOLDER...]",
	summary: "Record what a parser, or both frames, make of some inputs.",
	details: "It reads whatever report reads. With no parser named, it records both frames.",
	examples: []string{
		"urlrift snapshot --parser python --output baseline.jsonl links.txt",
		"urlrift snapshot --builtin --exec ./p --output baseline.jsonl",
		"urlrift generate | urlrift snapshot --from json --exec ./p --output b.jsonl",
	},
	declare: func(flags *pflag.FlagSet) action {
		output := flags.String("output", "", "write the baseline to this `FILE`")
		builtin := flags.Bool("builtin", false, "record probe's built-in inputs, in place of files")
		parserFlags, inputFlags := newParserFlags(flags), newInputFlags(flags)
		return func(a *app, args []string) error {
			if *output == "" {
				return errors.New("snapshot needs --output BASELINE")
			}
			var in *inputs
			var err error
			if *builtin {
				in, err = inputFlags.openBuiltin(a, args)
			} else {
				in, err = inputFlags.open(a, args)
			}
			if err != nil {
				return err
			}
			if err := in.refuseToOverwrite("--output", *output); err != nil {
				return err
			}
			if *output == "-" {
				if err := in.refuseToPrintToInput(false); err != nil {
					return err
				}
			}
			p, err := parserFlags.open(a)
			if err != nil {
				return err
			}
			return snapshot(in, p, *output)
		}
	},
}

func snapshot(in *inputs, p *parsers.Parser, output string) error {
	b, err := regress.Snapshot(underTest(p), in.each(true))
	switch {
	case err != nil:
		return err
	case in.anyFailed():
		return statusTrouble
	case b.Len() == 0:
		return fmt.Errorf("%s is not written: a baseline without inputs would always pass", output)
	}
	recorded, skipped := b.ComparedWith(b)
	if skipped == b.Len() {
		return fmt.Errorf("%s is not written: every input was skipped, so it would always pass", output)
	}
	label(b, p)
	if output == "-" {
		return b.Write(os.Stdout)
	}
	if err := in.save(output, b.Write); err != nil {
		return err
	}
	faults := 0
	for input, answer := range b.All() {
		if answer.Fault == "" {
			continue
		}
		faults++
		if faults == 1 {
			in.warnf("%s: %s: %s", input.Source, answer.Fault, answer.Error)
		}
	}
	if faults > 0 {
		in.warnf("recorded as giving no answer: %s", screen.Count(faults, "input"))
	}
	if skipped > 0 {
		in.warnf("recorded as skipped: %s", screen.Count(skipped, "input"))
	}
	in.warnf("%s records %s, with %s", output, screen.Count(b.Len(), "input"), render.FieldList(recorded))
	return nil
}

// underTest is nil for a nil p, which stands for both frames.
func underTest(p *parsers.Parser) regress.Parser {
	if p == nil {
		return nil
	}
	return p.Parser
}

// label names the parser that a baseline records.
func label(b *regress.Baseline, p *parsers.Parser) {
	if p == nil {
		b.Parser, b.ParserName, b.ParserVersion = regress.BothFrames, "", parsers.FramesVersion
		return
	}
	b.Parser, b.ParserName, b.ParserVersion = string(p.Name), p.OwnName, p.Version
}
