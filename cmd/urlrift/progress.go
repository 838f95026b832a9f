package main

import (
	"fmt"
	"os"
	"strings"
	"time"
)

// showProgress draws a bar on a terminal until stop is called. A run that is
// over within the first tick shows none. The total is 0 when it is not known.
func (a *app) showProgress(done func() int64, total int64) (stop func()) {
	if !isTerminal(os.Stderr) {
		return func() {}
	}
	stopped := false
	go func() {
		for range time.Tick(400 * time.Millisecond) {
			a.stderrLock.Lock()
			if n := done(); !stopped && !a.isEnding.Load() && n > 0 {
				a.progress = true
				fmt.Fprint(os.Stderr, "\r"+progressLine(n, total))
			}
			a.stderrLock.Unlock()
		}
	}()
	return func() {
		a.stderrLock.Lock()
		defer a.stderrLock.Unlock()
		stopped = true
		a.eraseProgress()
	}
}

func progressLine(done, total int64) string {
	const width = 40
	megabytes := fmt.Sprintf("%.1f MB read", float64(done)/1e6)
	if total == 0 {
		return megabytes
	}
	done = min(done, total)
	return fmt.Sprintf("[%-*s] %3d%%  %s", width, strings.Repeat("=", int(width*done/total)), 100*done/total, megabytes)
}

// eraseProgress needs a.stderrLock held.
func (a *app) eraseProgress() {
	if a.progress {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
		a.progress = false
	}
}

// eraseProgressUnlessBlocked gives up on a terminal that is paused, or a pipe that is full.
func (a *app) eraseProgressUnlessBlocked() {
	erased := make(chan struct{})
	go func() {
		defer close(erased)
		a.stderrLock.Lock()
		defer a.stderrLock.Unlock()
		a.eraseProgress()
	}()
	select {
	case <-erased:
	case <-time.After(100 * time.Millisecond):
	}
}
