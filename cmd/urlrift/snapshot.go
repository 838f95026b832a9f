package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare/regress"
)

var snapshotCommand = command{
	name: "snapshot", arguments: "--output BASELINE [FILE|FOLDER...]",
	summary: "Record what a parser, or both frames, make of some inputs.",
	details: "It reads whatever report reads. With no parser named, it records both frames.",
	examples: []string{
		"urlrift snapshot --parser python --output baseline.jsonl links.txt",
		"urlrift generate | urlrift snapshot --from json --exec ./p --output b.jsonl",
	},
	declare: func(flags *pflag.FlagSet) action {
		output := flags.String("output", "", "write the baseline to this `FILE`")
		parserFlags, inputFlags := newParserFlags(flags), newInputFlags(flags)
		return func(a *app, args []string) error {
			if *output == "" {
				return errors.New("snapshot needs --output BASELINE")
			}
			in, err := inputFlags.open(a, args)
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
	parser, name, version := parserAndLabels(p)
	b, err := regress.Snapshot(parser, in.each(true))
	switch {
	case err != nil:
		return err
	case in.anyFailed():
		return statusTrouble
	case b.Len() == 0:
		return fmt.Errorf("%s is not written: a baseline without inputs would always pass", output)
	}
	b.Parser, b.ParserVersion = name, version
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
	in.warnf("%s records %s", output, screen.Count(b.Len(), "input"))
	return nil
}

// parserAndLabels returns the parser and what a baseline calls it. A nil p stands
// for both frames.
func parserAndLabels(p *parsers.Parser) (parser regress.Parser, name, version string) {
	if p == nil {
		return nil, regress.BothFrames, parsers.FramesVersion
	}
	return p.Parser, string(p.Name), p.Version
}
