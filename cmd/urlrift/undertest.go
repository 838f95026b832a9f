package main

import (
	"errors"
	"time"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
)

// parserFlags are those of every command that runs a parser under test.
type parserFlags struct {
	flags   *pflag.FlagSet
	name    *parsers.Name
	command string
	timeout time.Duration
}

func newParserFlags(flags *pflag.FlagSet) *parserFlags {
	f := &parserFlags{flags: flags, name: choiceFlag(flags, "parser", "the `NAME` of the parser under test", "", parsers.Names...)}
	flags.StringVar(&f.command, "exec", "", "test the program that this `COMMAND` starts, with no shell; it answers a JSON line for each one it gets")
	flags.DurationVar(&f.timeout, "timeout", 5*time.Second, "the `TIME` that a program has for one answer")
	return f
}

// open returns nil if neither flag is given.
func (f *parserFlags) open(a *app) (*parsers.Parser, error) {
	switch isExec := f.flags.Changed("exec"); {
	case isExec && *f.name != "":
		return nil, errors.New("give --parser or --exec, not both")
	case isExec:
		return a.closeAtExit(parsers.OpenCommand(f.command, f.timeout))
	case *f.name != "":
		return f.openNamed(a, *f.name)
	}
	return nil, nil
}

func (f *parserFlags) openNamed(a *app, name parsers.Name) (*parsers.Parser, error) {
	return a.closeAtExit(parsers.Open(name, f.timeout))
}

// closeAtExit takes the results of opening a parser, and has it closed when the run
// ends, so that no child process outlives it.
func (a *app) closeAtExit(p *parsers.Parser, err error) (*parsers.Parser, error) {
	if err == nil {
		a.atExit(p.Close)
	}
	return p, err
}
