package main

import (
	"errors"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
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
		tested, input := newParserSetFlags(flags), newInputFlags(flags)
		f := newRunFlags(flags, output.Matrix.Names(), store.Departures)
		gateFlag(flags, &f.Gate)
		f.addMinSeverity()
		return func(p *process.Process, args []string) error {
			if tested.count() == 0 {
				return errors.New("matrix needs --parser A,B or --exec COMMAND")
			}
			return f.do(p, func(r *run.Run) error {
				if err := input.readFilesOr(judge.Examples, r, args); err != nil {
					return err
				}
				set, err := tested.openAll(p, f.redact)
				if err != nil {
					return err
				}
				if r.HasFiles() && len(set) == 1 {
					p.Warn("one parser has none to differ from: add another, such as rfc or whatwg")
				}
				return run.Do(r, judge.Matrix(set), output.Matrix.Open(*f.format, output.Target{Run: r}))
			})
		}
	},
}
