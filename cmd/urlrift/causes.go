package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/slip"
	"github.com/urlrift/urlrift/compare"
)

var causesCommand = command{
	name: "causes", arguments: "[ID]",
	summary:  "List the causes of divergence, or explain one.",
	examples: []string{"urlrift causes", "urlrift causes backslash-as-slash"},
	declare: func(flags *pflag.FlagSet) action {
		as := formatFlag(flags, output.JSON, output.Markdown)
		return func(_ *process.Process, args []string) error {
			causes := compare.Catalogue()
			if len(args) > 1 {
				return errors.New("causes takes at most one id")
			}
			if len(args) == 1 {
				cause, err := lookUpCause(args[0])
				if err != nil {
					return err
				}
				causes = []compare.Cause{cause}
			}
			switch {
			case *as == output.JSON:
				return output.WriteJSON(os.Stdout, causes)
			case *as == output.Markdown:
				return printPage(func(p *screen.Page) { output.CausesMarkdown(p, causes) })
			case len(args) == 1:
				return printPage(func(p *screen.Page) { output.Cause(p, &causes[0]) })
			}
			return printPage(func(p *screen.Page) { output.CauseList(p, causes) })
		}
	},
}

func lookUpCause(id string) (compare.Cause, error) {
	cause, ok := compare.CauseID(id).Cause()
	if kind, isSlip := slip.KindOf(compare.CauseID(id)); isSlip {
		return cause, fmt.Errorf("%s is a slip, and no cause: %s. %s", id, kind.Title, kind.Advice)
	}
	if !ok {
		return cause, fmt.Errorf("unknown cause %q (see urlrift causes)", id)
	}
	return cause, nil
}
