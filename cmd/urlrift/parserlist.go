package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/matrix"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/compare/regress"
)

// parserListFlags are those of the commands that run several parsers side by side.
type parserListFlags struct {
	flags           *pflag.FlagSet
	names, commands []string
	timeout         *time.Duration
}

const allParsers = "all"

func newParserListFlags(flags *pflag.FlagSet) *parserListFlags {
	f := &parserListFlags{flags: flags}
	flags.StringSliceVar(&f.names, "parser", nil, "the `NAMES` of parsers, with commas, or all that are installed: "+wordList(parsers.Names)+", "+allParsers)
	flags.StringArrayVar(&f.commands, "exec", nil, "also ask the program that this `COMMAND` starts, with no shell; it may be repeated")
	f.timeout = timeoutFlag(flags)
	return f
}

func (f *parserListFlags) isSet() bool { return len(f.names)+len(f.commands) > 0 }

// A parserSet is the parsers of one run.
type parserSet struct {
	byName  map[string]regress.Parser
	columns []*matrix.Parser // in the order given
}

// add numbers a name that is taken, as two versions of one parser have.
func (s *parserSet) add(p *parsers.Parser) {
	wanted := cmp.Or(p.OwnName, string(p.Name))
	name := wanted
	for n := 2; s.byName[name] != nil; n++ {
		name = fmt.Sprintf("%s-%d", wanted, n)
	}
	s.byName[name] = p.Parser
	s.columns = append(s.columns, &matrix.Parser{Name: name, Version: p.Version, Fields: []regress.Field{}})
}

// redactWarnings is for the time after the trial, when the programs get the user's inputs.
func (s *parserSet) redactWarnings() {
	for _, p := range s.byName {
		if program, ok := p.(*regress.Program); ok && program.Warn != nil {
			warn := program.Warn
			program.Warn = func(message string) { warn(withoutProgramOutput(message)) }
		}
	}
}

// withoutProgramOutput cuts a message about a program at its first colon. What follows
// may be the program's own words, which may quote any input.
func withoutProgramOutput(message string) string {
	if start, _, found := strings.Cut(message, ": "); found {
		return start + " (--redact hides the rest)"
	}
	return message
}

func (f *parserListFlags) open(a *app) (*parserSet, error) {
	var names []parsers.Name
	for _, word := range f.names {
		name := parsers.Name(strings.TrimSpace(word))
		switch {
		case name == allParsers:
			names = append(names, parsers.Names...)
		case slices.Contains(parsers.Names, name):
			names = append(names, name)
		default:
			return nil, fmt.Errorf("--parser %q is not one of %s, %s", word, wordList(parsers.Names), allParsers)
		}
	}
	set := &parserSet{byName: map[string]regress.Parser{}}
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			continue
		}
		p, err := a.openParser(name, *f.timeout)
		switch {
		case errors.Is(err, parsers.ErrNotInstalled) && !slices.Contains(f.names, string(name)) && slices.Contains(f.names, allParsers):
			a.warn("left out: " + err.Error())
		case err != nil:
			return nil, err
		default:
			set.add(p)
		}
	}
	for _, command := range f.commands {
		p, err := a.openCommand(command, *f.timeout)
		if err != nil {
			return nil, err
		}
		set.add(p)
	}
	return set, nil
}
