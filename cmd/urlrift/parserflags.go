package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
)

// parserFlags are those of every command that runs parsers under test.
type parserFlags struct {
	names, commands []string
	timeout         time.Duration
}

// newParserFlags is for a command that takes one parser.
func newParserFlags(flags *pflag.FlagSet) *parserFlags {
	return declareParserFlags(flags, "the `NAME` of the parser under test: "+screen.List(parsers.Names),
		"test the program that this `COMMAND` starts, with no shell; it answers a JSON line for each one it gets")
}

func newParserSetFlags(flags *pflag.FlagSet) *parserFlags {
	return declareParserFlags(flags,
		"the `NAMES` of parsers, with commas, or all that are installed: "+screen.List(parsers.Names)+", all",
		"also ask the program that this `COMMAND` starts, with no shell; it may be repeated")
}

func declareParserFlags(flags *pflag.FlagSet, parserUsage, execUsage string) *parserFlags {
	f := new(parserFlags)
	flags.StringSliceVar(&f.names, "parser", nil, parserUsage)
	flags.StringArrayVar(&f.commands, "exec", nil, execUsage)
	flags.DurationVar(&f.timeout, "timeout", 5*time.Second, "the `TIME` that a program has for one answer")
	return f
}

func (f *parserFlags) count() int { return len(f.names) + len(f.commands) }

func (f *parserFlags) opener(p *process.Process, isRedacted bool) parsers.Opener {
	return parsers.Opener{Timeout: f.timeout, AtExit: p.AtExit, Warn: p.Warn, Redact: isRedacted}
}

func (f *parserFlags) openAll(p *process.Process, isRedacted bool) (parsers.Set, error) {
	var names []parsers.Name
	for _, word := range f.names {
		name := parsers.Name(strings.TrimSpace(word))
		if name != parsers.All && !slices.Contains(parsers.Names, name) {
			return nil, fmt.Errorf("--parser %q is not one of %s", word, screen.List(parsers.Names))
		}
		names = append(names, name)
	}
	return f.opener(p, isRedacted).Set(names, f.commands)
}

// openOne returns the fallback if neither flag is given.
func (f *parserFlags) openOne(r *run.Run, fallback *parsers.Parser) (*parsers.Parser, error) {
	if f.count() > 1 || slices.Contains(f.names, string(parsers.All)) {
		return nil, errors.New("give --parser or --exec, and only once (urlrift matrix runs several)")
	}
	set, err := f.openAll(r.Process, r.Account.Redacted)
	if err != nil || len(set) == 0 {
		return fallback, err
	}
	return set[0], nil
}
