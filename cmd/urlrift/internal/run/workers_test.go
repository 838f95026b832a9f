package run

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/compare"
)

// A paddedStream has a record of the same length for each result.
type paddedStream struct {
	recordBytes int
	appended    atomic.Int64
	write       func(formatted []byte)

	agreed, others int
	added          strings.Builder // the lines of the inputs that do not agree
}

func (s *paddedStream) append(b []byte, e *read.Entry) []byte {
	s.appended.Add(int64(s.recordBytes))
	record := make([]byte, s.recordBytes)
	copy(record, fmt.Sprintln(e.Place.Line))
	return append(b, record...)
}

// work has an entry as its result.
func (s *paddedStream) work(e, result *read.Entry, formatted []byte) (_ []byte, bytes int) {
	*result = *e
	if e.Input != "http://h/" {
		bytes = 512 + len(e.Input)
	}
	return s.append(formatted, e), bytes
}

func (s *paddedStream) take(done *progress[read.Entry]) error {
	s.agreed += done.agreed
	for _, e := range done.results {
		fmt.Fprintln(&s.added, e.Place.Line)
	}
	s.others += len(done.others)
	s.write(done.formatted)
	return nil
}

func batchOf(entries []read.Entry, size int) read.Batch {
	return read.Batch{Bytes: size, Each: func(yield func(*read.Entry)) {
		for _, e := range entries {
			yield(&e)
		}
	}}
}

// A worker hands over in the middle of a batch when its share is used, and before a
// long input or base. Some batches here are empty, and some go alone.
func TestJobsDoNotChangeTheResults(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 12))
	long := "http://h/" + strings.Repeat("a", longInput)
	kinds := []read.Entry{
		{Input: "http://h/"}, {Input: "http://h/a b"}, {Input: `http://h/a\b`}, {Input: "http://[/"},
		{Kind: read.Unreadable}, {Kind: read.Skipped},
		{Input: long}, {Input: "a|", Base: compare.NewBase(long)},
	}
	var batches []read.Batch
	var wantLines, wantAdded strings.Builder
	line, agreed, others := 0, 0, 0
	for range 150 {
		entries := make([]read.Entry, random.IntN(30))
		usedKinds := 1 + random.IntN(len(kinds))
		for i := range entries {
			line++
			entries[i] = kinds[random.IntN(usedKinds)]
			entries[i].Place.File, entries[i].Place.Line = "f", line
			fmt.Fprintln(&wantLines, line)
			switch {
			case entries[i].Input == "http://h/":
				agreed++
			case !entries[i].IsInput():
				others++
			default:
				fmt.Fprintln(&wantAdded, line)
			}
		}
		batches = append(batches, batchOf(entries, 2*maxBatchBytes>>random.IntN(20)))
	}

	for _, jobs := range []int{1, 2, 7, 64} {
		var lines strings.Builder
		stream := &paddedStream{recordBytes: 16 << 10}
		stream.write = func(formatted []byte) {
			for ; len(formatted) > 0; formatted = formatted[stream.recordBytes:] {
				lines.Write(formatted[:bytes.IndexByte(formatted, 0)])
			}
		}
		err := inParallel(func(emit func(read.Batch)) {
			for _, batch := range batches {
				emit(batch)
			}
		}, jobs, stream.work, stream.take)
		if err != nil || stream.agreed != agreed || stream.others != others ||
			stream.added.String() != wantAdded.String() {
			t.Errorf("%d jobs: %d of %d agree, or the other results are not in order; %v",
				jobs, stream.agreed, agreed, err)
		}
		if lines.String() != wantLines.String() {
			t.Errorf("%d jobs: the records are not those of the input, in its order", jobs)
		}
	}
}

func TestABlockedOutputBoundsWhatIsInFlight(t *testing.T) {
	const jobs, recordBytes, batchBytes = 64, 16 << 10, 1 << 20
	entries := make([]read.Entry, 50)
	for i := range entries {
		entries[i].Input = "http://h/"
	}
	synctest.Test(t, func(t *testing.T) {
		unblocked := make(chan struct{})
		stream := &paddedStream{recordBytes: recordBytes, write: func([]byte) { <-unblocked }}
		var emitted atomic.Int64
		go func() {
			defer close(unblocked)
			synctest.Wait()
			if got := emitted.Load(); got > maxBatchBytes {
				t.Errorf("%d bytes of batches are in flight", got)
			}
			if got := stream.appended.Load(); got > maxResultBytes {
				t.Errorf("%d bytes of records are in flight", got)
			}
		}()
		err := inParallel(func(emit func(read.Batch)) {
			for range jobs {
				emit(batchOf(entries, batchBytes))
				emitted.Add(batchBytes)
			}
		}, jobs, stream.work, stream.take)
		if err != nil {
			t.Error(err)
		}
	})
}
