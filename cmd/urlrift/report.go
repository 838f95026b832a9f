package main

import (
	"errors"
	"runtime"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/slip"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress/known"
	"github.com/urlrift/urlrift/whatwg"
)

var reportCommand = command{
	name: "report", arguments: "[FILE|FOLDER...]",
	summary: "Report the divergences in lists, exports, logs and documents.",
	details: "With no file, or -, it reads standard input. A folder stands for the pages, Markdown files, " +
		"style sheets, feeds and sitemaps in it. Any file may be gzipped.",
	examples: []string{
		"urlrift report links.txt",
		"urlrift report --redact --output report.html access.log.gz",
		"urlrift report --base https://example.test/ --fail-on problem site/",
	},
	declare: func(flags *pflag.FlagSet) action {
		input := newInputFlags(flags)
		f := newRunFlags(flags, output.Report.Names(), known.Accept)
		gateFlag(flags, &f.Gate)
		required := requireFlag(flags)
		f.addMinSeverity()
		distinct := flags.Bool("distinct", false, "count the distinct URLs as written and in each frame")
		causes := flags.StringSlice("cause", nil, "list only the cause with this `ID`, or several with commas")
		jobs := flags.Int("jobs", 0, "use `N` workers (default one a CPU)")
		config := flags.String("config", "",
			"take the flags that are not given from this YAML `FILE`, in place of "+defaultSettings)
		return func(p *process.Process, args []string) error {
			settings, err := loadSettings(flags, *config)
			if err != nil {
				return err
			}
			f.Gate.Require = *required
			if err := (gateScope{hasNotes: true}).check(f.Gate); err != nil {
				return err
			}
			for _, id := range *causes {
				if _, err := lookUpCause(id); err != nil && !namesOtherGroup(compare.CauseID(id), &f.Gate) {
					return err
				}
				f.Filter.Causes = append(f.Filter.Causes, compare.CauseID(id))
			}
			if !flags.Changed("jobs") {
				*jobs = runtime.GOMAXPROCS(0)
			}
			if *jobs < 1 {
				return errors.New("--jobs must be at least 1")
			}
			return f.do(p, func(r *run.Run) error {
				r.Account.Settings = settings
				if err := input.readFiles(r, args); err != nil {
					return err
				}
				target := output.Target{Run: r, Names: args, Version: version, BaseWarning: input.base.warning}
				frames := judge.Frames(r.Options, f.format.Definition().Examples, *distinct)
				return run.DoInParallel(r, *jobs, frames, output.Report.Open(*f.format, target))
			})
		}
	},
}

// namesOtherGroup reports whether a report may list findings under an id that is no cause's.
func namesOtherGroup(id compare.CauseID, gate *run.Gate) bool {
	var failure whatwg.ValidationError
	_ = failure.UnmarshalText([]byte(id)) // it also takes a number, so the name is checked below
	isFailure := failure.Meaning() != "" && failure.String() == string(id)
	return isFailure || slip.Is(id) || gate.IsOwnFinding(id) || id == judge.Refused
}
