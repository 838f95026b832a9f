package main

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
)

var matrixCommand = command{
	name: "matrix", arguments: "[FILE|FOLDER...]",
	summary: "Find the inputs on which your own parsers disagree.",
	details: "It reads what report reads; - is standard input. " +
		"With no file it shows what each parser does for each cause.",
	examples: []string{
		"urlrift matrix --parser java,curl --fail-on destination links.txt",
		"urlrift matrix --parser chromium --exec ./mine --redact access.log",
		"urlrift matrix --builtin --parser python,curl --fail-on two-hosts",
		"urlrift matrix --parser all",
	},
	declare: func(flags *pflag.FlagSet) action {
		tested, input := newParserSetFlags(flags), newInputFlags(flags)
		f := newParserRunFlags(flags, output.Matrix.Names())
		gateFlag(flags, &f.Gate)
		f.addMinSeverity()
		builtIn := flags.Bool("builtin", false, "ask about probe's built-in inputs in place of files, and shrink them")
		return func(p *process.Process, args []string) error {
			if tested.count() == 0 {
				return errors.New("matrix needs --parser A,B or --exec COMMAND")
			}
			if *builtIn && len(args) > 0 {
				return fmt.Errorf("--builtin takes no files, but got %s", args[0])
			}
			inputs, kind := judge.Examples, judge.CauseExamples
			if *builtIn {
				inputs, kind = probeInputs(*f.format), judge.BuiltInInputs
			} else if len(args) > 0 {
				kind = judge.UsersInputs
			}
			return f.do(p, func(r *run.Run) error {
				if err := input.readFilesOr(inputs, r, args); err != nil {
					return err
				}
				set, err := tested.openAll(p, f.redact)
				if err != nil {
					return err
				}
				if err := (gateScope{parsers: len(set)}).check(r.Gate); err != nil {
					return err
				}
				if kind != judge.CauseExamples && len(set) == 1 {
					p.Warn("one parser has none to differ from: add another, such as rfc or whatwg")
				}
				return run.Do(r, judge.Matrix(set, kind, r.Options),
					output.Matrix.Open(*f.format, output.Target{Run: r}))
			})
		}
	},
}
