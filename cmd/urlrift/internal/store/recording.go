package store

import (
	"io"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress"
)

// A Recording is a baseline that is yet to be written. Its lines wait in a spool, since
// its header has their number. The zero value has no inputs yet.
type Recording struct {
	Inputs, WithCredential int
	Fields                 []regress.Field // that any answer has

	first *regress.Baseline // the first part, whose labels go in the header
	lines *Spool
}

// Add appends a part, unless that is nil. atExit is for [NewSpool].
func (r *Recording) Add(part *regress.Baseline, atExit func(func())) error {
	if part == nil {
		return nil
	}
	if r.first == nil {
		r.first, r.lines = part, NewSpool(atExit)
	}
	for in := range part.All() {
		r.Inputs++
		if plain := redact.Input(in); (redact.Redactor{Level: redact.Credentials}).Input(plain) != plain {
			r.WithCredential++
		}
	}
	fields, _ := part.ComparedWith(part)
	r.Fields = parsers.Union(r.Fields, fields)
	return part.WriteEntries(r.lines)
}

// Write writes the baseline, which must have a part.
func (r *Recording) Write(w io.Writer) error {
	if err := r.first.WriteHeader(w, r.Inputs); err != nil {
		return err
	}
	_, err := io.Copy(w, r.lines.Reader())
	return err
}
