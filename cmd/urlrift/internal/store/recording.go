package store

import (
	"io"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/redact"
	"github.com/urlrift/urlrift/compare/regress"
)

// A Recording is a baseline that is yet to be written. Its lines wait in a spool, since
// its header has their number.
type Recording struct {
	// Labels names the parser.
	Labels *regress.Baseline
	// Inputs counts them all, and WithPassword those in which a frame reads one.
	Inputs, WithPassword int
	Fields               []regress.Field // that any answer has

	lines *Spool
}

// NewRecording has no inputs yet. atExit is for [NewSpool].
func NewRecording(labels *regress.Baseline, atExit func(func())) *Recording {
	return &Recording{Labels: labels, lines: NewSpool(atExit)}
}

// Add appends a part.
func (r *Recording) Add(part *regress.Baseline) error {
	for in := range part.All() {
		r.Inputs++
		if redact.HasPassword(in.Text) || redact.HasPassword(in.Base.Text) {
			r.WithPassword++
		}
	}
	fields, _ := part.ComparedWith(part)
	r.Fields = parsers.Union(r.Fields, fields)
	return part.WriteEntries(r.lines)
}

// Write writes the baseline.
func (r *Recording) Write(w io.Writer) error {
	if err := r.Labels.WriteHeader(w, r.Inputs); err != nil {
		return err
	}
	_, err := io.Copy(w, r.lines.Reader())
	return err
}
