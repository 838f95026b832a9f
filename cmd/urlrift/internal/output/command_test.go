package output_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/compare/regress/known"
)

// A command is a run of one of urlrift's commands, without its flags or its process.
type command struct {
	run.Options
	stdin string
	files []string
	from  read.Format
	base  string
	jobs  int
}

func masking(level redact.Level) run.Options { return run.Options{Redactor: redact.New(level)} }

func gate(list string) (o run.Options) {
	if err := o.Gate.FailOn(list); err != nil {
		panic(err)
	}
	return o
}

// do returns what the command writes. It must end with the given status.
func (c command) do(t *testing.T, status process.Status, judge func(*run.Run) error) string {
	t.Helper()
	c.Output = filepath.Join(t.TempDir(), "out")
	r, err := run.New(new(process.Process), c.Options)
	if err != nil {
		t.Fatal(err)
	}
	reader := &read.Reader{Stdin: strings.NewReader(c.stdin)}
	if c.base != "" {
		reader.Base = compare.NewBase(c.base)
	}
	if err := r.ReadFiles(c.files, &read.Selection{From: c.from}, reader); err != nil {
		t.Fatal(err)
	}
	err = judge(r)
	got, isStatus := errors.AsType[process.Status](err)
	if err != nil && !isStatus {
		got = process.Trouble
	}
	if got != status {
		t.Fatalf("%v, want status %d", err, status)
	}
	return testkit.ReadFile(t, c.Output)
}

func (c command) report(t *testing.T, status process.Status, format output.Format) string {
	t.Helper()
	c.AcceptKind = known.Accept
	return c.do(t, status, func(r *run.Run) error {
		frames := judge.Frames(r.Options, format.Definition().Examples, false)
		return run.DoInParallel(r, max(c.jobs, 1), frames,
			output.Report.Open(format, output.Target{Run: r, Names: c.files}))
	})
}

func (c command) matrix(t *testing.T, set parsers.Set, format output.Format) string {
	t.Helper()
	return c.do(t, 0, func(r *run.Run) error {
		return run.Do(r, judge.Matrix(set, judge.UsersInputs, r.Options),
			output.Matrix.Open(format, output.Target{Run: r}))
	})
}

func (c command) probe(t *testing.T, p *parsers.Parser, expect regress.Frame, format output.Format) string {
	t.Helper()
	return c.do(t, 0, func(r *run.Run) error {
		return run.Do(r, judge.Probe(p, expect, r.Options, nil), output.Probe.Open(format, output.Target{Run: r}))
	})
}

func (c command) migrate(t *testing.T, from, to *parsers.Parser, format output.Format) string {
	t.Helper()
	return c.do(t, 0, func(r *run.Run) error {
		return run.Do(r, judge.Migrate(from, to, r.Redactor), output.Migration.Open(format, output.Target{Run: r}))
	})
}

func openParsers(t *testing.T, names ...parsers.Name) parsers.Set {
	t.Helper()
	set, err := parsers.Opener{Timeout: time.Minute, AtExit: t.Cleanup}.Set(names, nil)
	if err != nil {
		t.Fatal(err)
	}
	return set
}
