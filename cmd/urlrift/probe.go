package main

import (
	"errors"
	"iter"
	"os"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/study"
	"github.com/urlrift/urlrift/compare/regress"
)

var probeCommand = command{
	name: "probe", arguments: "[FILE|FOLDER...]",
	summary: "Find which frame a parser follows, or what leaving it would change.",
	details: "With no file it uses the study set, the causes' examples and generated inputs; - is standard input.",
	examples: []string{
		"urlrift probe --parser python",
		"urlrift probe --exec 'ruby adapter.rb' --format markdown",
		"urlrift probe --parser net/url --against whatwg links.txt",
	},
	declare: func(flags *pflag.FlagSet) action {
		p := &probe{parser: newParserFlags(flags)}
		p.against = choiceFlag(flags, "against", "show what changes if the parser of this `NAME` takes its place", "", parsers.Names...)
		p.format = formatFlag(flags, formatJSON, formatJSONL, formatMarkdown)
		p.input = newInputFlags(flags)
		return p.run
	},
}

type probe struct {
	parser  *parserFlags
	against *parsers.Name
	format  *format
	input   *inputFlags
}

func (p *probe) run(a *app, args []string) error {
	tested, err := p.parser.open(a)
	if err != nil {
		return err
	}
	if tested == nil {
		return errors.New("probe needs --parser NAME or --exec COMMAND")
	}
	in, err := p.input.openIfAny(a, args, *p.format == formatJSONL)
	if err != nil {
		return err
	}
	all := study.ProbeInputs()
	if in != nil {
		all = in.each(false)
	}
	if *p.against == "" {
		err = p.profile(a, tested, all)
	} else {
		err = p.migrate(a, tested, all)
	}
	if (err == nil || isClosedPipe(err)) && in.anyFailed() {
		return statusTrouble
	}
	return err
}

// eachLine prints every result under --format jsonl, and is otherwise nil.
func eachLine[T regress.Observation | regress.Move](as format) func(T) error {
	if as != formatJSONL {
		return nil
	}
	return func(result T) error { return render.JSONLine(os.Stdout, result) }
}

func (p *probe) profile(a *app, tested *parsers.Parser, all iter.Seq[regress.Input]) error {
	profile, err := regress.Probe(tested.Parser, all, eachLine[regress.Observation](*p.format))
	switch {
	case err != nil:
		return err
	case *p.format == formatJSONL:
		a.warn(render.Compared(profile.Compared))
		return nil
	case *p.format == formatJSON:
		return render.JSON(os.Stdout, struct {
			Parser  parsers.Name `json:"parser"`
			OwnName string       `json:"parser_name,omitempty"`
			Version string       `json:"parser_version"`
			regress.Profile
		}{tested.Name, tested.OwnName, tested.Version, profile})
	}
	return a.print(func(page *screen.Page) {
		render.Profile(render.NewOutline(page, *p.format == formatMarkdown), tested.String(), &profile)
	})
}

func (p *probe) migrate(a *app, tested *parsers.Parser, all iter.Seq[regress.Input]) error {
	target, err := p.parser.openNamed(a, *p.against)
	if err != nil {
		return err
	}
	migration, err := regress.Migrate(tested.Parser, target.Parser, all, eachLine[regress.Move](*p.format))
	switch {
	case err != nil:
		return err
	case *p.format == formatJSONL:
		a.warn(render.Compared(migration.Compared))
		return nil
	case *p.format == formatJSON:
		return render.JSON(os.Stdout, struct {
			Parser  parsers.Name `json:"parser"`
			Against parsers.Name `json:"against"`
			regress.Migration
		}{tested.Name, target.Name, migration})
	}
	return a.print(func(page *screen.Page) {
		render.Migration(render.NewOutline(page, *p.format == formatMarkdown), tested.String(), target.String(), &migration)
	})
}
