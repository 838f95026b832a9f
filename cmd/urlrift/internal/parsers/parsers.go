// Package parsers has the parsers that --parser names. Each adapter reports what
// its parser did, not an artefact of its getters; docs/regression.md lists the
// allowances.
package parsers

import (
	"context"
	_ "embed"
	"fmt"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/whatwg"
)

// A Name is a value of --parser or --against.
type Name string

// Names lists them in the order of the help.
var Names = []Name{"net/url", "nlnwa", "node", "python", "rfc", "whatwg"}

// Exec is the name that a baseline gives a program. Its command is not stored.
const Exec Name = "exec"

// A Parser is a parser under test, and what a report calls it.
type Parser struct {
	regress.Parser
	Name    Name
	Version string
	Close   func()
}

func (p *Parser) String() string {
	if p.Version == "" {
		return string(p.Name)
	}
	return fmt.Sprintf("%s (%s)", p.Name, p.Version)
}

var (
	//go:embed adapter.js
	nodeAdapter string
	//go:embed adapter.py
	pythonAdapter string
)

// FramesVersion is what the frames' answers rest on.
const FramesVersion = "URL Standard " + whatwg.Revision + ", Unicode " + whatwg.UnicodeVersion

// Open finds a parser by name. The timeout is for those in another process.
func Open(name Name, timeout time.Duration) (*Parser, error) {
	inProcess := func(p regress.Parser, version string) (*Parser, error) {
		return &Parser{p, name, version, func() {}}, nil
	}
	switch name {
	case "net/url":
		return inProcess(regress.Func(netURL), runtime.Version())
	case "nlnwa":
		return inProcess(regress.Func(nlnwa), LibraryVersion())
	case "rfc":
		return inProcess(regress.RFC, "")
	case "whatwg":
		return inProcess(regress.WHATWG, FramesVersion)
	case "node":
		return inRuntime(name, timeout, "node", "-e", nodeAdapter)
	case "python":
		// -I keeps a file in the current folder from standing in for urllib.
		return inRuntime(name, timeout, "python3", "-I", "-c", pythonAdapter)
	}
	return nil, fmt.Errorf("unknown parser %q; give --parser or --exec", string(name))
}

func inRuntime(name Name, timeout time.Duration, command ...string) (*Parser, error) {
	if _, err := exec.LookPath(command[0]); err != nil {
		return nil, fmt.Errorf("the parser %s needs %s, which is not on PATH", name, command[0])
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	version, err := exec.CommandContext(ctx, command[0], "--version").Output()
	if err != nil {
		return nil, fmt.Errorf("%s --version: %w", command[0], err)
	}
	return openProgram(name, strings.TrimSpace(string(version)), command, timeout)
}

// OpenCommand is for --exec.
func OpenCommand(command string, timeout time.Duration) (*Parser, error) {
	words, err := splitWords(command)
	if err != nil {
		return nil, err
	}
	return openProgram(Exec, "", words, timeout)
}

func openProgram(name Name, version string, command []string, timeout time.Duration) (*Parser, error) {
	program, err := regress.NewProgram(command, timeout)
	if err != nil {
		return nil, err
	}
	return &Parser{program, name, version, program.Close}, nil
}

// LibraryModule is the WHATWG library.
const LibraryModule = "github.com/nlnwa/whatwg-url"

// LibraryVersion is the version of it that is built in.
func LibraryVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			if module.Path == LibraryModule {
				return module.Version
			}
		}
	}
	return "unknown"
}
