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
	summary: "Find a parser's bugs, which frame it follows, or what leaving it changes.",
	details: "With no file it uses the built-in inputs; - is standard input.",
	examples: []string{
		"urlrift probe --parser python",
		"urlrift probe --exec 'ruby adapter.rb' --expect rfc --format markdown",
		"urlrift probe --parser node --expect whatwg --fail-on spelling --accept known.jsonl",
		"urlrift probe --parser net/url --against whatwg links.txt",
	},
	declare: func(flags *pflag.FlagSet) action {
		p := &probe{parser: newParserFlags(flags)}
		p.expect = newExpectation(flags)
		p.against = choiceFlag(flags, "against", "show what changes if the parser of this `NAME` takes its place", "", parsers.Names...)
		p.format = formatFlag(flags, formatJSON, formatJSONL, formatMarkdown)
		p.input = newInputFlags(flags)
		return p.run
	},
}

type probe struct {
	parser  *parserFlags
	expect  *expectation
	against *parsers.Name
	format  *format
	input   *inputFlags
}

func (p *probe) run(a *app, args []string) error {
	if *p.expect.frame != "" && *p.against != "" {
		return errors.New("give --expect or --against, not both")
	}
	if err := p.expect.prepare(); err != nil {
		return err
	}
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
	switch {
	case in != nil:
		all = in.each(false)
	case *p.format != formatJSON && *p.format != formatJSONL:
		all = withoutSources(all)
	}
	switch {
	case *p.expect.frame != "":
		err = p.expect.run(a, tested, in, all, *p.format)
	case *p.against != "":
		err = p.migrate(a, tested, all)
	default:
		err = p.profile(a, tested, all)
	}
	if (err == nil || isClosedPipe(err)) && in.anyFailed() {
		return statusTrouble
	}
	return err
}

// withoutSources leaves out the families of built-in inputs, which are no places to go to.
func withoutSources(inputs iter.Seq[regress.Input]) iter.Seq[regress.Input] {
	return func(yield func(regress.Input) bool) {
		for in := range inputs {
			in.Source = ""
			if !yield(in) {
				return
			}
		}
	}
}

// eachLine prints every result under --format jsonl, and is otherwise nil.
func eachLine[T regress.Observation | regress.Move](as format) func(T) error {
	if as != formatJSONL {
		return nil
	}
	return func(result T) error { return render.JSONLine(os.Stdout, result) }
}

// A profileDocument is the output of --format json.
type profileDocument struct {
	Parser  parsers.Name `json:"parser"`
	OwnName string       `json:"parser_name,omitempty"`
	Version string       `json:"parser_version"`
	*regress.Profile
}

func profileDocumentOf(tested *parsers.Parser, profile *regress.Profile) profileDocument {
	return profileDocument{tested.Name, tested.OwnName, tested.Version, profile}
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
		return render.JSON(os.Stdout, profileDocumentOf(tested, &profile))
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
