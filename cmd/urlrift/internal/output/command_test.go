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
	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
)

// A command is a run of one of urlrift's commands, without its flags or its process.
type command struct {
	run.Options
	stdin string
	files []string
	from  read.Format
	base  string
}

var redacted = run.Options{Mask: redact.Secrets}

func gate(list string) (o run.Options) {
	if err := o.Gate.Set(list); err != nil {
		panic(err)
	}
	return o
}

// do returns what the command writes. It must end with the given status.
func do[R, S any](t *testing.T, c command, status process.Status, judge run.Judge[R, S], table output.Table[R, S], format output.Format) string {
	t.Helper()
	c.Output, c.Jobs = filepath.Join(t.TempDir(), "out"), max(c.Jobs, 1)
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
	err = run.Do(r, judge, table.Open(format, output.Target{Run: r, Names: c.files}))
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
	c.AcceptKind = store.Accept
	return do(t, c, status, judge.Frames(format.Definition().Examples), output.Report, format)
}

func openParsers(t *testing.T, names ...parsers.Name) parsers.Set {
	t.Helper()
	set, err := parsers.Opener{Timeout: time.Minute, AtExit: t.Cleanup}.Set(names, nil)
	if err != nil {
		t.Fatal(err)
	}
	return set
}
