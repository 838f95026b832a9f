package main

import (
	"io"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/drift"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/spool"
	"github.com/urlrift/urlrift/compare/regress"
)

// A recording is a baseline that is yet to be written. Its lines wait in a spool,
// since its header has their number.
type recording struct {
	drift.Coverage
	parser *parsers.Parser
	lines  *spool.Spool
}

func (a *app) newRecording(p *parsers.Parser) *recording {
	return &recording{parser: p, lines: spool.New(a.atExit)}
}

func (r *recording) add(part *regress.Baseline) error {
	r.Add(part, part)
	return part.WriteEntries(r.lines)
}

func (r *recording) write(w io.Writer) error {
	if err := labelsOf(r.parser).WriteHeader(w, r.Total); err != nil {
		return err
	}
	_, err := io.Copy(w, r.lines.Reader())
	return err
}

// underTest is nil for a nil p, which stands for both frames.
func underTest(p *parsers.Parser) regress.Parser {
	if p == nil {
		return nil
	}
	return p.Parser
}

// labelsOf is a baseline that has no inputs, and names the parser.
func labelsOf(p *parsers.Parser) *regress.Baseline {
	if p == nil {
		return &regress.Baseline{Parser: regress.BothFrames, ParserVersion: parsers.FramesVersion}
	}
	return &regress.Baseline{Parser: string(p.Name), ParserName: p.OwnName, ParserVersion: p.Version, AdapterRevision: p.AdapterRevision}
}
