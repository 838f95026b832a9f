// Package parsers has the parsers that --parser names. Each adapter reports what
// its parser did, not an artefact of its getters; [BuiltIns] lists the allowances.
package parsers

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/whatwg"
)

// A Name is a value of --parser or --against.
type Name string

// Exec is the name that a baseline gives a program. Its command is not stored.
const Exec Name = "exec"

// A Parser is a parser under test, and what a report calls it.
type Parser struct {
	regress.Parser
	Name Name
	// OwnName is what a program of --exec calls itself, once it has been asked.
	OwnName string
	// Label is its name in a run, where no other parser has it.
	Label   string
	Version string
	// IsImplied says that the user did not name the parser, but asked for [All].
	IsImplied bool
	// Plain is its answer to a plain URL, which shows what fields it can give.
	Plain regress.Answer
	// AdapterRevision rises when a built-in adapter comes to give other answers.
	AdapterRevision int
	Close           func()
}

func (p *Parser) String() string {
	return Title(cmp.Or(p.OwnName, string(p.Name)), p.Version)
}

// Title is a parser's name, and its version if it has one.
func Title(name, version string) string {
	if version == "" {
		return name
	}
	return name + " (" + version + ")"
}

// Sign labels a baseline as the record of this parser.
func (p *Parser) Sign(b *regress.Baseline) {
	b.Parser, b.ParserName = string(p.Name), p.OwnName
	b.ParserVersion, b.AdapterRevision = p.Version, p.AdapterRevision
}

// BothFrames stands for the two frames where a baseline records those. It parses nothing.
var BothFrames = &Parser{Name: regress.BothFrames, Version: FramesVersion}

// FramesVersion is what the frames' answers rest on.
const FramesVersion = "URL Standard " + whatwg.Revision + ", Unicode " + whatwg.UnicodeVersion

// ErrNotInstalled is in the error of [Open] when a parser's runtime is missing or unfit.
var ErrNotInstalled = errors.New("not installed")

// Open finds a parser by name. The timeout is for those in another process.
func Open(name Name, timeout time.Duration) (*Parser, error) {
	i := slices.Index(Names, name)
	if i < 0 {
		return nil, fmt.Errorf("unknown parser %q; give --parser or --exec", string(name))
	}
	p, err := BuiltIns[i].open(timeout)
	if errors.Is(err, ErrNotInstalled) {
		install := BuiltIns[i].Install
		return nil, fmt.Errorf("the parser %s %w; install %s (on Debian: %s)", name, err, install.What, install.Debian)
	}
	if err != nil {
		return nil, fmt.Errorf("the parser %s: %w", name, err)
	}
	p.Name, p.Label, p.AdapterRevision = name, string(name), BuiltIns[i].adapterRevision
	return p, nil
}

func inProcess(p regress.Parser, version string) func(time.Duration) (*Parser, error) {
	return func(time.Duration) (*Parser, error) {
		return &Parser{Parser: p, Version: version, Close: func() {}}, nil
	}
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
