package regress

import (
	"iter"
	"sync"
)

// asAvailable calls work on another goroutine with the inputs that have arrived so far, again and again
// until they end. So an input from a slow pipe is answered without waiting for later inputs.
func asAvailable(inputs iter.Seq[Input], work func([]Input) error) error {
	q := newQueue()
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() { // also after runtime.Goexit, which t.Fatal calls
			q.close()
			done <- err
		}()
		for waiting := q.take(); len(waiting) > 0; waiting = q.take() {
			err = work(waiting)
			if err != nil {
				return
			}
		}
	}()
	for in := range orEmpty(inputs) {
		if !q.put(in) {
			break
		}
	}
	q.close()
	return <-done
}

// A queue holds at most one batch, between two goroutines.
type queue struct {
	changed *sync.Cond
	waiting batch
	closed  bool
}

func newQueue() *queue { return &queue{changed: sync.NewCond(new(sync.Mutex))} }

// put waits for room. It reports false if the queue is closed.
func (q *queue) put(in Input) bool {
	q.changed.L.Lock()
	defer q.changed.L.Unlock()
	for q.waiting.isFull() && !q.closed {
		q.changed.Wait()
	}
	q.waiting.add(in)
	q.changed.Signal()
	return !q.closed
}

// take waits for inputs. It returns none once the queue is closed and empty.
func (q *queue) take() []Input {
	q.changed.L.Lock()
	defer q.changed.L.Unlock()
	for len(q.waiting.inputs) == 0 && !q.closed {
		q.changed.Wait()
	}
	taken := q.waiting.inputs
	q.waiting = batch{}
	q.changed.Signal()
	return taken
}

func (q *queue) close() {
	q.changed.L.Lock()
	defer q.changed.L.Unlock()
	q.closed = true
	q.changed.Signal()
}
