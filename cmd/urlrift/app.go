package main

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
	"github.com/urlrift/urlrift/cmd/urlrift/internal/wholefile"
)

// An app is the process: its streams, and what must be undone when it ends.
type app struct {
	interruptIsSuccess atomic.Bool // as for serve, which Ctrl-C is meant to end

	isEnding atomic.Bool
	files    wholefile.Saver

	cleanupLock sync.Mutex
	cleanups    []func()

	stderrLock sync.Mutex // held for as long as standard error blocks
	progress   bool       // a progress bar stands on its last line
}

func newApp() *app {
	a := new(app)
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
		if a.interruptIsSuccess.Load() {
			a.exit(0)
		}
		a.exit(statusInterrupted)
	}()
	return a
}

// atExit registers f to run at the end, even one by Ctrl-C.
func (a *app) atExit(f func()) {
	a.cleanupLock.Lock()
	defer a.cleanupLock.Unlock()
	a.cleanups = append(a.cleanups, f)
}

// endsOnInterrupt makes Ctrl-C a success, after stop has run.
func (a *app) endsOnInterrupt(stop func()) {
	a.atExit(stop)
	a.interruptIsSuccess.Store(true)
}

// exit runs the cleanups and ends the process, whatever other goroutines wait for.
func (a *app) exit(s status) {
	a.cleanupLock.Lock() // for good, so that the first status stands
	a.isEnding.Store(true)
	a.files.Abandon()
	for _, f := range a.cleanups {
		f()
	}
	a.eraseProgressUnlessBlocked()
	os.Exit(int(s))
}

// save writes a file whole or not at all.
func (a *app) save(path string, write func(io.Writer) error) error { return a.files.Save(path, write) }

// warn says one line on standard error.
func (a *app) warn(text string) {
	a.stderrLock.Lock()
	defer a.stderrLock.Unlock()
	if a.isEnding.Load() {
		return // the cleanups themselves cause errors
	}
	a.eraseProgress()
	fmt.Fprintln(os.Stderr, "urlrift: "+screen.Clip(screen.Escape(text), 2000))
}

func (a *app) warnf(format string, args ...any) { a.warn(fmt.Sprintf(format, args...)) }

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" }

// print lays out a page on standard output.
func (a *app) print(layOut func(*screen.Page)) error { return printTo(os.Stdout, layOut) }

func hasColour(w io.Writer) bool {
	return w == os.Stdout && isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == ""
}

func printTo(w io.Writer, layOut func(*screen.Page)) error {
	page := &screen.Page{Colour: hasColour(w)}
	layOut(page)
	_, err := page.WriteTo(w)
	return err
}

// gateStatus is the result of a command that has a gate and has written its output.
// A tripped gate exits with 1 even if the output's reader has gone, as "| head" does.
func gateStatus(tripped bool, writeErr error) error {
	if tripped && (writeErr == nil || isClosedPipe(writeErr)) {
		return statusTripped
	}
	return writeErr
}
