package main

import (
	"errors"
	"time"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
)

// parserFlags are those of every command that runs one parser under test.
type parserFlags struct {
	name     *parsers.Name
	commands []string
	timeout  *time.Duration
}

func newParserFlags(flags *pflag.FlagSet) *parserFlags {
	f := &parserFlags{name: choiceFlag(flags, "parser", "the `NAME` of the parser under test", "", parsers.Names...)}
	flags.StringArrayVar(&f.commands, "exec", nil, "test the program that this `COMMAND` starts, with no shell; it answers a JSON line for each one it gets")
	f.timeout = timeoutFlag(flags)
	return f
}

func timeoutFlag(flags *pflag.FlagSet) *time.Duration {
	return flags.Duration("timeout", 5*time.Second, "the `TIME` that a program has for one answer")
}

// open returns nil if neither flag is given.
func (f *parserFlags) open(a *app) (*parsers.Parser, error) {
	switch {
	case len(f.commands) > 0 && *f.name != "":
		return nil, errors.New("give --parser or --exec, not both (urlrift matrix runs several)")
	case len(f.commands) > 1:
		return nil, errors.New("give --exec once (urlrift matrix runs several)")
	case len(f.commands) == 1:
		return a.openCommand(f.commands[0], *f.timeout)
	case *f.name != "":
		return f.openNamed(a, *f.name)
	}
	return nil, nil
}

func (f *parserFlags) openNamed(a *app, name parsers.Name) (*parsers.Parser, error) {
	return a.openParser(name, *f.timeout)
}

// openParser and openCommand have the parser closed when the run ends, so that no
// child process outlives it.
func (a *app) openParser(name parsers.Name, timeout time.Duration) (*parsers.Parser, error) {
	p, err := parsers.Open(name, timeout)
	if err != nil {
		return nil, err
	}
	a.atExit(p.Close)
	return p, p.Start()
}

func (a *app) openCommand(command string, timeout time.Duration) (*parsers.Parser, error) {
	p, err := parsers.OpenCommand(command, timeout)
	if err != nil {
		return nil, err
	}
	a.atExit(p.Close)
	return p, p.Try(func(message string) { a.warn(p.String() + ": " + message) })
}
