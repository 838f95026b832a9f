// Package tally compares and judges every input of a run, and adds up the results.
package tally

import (
	"context"

	"golang.org/x/sync/semaphore"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/accept"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/compare"
)

// Options say how a run judges, and what it keeps.
type Options struct {
	Jobs   int
	Filter Filter
	Gate   Gate
	Redact bool

	Accepted *accept.List // nil for none
	Update   bool         // accept every finding, and add it to Accepted

	Examples ExampleLimits
	// Warn gets what the user should know at once about how files were read.
	Warn func(string)
}

// A Stream is the part of an output that gets each result.
type Stream interface {
	// Append formats a result. It is called on many goroutines, and keeps nothing.
	Append(b []byte, r *Result) []byte
	// Write gets what Append made, in the order of the input.
	Write(formatted []byte) (int, error)
}

// What is in flight between the reader and the output is bounded in bytes.
const (
	maxBatchBytes  = 24 << 20 // a larger batch goes alone
	maxResultBytes = 12 << 20
	// The record of a long input or base is many times its size, so it is worked
	// out only when it can be written at once.
	longInput = 8 << 10
)

// A job is one batch on its way through a worker.
type job struct {
	batch read.Batch
	// The worker hands over what it has with ready, and unless that is all, waits
	// for taken before it goes on.
	ready, taken chan struct{}
	isDone       bool

	agreed      int      // inputs that need only be counted
	results     []Result // the others
	resultBytes int
	formatted   []byte
}

func (j *job) weight() int64 { return int64(min(j.batch.Bytes, maxBatchBytes)) }

// work compares a batch, and holds at most share bytes of results at a time.
func (j *job) work(o *Options, stream Stream, share int) {
	isFirstInLine := false
	handOver := func() {
		j.ready <- struct{}{}
		<-j.taken
		isFirstInLine = true
	}
	var r Result
	j.batch.Each(func(e *read.Entry) {
		if !isFirstInLine && len(e.Input)+len(e.Base.String()) > longInput {
			handOver()
		}
		var comparison compare.Result // not yet in r, which is on the heap and slower to fill
		agrees := false
		if e.IsInput() {
			comparison = compare.CompareEncoded(e.Input, e.Base, e.Encoding)
			agrees = comparison.Outcome == compare.Agree
		}
		if agrees {
			j.agreed++
			if stream == nil {
				return
			}
		}
		r = Result{Entry: *e, Comparison: comparison}
		o.judge(&r)
		if stream != nil {
			j.formatted = stream.Append(j.formatted, &r)
		}
		if !agrees {
			j.results = append(j.results, r)
			j.resultBytes += r.bytes()
		}
		if j.resultBytes+len(j.formatted) > share {
			handOver()
		}
	})
	j.isDone = true
	j.ready <- struct{}{}
}

// Run compares what produce emits, on several goroutines, and takes the results in
// the order of the input. The stream may be nil. After a write error it returns at
// once with the summary so far, and leaves produce, which may be waiting for input,
// to end with the process.
func Run(o *Options, stream Stream, produce func(emit func(read.Batch))) (*Summary, error) {
	// Each worker has one job in progress and one waiting, and one more is being written.
	n := 2*o.Jobs + 1
	idle := make(chan *job, n)    // free for the next batch
	waiting := make(chan *job, n) // for a worker
	ordered := make(chan *job, n) // for the tally, in the order of the input
	batchBytes := semaphore.NewWeighted(maxBatchBytes)
	for range n {
		idle <- &job{ready: make(chan struct{}, 1), taken: make(chan struct{})}
	}
	go func() {
		defer close(ordered)
		defer close(waiting)
		produce(func(batch read.Batch) {
			j := <-idle
			j.batch = batch
			_ = batchBytes.Acquire(context.Background(), j.weight()) // only a context can make it fail
			ordered <- j
			waiting <- j
		})
	}()
	for range o.Jobs {
		go func() {
			for j := range waiting {
				j.work(o, stream, maxResultBytes/n)
			}
		}()
	}

	t := newTally(o)
	for j := range ordered {
		if err := j.drain(t, stream); err != nil {
			return t.summary(), err
		}
		batchBytes.Release(j.weight())
		j.batch, j.isDone = read.Batch{}, false
		if cap(j.formatted) > 2*maxResultBytes/n {
			j.formatted = nil // a long record has grown it
		}
		idle <- j
	}
	return t.summary(), nil
}

// drain takes what the worker hands over until the job is done.
func (j *job) drain(t *tally, stream Stream) error {
	for {
		<-j.ready
		t.addAgreed(j.agreed)
		for i := range j.results {
			t.add(&j.results[i])
		}
		if len(j.formatted) > 0 {
			if _, err := stream.Write(j.formatted); err != nil {
				return err
			}
		}
		clear(j.results)
		j.agreed, j.results, j.resultBytes, j.formatted = 0, j.results[:0], 0, j.formatted[:0]
		if j.isDone {
			return nil
		}
		j.taken <- struct{}{}
	}
}
