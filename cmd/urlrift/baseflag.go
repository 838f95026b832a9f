package main

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/whatwg"
)

// A baseFlag is --base. Given as --base "", it is an invalid base and not an absent one.
type baseFlag struct {
	text    compare.Value
	mask    redact.Level // of messages
	warning string       // what load has said of it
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
	return fmt.Sprintf(`"%.200s"`, b.mask.Text(text))
}

// load parses the base, and warns once if the frames do not agree on it. With
// usePortable, it returns the portable spelling in that case.
func (b *baseFlag) load(p *process.Process, usePortable bool) (*compare.Base, error) {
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
	case b.mask == redact.Secrets && losesPasswordEnd(b.text.Text, portable.Text):
		return nil, fmt.Errorf("%s, and its portable spelling cannot be redacted; escape the password", problem)
	case usePortable:
		b.warning = problem + "; using its portable spelling " + b.quote(portable.Text)
		base = compare.NewBase(portable.Text)
	default:
		b.warning = problem + "; its portable spelling is " + b.quote(portable.Text)
	}
	p.Warn(b.warning)
	return base, nil
}

// losesPasswordEnd reports whether ".." has removed the "@" by which --redact finds a password,
// as it does in "//u:1/pw/x@h/..".
func losesPasswordEnd(text, portable string) bool {
	lastAt := strings.LastIndexByte(text, '@')
	endsPassword := lastAt > 0 && redact.Secrets.Text(text)[lastAt-1] == '*'
	return endsPassword && strings.Count(portable, "@")+strings.Count(portable, "%40") < strings.Count(text, "@")
}

// passwordMayEndInQuery reports whether text is like "//u:1#pw@h".
func passwordMayEndInQuery(text string) bool {
	end, mask := strings.IndexAny(text, "?#"), redact.Secrets.Text
	return end > 0 && strings.Contains(text[end:], "@") && mask(text)[:end] != mask(text[:end])
}
