// Package process has the streams of the command, and what must be undone when it ends.
package process

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"

	"golang.org/x/term"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
)

// A Process is the running command. The zero value ignores signals.
type Process struct {
	interruptIsSuccess atomic.Bool // as for serve, which Ctrl-C is meant to end

	isEnding atomic.Bool
	files    store.Saver

	cleanupLock sync.Mutex
	cleanups    []func()

	stderrLock sync.Mutex // held for as long as standard error blocks
	progress   bool       // a progress bar stands on its last line
}

// Start returns the process, which from then on ends in order on a signal.
func Start() *Process {
	p := new(Process)
	// A closed pipe becomes a write error, so that cleanups still run.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	interrupts := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(s) { // as SIGHUP is under nohup
			signal.Notify(interrupts, s)
		}
	}
	go func() {
		<-interrupts
		if p.interruptIsSuccess.Load() {
			p.exit(0)
		}
		p.exit(Interrupted)
	}()
	return p
}

// AtExit registers f to run at the end, even one by Ctrl-C.
func (p *Process) AtExit(f func()) {
	p.cleanupLock.Lock()
	defer p.cleanupLock.Unlock()
	p.cleanups = append(p.cleanups, f)
}

// EndsOnInterrupt makes Ctrl-C a success, after stop has run.
func (p *Process) EndsOnInterrupt(stop func()) {
	p.AtExit(stop)
	p.interruptIsSuccess.Store(true)
}

// exit runs the cleanups and ends the process, whatever other goroutines wait for.
func (p *Process) exit(s Status) {
	p.cleanupLock.Lock() // for good, so that the first status stands
	p.isEnding.Store(true)
	p.files.Abandon()
	for _, f := range p.cleanups {
		f()
	}
	p.eraseProgressUnlessBlocked()
	os.Exit(int(s))
}

// Save writes a file whole or not at all.
func (p *Process) Save(path string, write func(io.Writer) error) error {
	return p.files.Save(path, write)
}

// Warn says one line on standard error.
func (p *Process) Warn(text string) {
	p.stderrLock.Lock()
	defer p.stderrLock.Unlock()
	if p.isEnding.Load() {
		return // the cleanups themselves cause errors
	}
	p.eraseProgress()
	fmt.Fprintln(os.Stderr, "urlrift: "+screen.Clip(screen.Escape(text), 2000))
}

// Warnf formats the line first.
func (p *Process) Warnf(format string, args ...any) { p.Warn(fmt.Sprintf(format, args...)) }

// IsTerminal reports whether a person is reading f.
func IsTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" }

// HasColour reports whether what is written to w may have colour.
func HasColour(w io.Writer) bool {
	return w == os.Stdout && IsTerminal(os.Stdout) && os.Getenv("NO_COLOR") == ""
}
