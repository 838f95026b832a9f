package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare/regress"
)

// parseFlags refuses an argument with a single leading dash. pflag would drop one
// that starts with "-test.", and take "-http://a/" for -h, and a gate would pass.
func parseFlags(flags *pflag.FlagSet, args []string) error {
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		name, isLong := strings.CutPrefix(args[i], "--")
		flag := flags.Lookup(name)
		isShort := !isLong && strings.HasPrefix(name, "-") && name != "-" && name != "-h"
		switch {
		case isLong && flag != nil && flag.NoOptDefVal == "":
			i++ // its value may start with a dash
		case isShort || isLong && strings.HasPrefix(name, "help="):
			return unknownFlagError(flags, args[i], i+1)
		}
	}
	return flags.Parse(args)
}

// unknownFlagError quotes the argument only if it is the start of a flag's name,
// as -o is of --output. Any other may be a URL with a secret in it.
func unknownFlagError(flags *pflag.FlagSet, arg string, position int) error {
	name, _, _ := strings.Cut(arg[1:], "=")
	var meant []string
	flags.VisitAll(func(flag *pflag.Flag) {
		if name != "" && !flag.Hidden && strings.HasPrefix(flag.Name, name) {
			meant = append(meant, "--"+flag.Name)
		}
	})
	if len(meant) > 0 {
		return fmt.Errorf("unknown flag: -%s; flags are written in full with two dashes, as in %s",
			name, strings.Join(meant, " or "))
	}
	return fmt.Errorf("argument %d after the command starts with a dash, and is not a flag; "+
		"put -- before such an input or file", position)
}

// A choice is a flag that takes one of a few words.
type choice[T ~string] struct {
	value   T
	options []T
}

func choiceFlag[T ~string](flags *pflag.FlagSet, name, usage string, initial T, options ...T) *T {
	c := &choice[T]{value: initial, options: options}
	flags.Var(c, name, usage+": "+screen.List(options))
	return &c.value
}

func formatFlag(flags *pflag.FlagSet, options ...output.Format) *output.Format {
	return choiceFlag(flags, "format", "the `FORMAT` to write", output.Text,
		append([]output.Format{output.Text}, options...)...)
}

func (c *choice[T]) Set(word string) error {
	if !slices.Contains(c.options, T(word)) {
		return fmt.Errorf("not one of %s", screen.List(c.options))
	}
	c.value = T(word)
	return nil
}

func (c *choice[T]) String() string { return string(c.value) }
func (*choice[T]) Type() string     { return "WORD" }

func gateFlag(flags *pflag.FlagSet, gate *run.Gate) {
	const usage = "exit 1 on any of a comma-separated `LIST`: " +
		"problem (a link to mend), severities (that one or graver), " +
		"outcomes, ids of causes, slips and notes, and between parsers two-hosts"
	flags.Func("fail-on", usage, gate.FailOn)
	allowFlag(flags, gate)
}

func allowFlag(flags *pflag.FlagSet, gate *run.Gate) {
	const usage = "let the causes in this comma-separated `LIST` pass; it also takes iri, " +
		"for parsers normalization, and in probe lenient"
	flags.Func("allow", usage, gate.AllowList)
}

// A gateScope says which words of --fail-on and --allow can apply in a command.
type gateScope struct {
	parsers              int // under test
	hasNotes, hasLenient bool
}

// check refuses the words that could never apply.
func (s gateScope) check(gate run.Gate) error {
	switch {
	case gate.NamesNoteOrSlip() && !s.hasNotes:
		return errors.New("--fail-on takes the id of a note or a slip only in report and compare")
	case gate.TwoHosts && s.parsers < 2:
		return errors.New("--fail-on two-hosts needs two parsers, in matrix or compare")
	case slices.Contains(gate.Allow, regress.Lenient) && !s.hasLenient:
		return errors.New("--allow lenient is for probe")
	case slices.Contains(gate.Allow, regress.Normalization) && s.parsers == 0:
		return errors.New(
			"--allow normalization is for a parser's answers; between the frames, that is the severity spelling",
		)
	}
	return nil
}

func requireFlag(flags *pflag.FlagSet) *run.Requirement {
	return choiceFlag(flags, "require", "exit 1 on an input that is no valid `KIND`", "", run.URI, run.URIReference,
		run.IRI, run.IRIReference, run.URL)
}
