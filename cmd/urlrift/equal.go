package main

import (
	"errors"
	"os"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
)

var equalCommand = command{
	name: "equal", arguments: "A B",
	summary: "Say whether two strings name the same thing, under five tests.",
	details: "Where they do not, it names the first component that differs.",
	examples: []string{
		"urlrift equal https://a.example https://A.example:443/",
		"urlrift equal --format json --base https://a.example/docs/ ../cb /cb",
	},
	declare: func(flags *pflag.FlagSet) action {
		baseFlag, as := newBaseFlag(flags), formatFlag(flags, output.JSON)
		return func(p *process.Process, args []string) error {
			if len(args) != 2 {
				return errors.New("equal needs two inputs (see urlrift equal --help)")
			}
			base, err := baseFlag.load(p, false)
			if err != nil {
				return err
			}
			if *as == output.Text {
				return printPage(func(p *screen.Page) { output.Equality(p, args[0], args[1], base) })
			}
			return output.EqualityJSON(os.Stdout, args[0], args[1], base)
		}
	},
}
