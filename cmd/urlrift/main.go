// Urlrift reads strings as RFC 3986 does and as the WHATWG URL Standard does,
// and reports where the two disagree. Run "urlrift --help", or see
// docs/commands.md.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
)

// A command declares its flags, and returns what to run once they are parsed.
type command struct {
	name, arguments, summary string
	details                  string
	examples                 []string
	declare                  func(*pflag.FlagSet) action
}

type action func(p *process.Process, args []string) error

// uses has every command, under its heading in the help.
var uses = []struct {
	heading  string
	commands []command
}{
	{"Report on your own URLs", []command{reportCommand, matrixCommand}},
	{"Study the two frames", []command{compareCommand, equalCommand, causesCommand, studyCommand, serveCommand}},
	{"Regression-check a parser", []command{probeCommand, snapshotCommand, checkCommand, generateCommand}},
	{"About urlrift", []command{versionCommand}},
}

func findCommand(name string) (command, bool) {
	for _, use := range uses {
		for _, c := range use.commands {
			if c.name == name {
				return c, true
			}
		}
	}
	return command{}, false
}

func main() {
	// The collector counts the ballast as live, and so does not run every few pages
	// in a run that keeps little. It is never touched, and takes no memory itself.
	ballast := make([]byte, 8<<20)
	defer runtime.KeepAlive(ballast)

	p := process.Start()
	p.End(dispatch(p, os.Args[1:]))
}

func dispatch(p *process.Process, args []string) error {
	if len(args) == 0 {
		page := &screen.Page{}
		overview(page)
		_, _ = page.WriteTo(os.Stderr) // there is nowhere to say that this failed
		return process.Trouble
	}
	name, args := args[0], args[1:]
	switch name {
	case "help", "--help", "-h":
		if len(args) == 0 {
			return printPage(overview)
		}
		name, args = args[0], []string{"--help"}
	case "--version":
		name = "version"
	}
	c, found := findCommand(name)
	if !found {
		return unknownCommandError(name)
	}
	flags := pflag.NewFlagSet(name, pflag.ContinueOnError)
	flags.SortFlags = false
	flags.Usage = func() {} // help is printed below
	act := c.declare(flags)
	switch err := parseFlags(flags, args); {
	case errors.Is(err, pflag.ErrHelp):
		return printPage(func(page *screen.Page) { c.help(page, flags) })
	case err != nil:
		return fmt.Errorf("%w (see urlrift %s --help)", err, name)
	case c.arguments == "" && flags.NArg() > 0:
		return fmt.Errorf("%s takes no arguments (see urlrift %[1]s --help)", name)
	}
	return act(p, flags.Args())
}

// unknownCommandError does not quote a URL, which may have a secret in it.
func unknownCommandError(word string) error {
	if _, err := os.Stat(word); err == nil {
		return fmt.Errorf("%s is no command; to check its links, run urlrift report %[1]s", read.ShellWord(word))
	}
	if strings.ContainsAny(word, `:/\`) {
		return errors.New("a URL is no command; to see how it is read, run urlrift compare URL")
	}
	return fmt.Errorf("unknown command %q (see urlrift --help)", word)
}

func overview(p *screen.Page) {
	p.Prose("",
		"urlrift reads a string as RFC 3986 does and as the WHATWG URL Standard does, "+
			"and says where these two frames disagree, why, and what to write instead.")
	p.Heading(screen.Bold, "Usage: urlrift COMMAND [flags] [arguments]")
	for _, use := range uses {
		p.Heading(screen.Bold, use.heading)
		for _, c := range use.commands {
			p.Prose(screen.Pad("  "+c.name, 12), c.summary)
		}
	}
	p.Gap()
	p.Line("urlrift COMMAND --help has a command's flags and examples.")
	p.Line("Exit status: 0 done, 1 a gate tripped or drift, 2 wrong usage or a bad file.")
}

func (c *command) help(p *screen.Page, flags *pflag.FlagSet) {
	usage := "Usage: urlrift " + c.name
	if flags.HasFlags() {
		usage += " [flags]"
	}
	p.Heading(screen.Bold, strings.TrimSpace(usage+" "+c.arguments))
	p.Gap()
	p.Prose("", strings.TrimSpace(c.summary+" "+c.details))
	if flags.HasFlags() {
		p.Heading(screen.Bold, "Flags")
	}
	flags.VisitAll(func(f *pflag.Flag) {
		value, text := pflag.UnquoteUsage(f)
		if !slices.Contains([]string{"", "false", "0", "none", "[]"}, f.DefValue) {
			text += " (default " + f.DefValue + ")"
		}
		p.Prose(screen.Pad("  --"+f.Name+" "+value, 27), text)
	})
	p.Heading(screen.Bold, "Examples")
	for _, example := range c.examples {
		p.Line("  " + example)
	}
}

func printPage(layOut func(*screen.Page)) error { return output.Print(os.Stdout, layOut) }
