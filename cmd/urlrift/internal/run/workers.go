package run

import (
	"cmp"
	"context"
	"io"

	"golang.org/x/sync/semaphore"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
)

// An EntryJudge judges each entry by itself, so that many goroutines can share the work.
type EntryJudge[R Result, S any] interface {
	// Judge fills in the result, and returns about how many bytes of memory the result holds. It may return
	// 0 for an input on which the frames agree. It then has to fill in the result only if isStreamed is
	// true. Many goroutines call Judge.
	Judge(e *read.Entry, result R, isStreamed bool) (bytes int)
	// AddAgreed takes the place of Add for the inputs for which Judge returned 0.
	AddAgreed(count int)
	Tally[R, S]
}

// A resultPointer lets the workers hold results by value, so that an input costs no allocation.
type resultPointer[V any] interface {
	*V
	Result
}

// DoInParallel is [Do] for a judge that works on several goroutines, as many as jobs. The run's inputs must
// be in files.
func DoInParallel[V any, R resultPointer[V], S any](
	r *Run, jobs int, judge EntryJudge[R, S], open func(io.Writer) Output[R, S],
) error {
	return do(r, judge, open, func(stream Stream[R]) error {
		work := func(e *read.Entry, result *V, formatted []byte) (_ []byte, bytes int) {
			bytes = judge.Judge(e, result, stream.Append != nil)
			if bytes > 0 {
				r.weigh(R(result).judgement())
			}
			if stream.Append != nil {
				formatted = stream.Append(formatted, result)
			}
			return formatted, bytes
		}
		take := func(done *progress[V]) error {
			for i := range done.others {
				r.countEntry(&done.others[i])
			}
			agreed := Judgement{FramesAgree: true}
			r.weigh(&agreed)
			err := r.count(&agreed, done.agreed)
			judge.AddAgreed(done.agreed)
			for i := range done.results {
				result := R(&done.results[i])
				err = cmp.Or(err, r.count(result.judgement(), 1), judge.Add(result))
			}
			if err != nil || len(done.formatted) == 0 {
				return err
			}
			return stream.Write(done.formatted)
		}
		const maxJobs = 64 // more would only cost memory, since one goroutine reads and one writes
		return inParallel(r.produce, min(jobs, maxJobs), work, take)
	})
}

// These constants bound the bytes that have been read and not yet written.
const (
	maxBatchBytes  = 24 << 20 // a larger batch is the only one in progress
	maxResultBytes = 12 << 20
	// The record of an input or base longer than longInput is many times its size. So a worker waits until
	// all earlier results are written before it makes that record.
	longInput = 8 << 10
)

// A worker judges an entry, and appends its output to formatted. It returns what [EntryJudge.Judge] does.
type worker[V any] func(e *read.Entry, result *V, formatted []byte) (_ []byte, bytes int)

// A progress holds the results that a worker has made since it last handed some over to the writer.
type progress[V any] struct {
	agreed    int          // the inputs that need only be counted
	results   []V          // the results of the other inputs
	others    []read.Entry // the entries that are no inputs, such as notes
	formatted []byte
}

// A job is one batch on its way through a worker.
type job[V any] struct {
	batch read.Batch
	progress[V]
	// The worker signals on ready that its progress can be taken. Unless the job is done, it then waits for
	// the writer to signal on taken.
	ready, taken chan struct{}
	isDone       bool
}

func (j *job[V]) weight() int64 { return int64(min(j.batch.Bytes, maxBatchBytes)) }

// run judges a batch, and holds at most share bytes of results at a time.
func (j *job[V]) run(work worker[V], share int) {
	isFirstInLine, heldBytes := false, 0
	handOver := func() {
		j.ready <- struct{}{}
		<-j.taken
		isFirstInLine, heldBytes = true, 0
	}
	var result V
	j.batch.Each(func(e *read.Entry) {
		if !isFirstInLine && len(e.Input)+len(e.Base.String()) > longInput {
			handOver()
		}
		var bytes int
		j.formatted, bytes = work(e, &result, j.formatted)
		switch {
		case !e.IsInput():
			j.others = append(j.others, *e)
		case bytes == 0:
			j.agreed++
		default:
			j.results = append(j.results, result)
		}
		heldBytes += bytes
		if heldBytes+len(j.formatted) > share {
			handOver()
		}
	})
	j.isDone = true
	j.ready <- struct{}{}
}

// inParallel has workers judge the batches, and calls take with their progress in the order of the input.
// After an error it returns at once. The reading goroutine may be waiting for input then, and ends with the
// process.
func inParallel[V any](produce func(func(read.Batch)), jobs int, work worker[V], take func(*progress[V]) error) error {
	// Each worker has one job in progress and one waiting, and one more is being written.
	n := 2*jobs + 1
	idle := make(chan *job[V], n)    // free for the next batch
	waiting := make(chan *job[V], n) // for a worker
	ordered := make(chan *job[V], n) // for the summary, in the order of the input
	batchBytes := semaphore.NewWeighted(maxBatchBytes)
	for range n {
		idle <- &job[V]{ready: make(chan struct{}, 1), taken: make(chan struct{})}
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
				j.run(work, maxResultBytes/n)
			}
		}()
	}

	for j := range ordered {
		if err := j.drain(take); err != nil {
			return err
		}
		batchBytes.Release(j.weight())
		j.batch, j.isDone = read.Batch{}, false
		if cap(j.formatted) > 2*maxResultBytes/n {
			j.formatted = nil // a long record has made the buffer too large to keep
		}
		idle <- j
	}
	return nil
}

// drain takes what the worker hands over until the job is done.
func (j *job[V]) drain(take func(*progress[V]) error) error {
	for {
		<-j.ready
		if err := take(&j.progress); err != nil {
			return err
		}
		clear(j.results)
		j.progress = progress[V]{results: j.results[:0], formatted: j.formatted[:0]}
		if j.isDone {
			return nil
		}
		j.taken <- struct{}{}
	}
}
