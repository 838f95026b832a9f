package main

import (
	"errors"
	"slices"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/whatwg"
)

var compareCommand = command{
	name: "compare", arguments: "INPUT...",
	summary: "Show both readings of each input, and why they differ.",
	details: `Rows that differ are marked with "!". Put -- before an input that starts with a hyphen.`,
	examples: []string{
		`urlrift compare 'http://a.example\@b.example/'`,
		`urlrift compare --parser java,curl 'http://a_b.example/'`,
		`urlrift compare --steps --base https://example.test/docs/start ../img/a.png`,
		`urlrift compare --encoding windows-1252 'https://example.test/?q=é'`,
		`urlrift compare --format json --fail-on path 'http://0x7f.1/'`,
	},
	declare: func(flags *pflag.FlagSet) action {
		baseFlag := newBaseFlag(flags)
		as := formatFlag(flags, output.JSON, output.JSONLines)
		label := flags.String("encoding", "utf-8",
			"read each input as a link on a page in the encoding with this `LABEL`, which governs its query")
		steps := flags.Bool("steps", false, "also show the working of both frames")
		others := newParserSetFlags(flags)
		var gate run.Gate
		gateFlag(flags, &gate)
		required := requireFlag(flags)
		return func(p *process.Process, args []string) error {
			gate.Require = *required
			if len(args) == 0 {
				return errors.New("compare needs an input (urlrift report reads files)")
			}
			encoding, err := whatwg.LookUpEncoding(*label)
			if err != nil {
				return err
			}
			base, err := baseFlag.load(p, false)
			if err != nil {
				return err
			}
			set, err := others.openAll(p, false)
			if err != nil {
				return err
			}
			if err := (gateScope{parsers: len(set), hasNotes: true}).check(gate); err != nil {
				return err
			}
			if len(set) > 0 && encoding != whatwg.UTF8 {
				p.Warn("the parsers are not told the encoding, so they read each query as UTF-8")
			}
			r, err := run.New(p, run.Options{Gate: gate})
			if err != nil {
				return err
			}
			var inputs []regress.Input
			for _, text := range args {
				inputs = append(inputs, regress.Input{Text: text})
			}
			r.UseInputs(slices.Values(inputs))
			context := read.Entry{Base: base, Encoding: encoding}
			return run.Do(r, judge.Compare(context, set, r.Options), output.Comparisons(*as, *steps))
		}
	},
}
