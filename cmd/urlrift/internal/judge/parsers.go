package judge

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress"
)

// This file has what the judges of parsers share.

// A Judged is the result for one input of a judge of parsers.
type Judged[T any] struct {
	run.Judgement
	// Value is what an output shows. The judge's Add masks it.
	Value         T
	IsFilteredOut bool
}

// ofAnswer returns the judgement of one parser's answer. The drift has the changes from the expected answer,
// if there are any.
func ofAnswer(d regress.Drift, a regress.Answer) run.Judgement {
	j := run.Judgement{Input: d.Input, Answer: a.Gives}
	switch {
	case a.Skip:
		j.Gap = run.Skipped
	case a.Fault != "":
		j.Gap = run.Fault
	}
	if len(d.Changes) > 0 {
		j.Frames = d.Input.Compare()
		j.Findings = []run.Finding{{Finding: compare.Finding{Severity: d.Severity()}, Departure: d.Entry(a)}}
	}
	return j
}

// neededFields has the fields through which a parser can show each of the graver severities. A gate on such
// a severity means something only if one of those fields was compared.
var neededFields = map[compare.Severity][]regress.Field{
	compare.SeverityPath:        {regress.Href, regress.Host, regress.Path, regress.RequestTarget},
	compare.SeverityDestination: {regress.Href, regress.Host},
}

// reasons says for each severity why a run could not have found it. The first reason that is added is kept.
type reasons map[compare.Severity]string

func (r reasons) add(severity compare.Severity, reason string) {
	r[severity] = cmp.Or(r[severity], reason)
}

// addMissingFields adds a reason for each severity whose fields were not compared. compared has the fields
// that were compared on inputs which both sides accept. If there was no such input, the fields that the
// parser gives for a plain URL are used instead.
func (r reasons) addMissingFields(parser string, compared, forPlainURL []regress.Field, a *run.Account) {
	fields := compared
	if len(compared) == 0 {
		fields = forPlainURL
	}
	for severity, needed := range neededFields {
		isNeeded := func(field regress.Field) bool { return slices.Contains(needed, field) }
		if len(compared) == 0 && a.HasOnlyReferences {
			r.add(severity, run.NoScheme)
		} else if !slices.ContainsFunc(fields, isNeeded) {
			const reason = "%s must accept a URL, and give one of the fields %s that the other side gives"
			r.add(severity, fmt.Sprintf(reason, parser, screen.Words(needed)))
		}
	}
}

// maskError masks an error that may quote what a program under test has printed.
func maskError(err error, r redact.Redactor) error {
	_, isPathError := errors.AsType[*fs.PathError](err)
	_, isWriteError := errors.AsType[*store.WriteError](err)
	switch {
	case err == nil || isPathError || isWriteError:
		return err
	case r.Level == redact.Secrets:
		return errors.New(parsers.WithoutProgramOutput(err.Error()))
	}
	return errors.New(redact.Credentials.Message(err.Error()))
}
