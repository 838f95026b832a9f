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
	r := in.newRecording(p)
	faults, firstFault := 0, ""
	for part, err := range regress.SnapshotParts(underTest(p), in.each(true)) {
		if err != nil {
			return err
		}
		if err := r.add(part); err != nil {
			return err
		}
		for input, answer := range part.All() {
			if answer.Fault == "" {
				continue
			}
			faults++
			if faults == 1 {
				firstFault = fmt.Sprintf("%s: %s: %s", input.Source, answer.Fault, answer.Error)
			}
		}
	}
	switch {
	case in.anyFailed():
		return statusTrouble
	case r.Total == 0:
		return fmt.Errorf("%s is not written: a baseline without inputs would always pass; give a file of URLs, or --builtin", output)
	case r.Skipped == r.Total:
		return fmt.Errorf("%s is not written: every input was skipped, so it would always pass", output)
	case output == "-":
		return r.write(os.Stdout)
	}
	if err := in.save(output, r.write); err != nil {
		return err
	}
	if faults > 0 {
		in.warn(firstFault)
		in.warnf("recorded as giving no answer: %s", screen.Count(faults, "input"))
	}
	if r.Skipped > 0 {
		in.warnf("recorded as skipped: %s", screen.Count(r.Skipped, "input"))
	}
	in.warnf("%s records %s, with %s", output, screen.Count(r.Total, "input"), render.FieldList(r.Compared()))
	return nil
}
