package run

import (
	"errors"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/compare/regress/known"
)

// A wordJudge gives each input the gap that the input names. It judges any other input as report does.
type wordJudge struct{ coverage Coverage }

func (*wordJudge) Judge(inputs iter.Seq[regress.Input], yield func(*Judgement) error) error {
	gaps := map[string]Gap{"long": PastLimit, "fault": Fault, "skipped": Skipped}
	for in := range inputs {
		j := judgementOf(in.Text)
		if gap, isGap := gaps[in.Text]; isGap {
			j = &Judgement{Gap: gap}
		}
		if j.Gap == Fault {
			j.Findings = []Finding{{Finding: compare.Finding{ID: "fault"}}}
		}
		if err := yield(j); err != nil {
			return err
		}
	}
	return nil
}

func (*wordJudge) Add(*Judgement) error { return nil }

func (w *wordJudge) Summary(a *Account) (*Account, Coverage) { return a, w.coverage }

// endingOf returns the exit status of a run on a JSON file.
func endingOf(t *testing.T, o Options, judge *wordJudge, file string) process.Status {
	t.Helper()
	o.Output = os.DevNull
	r, err := New(new(process.Process), o)
	if err == nil {
		err = r.ReadFiles(nil, &read.Selection{From: read.JSON}, &read.Reader{Stdin: strings.NewReader(file)})
	}
	if err != nil {
		t.Fatal(err)
	}
	err = Do(r, judge, func(io.Writer) (out Output[*Judgement, *Account]) { return out })
	status, isStatus := errors.AsType[process.Status](err)
	if err != nil && !isStatus {
		return process.Trouble
	}
	return status
}

// The rows are those of "How a run ends" in docs/runs.md.
func TestHowARunEnds(t *testing.T) {
	noPaths := Coverage{CannotShow: map[compare.Severity]string{compare.SeverityPath: "no path is given"}}
	for name, tc := range map[string]struct {
		file                  string
		coverage              Coverage
		needsInputs           bool
		alone, gate, updating process.Status
		isWritten             bool
	}{
		"clean":                  {file: `["http://h/"]`, isWritten: true},
		"a finding":              {file: `["http://0x7f.1/"]`, gate: 1, isWritten: true},
		"past a limit":           {file: `["http://h/", "long"]`, gate: 1, isWritten: true},
		"a fault":                {file: `["http://h/", "fault"]`, gate: 1, isWritten: true},
		"a skip":                 {file: `["http://h/", "skipped"]`, isWritten: true},
		"an unreadable entry":    {file: `["http://h/", {"url": 7}]`, gate: 1, updating: 2},
		"a broken file":          {file: `["http://0x7f.1/",`, alone: 2, gate: 2, updating: 2},
		"nothing compared":       {file: `["skipped"]`, gate: 2, updating: 2},
		"too little compared":    {file: `["http://h/"]`, coverage: noPaths, gate: 2, isWritten: true},
		"a trip on too little":   {file: `["http://0x7f.1/"]`, coverage: noPaths, gate: 1, isWritten: true},
		"no inputs":              {file: `[]`},
		"no inputs for a parser": {file: `[]`, needsInputs: true, gate: 2, updating: 2},
	} {
		judge, o := &wordJudge{tc.coverage}, Options{NeedsInputs: tc.needsInputs}
		if got := endingOf(t, o, judge, tc.file); got != tc.alone {
			t.Errorf("%s: exit %d without a gate", name, got)
		}
		o.Gate = gateOf(t, "path", "")
		if got := endingOf(t, o, judge, tc.file); got != tc.gate {
			t.Errorf("%s: exit %d with a gate", name, got)
		}
		o.Gate, o.Accept, o.AcceptKind, o.Update = Gate{}, filepath.Join(t.TempDir(), "accepted"), known.Accept, true
		if got := endingOf(t, o, judge, tc.file); got != tc.updating || exists(o.Accept) != tc.isWritten {
			t.Errorf("%s: exit %d with --update, and written is %t", name, got, exists(o.Accept))
		}
	}
}
