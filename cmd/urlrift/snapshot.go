package main

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/study"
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
		path := flags.String("output", "", "write the baseline to this `FILE`")
		builtIn := flags.Bool("builtin", false, "record probe's built-in inputs, in place of files")
		tested, input := newParserFlags(flags), newInputFlags(flags)
		return func(p *process.Process, args []string) error {
			switch {
			case *path == "":
				return errors.New("snapshot needs --output BASELINE")
			case *builtIn && len(args) > 0:
				return fmt.Errorf("--builtin takes no files, but got %s", args[0])
			case !*builtIn && len(args) == 0:
				args = []string{"-"}
			}
			r, err := run.New(p, run.Options{Baseline: *path, NeedsInputs: true})
			if err != nil {
				return err
			}
			if err := input.readFilesOr(study.ProbeInputs, r, args); err != nil {
				return err
			}
			parser, err := tested.openOne(r, parsers.BothFrames)
			if err != nil {
				return err
			}
			return run.Do(r, judge.Snapshot(parser), output.RemarksOnly(r))
		}
	},
}
