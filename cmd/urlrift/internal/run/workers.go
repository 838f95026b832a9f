package run

import (
	"context"

	"golang.org/x/sync/semaphore"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
)

// An EntryJudge judges each entry by itself, so that many goroutines can share the work.
type EntryJudge[R any] interface {
	// Judge fills in the result, but need not for an input on which the frames agree,
	// unless isStreamed. It returns about how much memory the result holds beyond its
	// batch, and 0 for such an input. Many goroutines call it.
	Judge(e *read.Entry, result *R, isStreamed bool) (bytes int)
	// AddAgreed and Add take the results, in the order of the input.
	AddAgreed(count int)
	Add(result *R)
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
type job[R any] struct {
	batch read.Batch
	// The worker hands over what it has with ready, and unless that is all, waits
	// for taken before it goes on.
	ready, taken chan struct{}
	isDone       bool

	agreed      int // inputs that need only be counted
	results     []R // the others
	resultBytes int
	formatted   []byte
}

func (j *job[R]) weight() int64 { return int64(min(j.batch.Bytes, maxBatchBytes)) }

// work judges a batch, and holds at most share bytes of results at a time.
func (j *job[R]) work(judge EntryJudge[R], stream Stream[*R], share int) {
	isFirstInLine := false
	handOver := func() {
		j.ready <- struct{}{}
		<-j.taken
		isFirstInLine = true
	}
	var result R
	j.batch.Each(func(e *read.Entry) {
		if !isFirstInLine && len(e.Input)+len(e.Base.String()) > longInput {
			handOver()
		}
		bytes := judge.Judge(e, &result, stream.Append != nil)
		if stream.Append != nil {
			j.formatted = stream.Append(j.formatted, &result)
		}
		if bytes == 0 {
			j.agreed++
		} else {
			j.results = append(j.results, result)
			j.resultBytes += bytes
		}
		if j.resultBytes+len(j.formatted) > share {
			handOver()
		}
	})
	j.isDone = true
	j.ready <- struct{}{}
}

// InParallel judges the entries of the run's files on several goroutines, and takes the
// results in the order of the input. After a write error it returns at once, and leaves
// the reader, which may be waiting for input, to end with the process.
func InParallel[R any](r *Run, judge EntryJudge[R], stream Stream[*R]) error {
	stopProgress := r.showProgress()
	defer stopProgress()
	const maxJobs = 64 // more only cost memory: one goroutine reads and one writes
	return inParallel(r.produce, min(r.Jobs, maxJobs), judge, stream)
}

func inParallel[R any](produce func(emit func(read.Batch)), jobs int, judge EntryJudge[R], stream Stream[*R]) error {
	// Each worker has one job in progress and one waiting, and one more is being written.
	n := 2*jobs + 1
	idle := make(chan *job[R], n)    // free for the next batch
	waiting := make(chan *job[R], n) // for a worker
	ordered := make(chan *job[R], n) // for the summary, in the order of the input
	batchBytes := semaphore.NewWeighted(maxBatchBytes)
	for range n {
		idle <- &job[R]{ready: make(chan struct{}, 1), taken: make(chan struct{})}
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
	for range jobs {
		go func() {
			for j := range waiting {
				j.work(judge, stream, maxResultBytes/n)
			}
		}()
	}

	for j := range ordered {
		if err := j.drain(judge, stream); err != nil {
			return err
		}
		batchBytes.Release(j.weight())
		j.batch, j.isDone = read.Batch{}, false
		if cap(j.formatted) > 2*maxResultBytes/n {
			j.formatted = nil // a long record has grown it
		}
		idle <- j
	}
	return nil
}

// drain takes what the worker hands over until the job is done.
func (j *job[R]) drain(judge EntryJudge[R], stream Stream[*R]) error {
	for {
		<-j.ready
		judge.AddAgreed(j.agreed)
		for i := range j.results {
			judge.Add(&j.results[i])
		}
		if len(j.formatted) > 0 {
			if err := stream.Write(j.formatted); err != nil {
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
