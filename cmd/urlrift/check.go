package main

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/compare/regress"
)

var checkCommand = command{
	name: "check", arguments: "BASELINE",
	summary: "Run a baseline's inputs again, and list the drift in groups.",
	details: "It exits 1 if there is any. It uses the built-in parser that the baseline names; " +
		"--exec has to be given again. The baseline may also be the web-platform-tests' urltestdata.json.",
	examples: []string{
		"urlrift check baseline.jsonl",
		"urlrift check --exec 'ruby adapter.rb' --format junit baseline.jsonl",
		"urlrift check --parser node --accept known.jsonl urltestdata.json",
	},
	declare: func(flags *pflag.FlagSet) action {
		tested := newParserFlags(flags)
		f := newParserRunFlags(flags, output.Check.Names())
		f.Gate = run.AnyDifference()
		allowFlag(flags, &f.Gate)
		flags.Lookup("update").Usage = "add the drift to the --accept file, or without one rewrite the baseline, " +
			"and exit 0"
		return func(p *process.Process, args []string) error {
			if len(args) != 1 {
				return errors.New("check needs one baseline (see urlrift check --help)")
			}
			if read.HoldsDocuments(args[0]) {
				return fmt.Errorf("check takes a parser's baseline; to check links, run urlrift report %s",
					read.ShellWord(args[0]))
			}
			if err := (gateScope{parsers: 1}).check(f.Gate); err != nil {
				return err
			}
			if f.Update && f.Accept == "" {
				f.Update, f.Baseline = false, args[0]
			}
			return f.do(p, func(r *run.Run) error {
				file, err := r.OpenBaseline(args[0])
				if err != nil {
					return err
				}
				defer file.Close()
				open := func(recorded *regress.Baseline) (*parsers.Parser, error) {
					return parserFor(recorded, r, tested)
				}
				recheck := judge.Recheck(file, args[0], open, r.Options, judge.NewDriftLog(r.AtExit))
				return run.Do(r, recheck, output.Check.Open(*f.format, output.Target{Run: r}))
			})
		}
	},
}

// parserFor opens the parser that the flags name, or else the baseline's. That can only
// be a built-in one: a command is never taken from a file.
func parserFor(recorded *regress.Baseline, r *run.Run, tested *parserFlags) (*parsers.Parser, error) {
	name := parsers.Name(recorded.Parser)
	switch {
	case name == regress.WebPlatformTests && r.Baseline != "":
		return nil, fmt.Errorf(
			"%s is no baseline of yours to update; give --accept FILE to keep the departures from it", r.Baseline,
		)
	case tested.count() > 0 || name == regress.BothFrames:
		return tested.openOne(r, parsers.BothFrames)
	case name == parsers.Exec:
		return nil, errors.New(
			"this baseline was recorded with --exec, and does not store the command: give --exec again",
		)
	case name == regress.WebPlatformTests:
		name = parsers.Name(regress.WHATWG)
	}
	return tested.opener(r.Process, r.Account.Redacted).Named(name)
}
