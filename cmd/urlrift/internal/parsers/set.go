package parsers

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/urlrift/urlrift/compare/regress"
)

// An Opener starts the parsers of one run.
type Opener struct {
	Timeout time.Duration // for one answer
	// AtExit gets what closes each parser, so that no child process outlives the run.
	AtExit func(func())
	Warn   func(string)
	// Redact keeps a program's own words out of warnings, once it gets the user's inputs.
	Redact bool
}

// Named starts a built-in parser.
func (o Opener) Named(name Name) (*Parser, error) {
	p, err := Open(name, o.Timeout)
	if err != nil {
		return nil, err
	}
	o.AtExit(p.Close)
	// An adapter that cannot work is an error now, and no finding later.
	if p.Plain, err = p.Parse(regress.Input{Text: plainURLs[0]}); err != nil {
		return nil, fmt.Errorf("the parser %s: %w", name, err)
	}
	return p, nil
}

// Command starts a program of --exec, and tries it.
func (o Opener) Command(command string) (*Parser, error) {
	words, err := splitWords(command)
	if err != nil {
		return nil, err
	}
	program, err := regress.NewProgram(words, o.Timeout)
	if err != nil {
		return nil, err
	}
	p := &Parser{Parser: program, Name: Exec, Close: program.Close}
	o.AtExit(p.Close)
	isTried := false
	err = p.try(program, func(message string) {
		if o.Redact && isTried {
			message = WithoutProgramOutput(message)
		}
		o.Warn(p.String() + ": " + message)
	})
	isTried = true
	return p, err
}

// WithoutProgramOutput cuts a message about a program at its first colon. What follows
// may be the program's own words, which may quote any input.
func WithoutProgramOutput(message string) string {
	if start, _, found := strings.Cut(message, ": "); found {
		return start + " (--redact hides the rest)"
	}
	return message
}

// A Set is several parsers, in the order given.
type Set []*Parser

// All stands for every built-in parser that is installed.
const All Name = "all"

// Set starts the parsers with these names, among which may be [All], and then the programs.
func (o Opener) Set(names []Name, commands []string) (set Set, _ error) {
	var wanted []Name
	for _, name := range names {
		if name == All {
			wanted = append(wanted, Names...)
		} else {
			wanted = append(wanted, name)
		}
	}
	for i, name := range wanted {
		if slices.Contains(wanted[:i], name) {
			continue
		}
		p, err := o.Named(name)
		switch {
		case errors.Is(err, ErrNotInstalled) && !slices.Contains(names, name):
			o.Warn("left out: " + err.Error())
		case err != nil:
			return nil, err
		default:
			p.IsImplied = !slices.Contains(names, name)
			set = set.with(p)
		}
	}
	for _, command := range commands {
		p, err := o.Command(command)
		if err != nil {
			return nil, err
		}
		set = set.with(p)
	}
	return set, nil
}

// with numbers a label that is taken, as two versions of one parser have.
func (s Set) with(p *Parser) Set {
	taken, wanted := s.ByLabel(), p.Label
	for n := 2; taken[p.Label] != nil; n++ {
		p.Label = fmt.Sprintf("%s-%d", wanted, n)
	}
	return append(s, p)
}

// ByLabel is the set as [regress.Matrix] takes it.
func (s Set) ByLabel() map[string]regress.Parser {
	byLabel := map[string]regress.Parser{}
	for _, p := range s {
		byLabel[p.Label] = p.Parser
	}
	return byLabel
}
