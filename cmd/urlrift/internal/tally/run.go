// Package tally compares every input of a run, and adds up the results.
package tally

import (
	"io"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/accept"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/redact"
	"github.com/urlrift/urlrift/compare"
)

// Options say what a run keeps and writes.
type Options struct {
	Jobs   int
	Filter Filter
	Gate   Gate
	Redact bool

	Accepted  accept.List // nil for none; the run marks what occurs
	AcceptAll bool        // add every finding to Accepted

	// Examples is how many to keep of each cause.
	Examples int
	// AppendRecord, if set, formats each listed record for Records.
	AppendRecord func([]byte, *compare.Record) []byte
	Records      io.Writer
	// Warn gets what the user should know at once about how files were read.
	Warn func(string)
}

func (o *Options) record(e *read.Entry, r *compare.Result) (record compare.Record) {
	if o.Redact {
		record = redact.Record(r)
	} else {
		record = r.Record()
	}
	if e.IsID && r.Outcome != compare.Agree {
		record.Notes = append(record.Notes, compare.NoteIdentifier.Note())
	}
	return record
}

// A job is one batch on its way through a worker.
type job struct {
	batch   read.Batch
	done    chan struct{}
	agreed  int
	others  []item
	records []byte
}

// An item is an entry that needs more than counting.
type item struct {
	read.Entry
	result   compare.Result
	findings []compare.Finding
}

func (j *job) work(o *Options) {
	var record compare.Record
	j.batch.Each(func(e *read.Entry) {
		if !e.IsInput() {
			j.others = append(j.others, item{Entry: *e})
			return
		}
		r := e.Compare()
		var findings []compare.Finding
		if r.Outcome == compare.Agree {
			j.agreed++
		} else {
			findings = r.Causes()
			j.others = append(j.others, item{Entry: *e, result: r, findings: findings})
		}
		if o.AppendRecord != nil && o.Filter.listsRecord(r.Severity, findings) {
			record = o.record(e, &r)
			record.Source = e.Place.String()
			record.Location = e.Place.Location
			j.records = o.AppendRecord(j.records, &record)
		}
	})
}

// Run compares what produce emits, on several goroutines, and takes the results
// in the order of the input. After a write error it returns at once with the summary so
// far, and leaves produce, which may be waiting for input, to end with the process.
func Run(o *Options, produce func(emit func(read.Batch))) (*Summary, error) {
	// A fixed number of jobs is reused, which bounds the batches in memory. Each worker
	// has one in progress and one waiting, and one more is being written.
	n := 2*o.Jobs + 1
	idle := make(chan *job, n)    // free for the next batch
	waiting := make(chan *job, n) // for a worker
	ordered := make(chan *job, n) // for the tally, in the order of the input
	for range n {
		idle <- &job{done: make(chan struct{}, 1)}
	}
	go func() {
		defer close(ordered)
		defer close(waiting)
		produce(func(batch read.Batch) {
			j := <-idle
			j.batch = batch
			ordered <- j
			waiting <- j
		})
	}()
	for range o.Jobs {
		go func() {
			for j := range waiting {
				j.work(o)
				j.done <- struct{}{}
			}
		}()
	}

	t := newTally(o)
	for j := range ordered {
		<-j.done
		t.addAgreed(j.agreed)
		for i := range j.others {
			t.add(&j.others[i])
		}
		if len(j.records) > 0 {
			if _, err := o.Records.Write(j.records); err != nil {
				return t.summary(), err
			}
		}
		clear(j.others)
		*j = job{done: j.done, others: j.others[:0], records: j.records[:0]}
		idle <- j
	}
	return t.summary(), nil
}
