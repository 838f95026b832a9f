package regress

import (
	"iter"
	"slices"
	"sync"

	"github.com/urlrift/urlrift/compare"
)

// A trial is one input, the frames' result for it, and each parser's answer.
type trial struct {
	input   Input // as the parsers got it; only its start if it is past a limit
	result  compare.Result
	answers []Answer
}

// newTrial reads an input in both frames. If the input is past a limit, no parser will be asked, so newTrial
// fills in a refusal as each answer.
func newTrial(in Input, parsers ...Parser) trial {
	t := trial{input: asSeenBy(in, parsers...)}
	t.result = t.input.Compare()
	if t.isRefused() {
		record := t.result.Record()
		t.input.Text, t.input.Base = record.Input, record.Base
		t.answers = slices.Repeat([]Answer{{Fault: Refusal, Error: record.Reason}}, len(parsers))
	}
	return t
}

func (t *trial) isRefused() bool { return t.result.Outcome == compare.Refused }

// causesOf lists each of the frames' causes once, gravest first.
func causesOf(r compare.Result) []compare.CauseID {
	ids := []compare.CauseID{}
	for _, f := range r.Causes() {
		if !slices.Contains(ids, f.ID) {
			ids = append(ids, f.ID)
		}
	}
	return ids
}

// tryAll asks the parsers about the inputs. Programs work at the same time, while
// Go functions take turns on the calling goroutine.
func tryAll(inputs []Input, parsers ...Parser) ([]trial, error) {
	trials := make([]trial, len(inputs))
	var asked []Input
	for i, in := range inputs {
		trials[i] = newTrial(in, parsers...)
		if !trials[i].isRefused() {
			asked = append(asked, trials[i].input)
		}
	}
	answers := make([][]Answer, len(parsers))
	errs := make([]error, len(parsers))
	var programs sync.WaitGroup
	for i, p := range parsers {
		work := func() { answers[i], errs[i] = askAll(p, asked) }
		if isProgram(p) && !isRepeated(parsers, p) {
			programs.Go(work)
		} else {
			work()
		}
	}
	programs.Wait()
	for _, err := range errs {
		if err != nil {
			return nil, err
		}
	}
	next := 0
	for i := range trials {
		if trials[i].isRefused() {
			continue
		}
		for _, ofParser := range answers {
			trials[i].answers = append(trials[i].answers, ofParser[next])
		}
		next++
	}
	return trials, nil
}

func isRepeated(parsers []Parser, program Parser) bool {
	return slices.Contains(parsers[slices.Index(parsers, program)+1:], program)
}

// eachTrial asks the parsers about every input, and calls each with the trials in order. It stops at the
// first error.
func eachTrial(inputs iter.Seq[Input], parsers []Parser, each func(*trial) error) error {
	for batch := range batches(inputs, parsers...) {
		if err := eachOfBatch(batch, parsers, each); err != nil {
			return err
		}
	}
	return nil
}

func eachOfBatch(batch []Input, parsers []Parser, each func(*trial) error) error {
	trials, err := tryAll(batch, parsers...)
	if err != nil {
		return err
	}
	for i := range trials {
		if err := each(&trials[i]); err != nil {
			return err
		}
	}
	return nil
}
