package regress

import "iter"

// asAvailable calls work on another goroutine with the inputs that have arrived so far, again and again
// until they end. So an input from a slow pipe is answered without waiting for later inputs.
func asAvailable(inputs iter.Seq[Input], work func([]Input) error) error {
	waiting := make(chan batch, 1)
	done := make(chan error, 1)
	go func() {
		defer close(done) // also after runtime.Goexit, which t.Fatal calls
		for b := range waiting {
			if err := work(b.inputs); err != nil {
				done <- err
				return
			}
		}
	}()
	lastWasFull := false
	for in := range orEmpty(inputs) {
		// A batch that has room, and that the worker has not yet taken, is taken back to grow.
		var b batch
		if !lastWasFull {
			select {
			case b = <-waiting:
			default:
			}
		}
		b.add(in)
		lastWasFull = b.isFull()
		select {
		case waiting <- b:
		case err := <-done:
			return err
		}
	}
	close(waiting)
	return <-done
}
