package process

import (
	"fmt"
	"os"
	"strings"
	"time"
)

// ShowProgress draws a line on a terminal until stop is called. A run that is over within the first tick
// shows none.
func (p *Process) ShowProgress(line func() string) (stop func()) {
	if !IsTerminal(os.Stderr) {
		return func() {}
	}
	stopped := false
	go func() {
		for range time.Tick(400 * time.Millisecond) {
			p.stderrLock.Lock()
			if !stopped && !p.isEnding.Load() {
				p.progress = true
				fmt.Fprint(os.Stderr, "\r"+line())
			}
			p.stderrLock.Unlock()
		}
	}()
	return func() {
		p.stderrLock.Lock()
		defer p.stderrLock.Unlock()
		stopped = true
		p.eraseProgress()
	}
}

// ProgressBar shows how many bytes have been read. The total is 0 when it is not known.
func ProgressBar(done, total int64) string {
	const width = 40
	megabytes := fmt.Sprintf("%.1f MB read", float64(done)/1e6)
	if total == 0 {
		return megabytes
	}
	done = min(done, total)
	return fmt.Sprintf("[%-*s] %3d%%  %s", width, strings.Repeat("=", int(width*done/total)), 100*done/total, megabytes)
}

// eraseProgress needs p.stderrLock held.
func (p *Process) eraseProgress() {
	if p.progress {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
		p.progress = false
	}
}

// eraseProgressUnlessBlocked gives up on a terminal that is paused, or a pipe that is full.
func (p *Process) eraseProgressUnlessBlocked() {
	erased := make(chan struct{})
	go func() {
		defer close(erased)
		p.stderrLock.Lock()
		defer p.stderrLock.Unlock()
		p.eraseProgress()
	}()
	select {
	case <-erased:
	case <-time.After(100 * time.Millisecond):
	}
}
