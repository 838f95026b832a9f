package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
)

var causesCommand = command{
	name: "causes", arguments: "[ID]",
	summary:  "List the causes of divergence, or explain one.",
	examples: []string{"urlrift causes", "urlrift causes backslash-as-slash"},
	declare: func(flags *pflag.FlagSet) action {
		as := formatFlag(flags, formatJSON, formatMarkdown)
		return func(a *app, args []string) error {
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
			case *as == formatJSON:
				return render.JSON(os.Stdout, causes)
			case *as == formatMarkdown:
				return a.print(func(p *screen.Page) { render.CausesMarkdown(p, causes) })
			case len(args) == 1:
				return a.print(func(p *screen.Page) { render.Cause(p, &causes[0]) })
			}
			return a.print(func(p *screen.Page) { render.CauseList(p, causes) })
		}
	},
}

func lookUpCause(id string) (compare.Cause, error) {
	cause, ok := compare.CauseID(id).Cause()
	if !ok {
		return cause, fmt.Errorf("unknown cause %q (see urlrift causes)", id)
	}
	return cause, nil
}
