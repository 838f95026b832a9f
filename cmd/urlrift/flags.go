package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/redact"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/tally"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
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
		return fmt.Errorf("unknown flag: -%s; flags are written in full with two dashes, as in %s", name, strings.Join(meant, " or "))
	}
	return fmt.Errorf("argument %d after the command starts with a dash, and is not a flag; put -- before such an input or file", position)
}

// A format is a value of --format.
type format string

const (
	formatText     format = "text"
	formatJSON     format = "json"
	formatJSONL    format = "jsonl"
	formatMarkdown format = "markdown"
	formatJUnit    format = "junit"
)

// A choice is a flag that takes one of a few words.
type choice[T ~string] struct {
	value   T
	options []T
}

func choiceFlag[T ~string](flags *pflag.FlagSet, name, usage string, initial T, options ...T) *T {
	c := &choice[T]{value: initial, options: options}
	flags.Var(c, name, usage+": "+wordList(options))
	return &c.value
}

func formatFlag(flags *pflag.FlagSet, options ...format) *format {
	return choiceFlag(flags, "format", "the `FORMAT` to write", formatText, append([]format{formatText}, options...)...)
}

func wordList[T ~string](options []T) string {
	words := make([]string, len(options))
	for i, option := range options {
		words[i] = string(option)
	}
	return strings.Join(words, ", ")
}

func (c *choice[T]) Set(word string) error {
	if !slices.Contains(c.options, T(word)) {
		return fmt.Errorf("not one of %s", wordList(c.options))
	}
	c.value = T(word)
	return nil
}

func (c *choice[T]) String() string { return string(c.value) }
func (*choice[T]) Type() string     { return "WORD" }

func gateFlag(flags *pflag.FlagSet, gate *tally.Gate) {
	flags.Var(gate, "fail-on", "exit 1 on any of a comma-separated `LIST` of severities (that one or graver), outcomes and cause ids")
}

// A baseFlag is --base. Given as --base "", it is an invalid base and not an absent one.
type baseFlag struct {
	text    compare.Value
	masked  bool   // whether messages hide its secrets
	warning string // what load has said of it
}

func newBaseFlag(flags *pflag.FlagSet) *baseFlag {
	b := new(baseFlag)
	flags.Var(b, "base", "resolve references against this `URL`")
	return b
}

func (b *baseFlag) Set(text string) error {
	b.text = compare.Value{Text: text, Present: true}
	return nil
}

func (b *baseFlag) String() string { return b.text.Text }
func (*baseFlag) Type() string     { return "URL" }

func (b *baseFlag) quote(text string) string {
	if b.masked {
		text = redact.Text(text)
	}
	return fmt.Sprintf(`"%.200s"`, text)
}

// losesPasswordEnd reports whether ".." has removed the "@" by which a password is
// found, as it does in "//u:1/pw/x@h/..".
func losesPasswordEnd(text, portable string) bool {
	lastAt := strings.LastIndexByte(text, '@')
	endsPassword := lastAt > 0 && redact.Text(text)[lastAt-1] == '*'
	return endsPassword && strings.Count(portable, "@")+strings.Count(portable, "%40") < strings.Count(text, "@")
}

// passwordMayEndInQuery reports whether text is like "//u:1#pw@h".
func passwordMayEndInQuery(text string) bool {
	end := strings.IndexAny(text, "?#")
	return end > 0 && strings.Contains(text[end:], "@") && redact.Text(text)[:end] != redact.Text(text[:end])
}

// load parses the base, and warns once if the frames do not agree on it. With
// usePortable, it returns the portable spelling in that case.
func (b *baseFlag) load(a *app, usePortable bool) (*compare.Base, error) {
	if !b.text.Present {
		return nil, nil
	}
	base := compare.NewBase(b.text.Text)
	name := "--base " + b.quote(b.text.Text)
	// "#" resolves against any valid base and changes only its fragment, so the
	// outcome for "#" is the outcome for the base.
	tried := compare.Compare("#", base)
	switch tried.Outcome {
	case compare.Agree:
		return base, nil
	case compare.Refused:
		return nil, fmt.Errorf("--base is past a limit: %s", strings.TrimPrefix(tried.Reason(), "base: "))
	case compare.Neither:
		why := tried.Failure().Meaning()
		if tried.Failure() == whatwg.MissingSchemeNonRelativeURL {
			why = "it needs a scheme, such as https://"
		}
		return nil, fmt.Errorf("%s is a base in neither frame: %s", name, why)
	default:
	}
	problem := fmt.Sprintf("the frames do not agree on %s (%s)", name, tried.Outcome)
	portable, hasPortable := compare.Compare(b.text.Text, nil).Portable()
	switch {
	case !hasPortable:
		b.warning = problem + ", which shows in the results"
	case b.masked && losesPasswordEnd(b.text.Text, portable.Text):
		return nil, fmt.Errorf("%s, and its portable spelling cannot be redacted; escape the password", problem)
	case usePortable:
		b.warning = problem + "; using its portable spelling " + b.quote(portable.Text)
		base = compare.NewBase(portable.Text)
	default:
		b.warning = problem + "; its portable spelling is " + b.quote(portable.Text)
	}
	a.warn(b.warning)
	return base, nil
}
