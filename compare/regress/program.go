package regress

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	// A new process gets this much longer for its first answer, to start its runtime.
	startupGrace = time.Second
	faultsInARow = 4
)

// A Program is another process as a [Parser]. It gets a JSON line
// {"input", "base"} on its standard input, and answers with one JSON line, which
// is read as an [Answer]. It is started once, with no shell, and again after
// each fault. Parse is for one goroutine; Close may be called from any.
//
// Answers are matched by order. The functions of this package therefore ask it
// about two URLs of their own from time to time, to see that it is still in step.
type Program struct {
	// Warn, if set, is told once of each key in an answer that is not compared, and
	// of answers that came out of step.
	Warn func(message string)

	command []string
	timeout time.Duration
	// faultsUntilCheck counts down the faults in a row. At zero, Parse checks
	// whether the program answers any input at all.
	faultsUntilCheck int
	// unconfirmedExits counts the processes that ended before their answers were confirmed to be in step.
	unconfirmedExits int
	name, version    string
	warned           map[string]bool
	controls         []control

	mu      sync.Mutex
	running *process
	closed  bool
}

// NewProgram looks up command[0], and starts nothing yet. The timeout is for one
// answer. The caller must call [Program.Close].
func NewProgram(command []string, timeout time.Duration) (*Program, error) {
	if len(command) == 0 || timeout <= 0 {
		return nil, errors.New("a program needs a command, and a timeout above zero")
	}
	if _, err := exec.LookPath(command[0]); err != nil {
		return nil, fmt.Errorf("cannot run %s: %w", command[0], errors.Unwrap(err))
	}
	return &Program{command: command, timeout: timeout, warned: map[string]bool{}}, nil
}

// Parse asks the program about one input. If the program fails at its start or several times in a row, Parse
// tries "https://example.test/". If that fails too, Parse returns an error with what the program printed.
func (p *Program) Parse(in Input) (Answer, error) {
	if p == nil || len(p.command) == 0 {
		return Answer{}, errors.New("the program has no command: make it with NewProgram")
	}
	a, err := p.ask(in)
	p.faultsUntilCheck--
	if err != nil || a.Fault == "" || p.faultsUntilCheck > 0 {
		return a, err
	}
	plain, err := p.ask(Input{Text: "https://example.test/"})
	if err == nil && plain.Fault != "" {
		err = fmt.Errorf("%s answers no input: %s", p.command[0], plain.Error)
	}
	return a, err
}

func (p *Program) ask(in Input) (Answer, error) {
	child, justStarted, err := p.process()
	if err != nil {
		return Answer{}, err
	}
	limit := p.timeout
	if justStarted {
		limit += startupGrace
	}
	timer := time.AfterFunc(limit, child.kill)
	line, err := child.exchange(append(in.object().close(), '\n'))
	var a Answer
	switch inTime := timer.Stop(); {
	case !inTime:
		a = Answer{
			Fault: Hang, Error: fmt.Sprintf("no answer within %s; is the output flushed after each line?", p.timeout),
		}
	case errors.Is(err, errGarbled):
		a = Answer{Fault: Garbled, Error: err.Error()}
	case err != nil:
		a = Answer{Fault: Crash, Error: "it ended without an answer"}
	default:
		a, err = p.readAnswer(line)
		if err == nil {
			if a.Fault == "" {
				p.faultsUntilCheck = faultsInARow
			}
			child.answers++
			return a, nil
		}
		a = Answer{Fault: Garbled, Error: fmt.Sprintf("a garbled answer (%v): %.80q", err, line)}
	}
	p.stop()
	if a.Fault == Crash && !justStarted && child.cmd.ProcessState.Success() {
		// The program exited normally after the previous input, so this input did not crash it.
		if child.answers > 1 {
			p.unconfirmedExits++
		}
		return p.ask(in)
	}
	p.unconfirmedExits++
	if a.Fault == Crash {
		a.Error += " (" + child.cmd.ProcessState.String() + ")"
	}
	if stderr := strings.TrimSpace(string(child.stderr)); stderr != "" {
		a.Error += "\n" + stderr
	}
	return a, nil
}

// Name returns the "parser" and the "version" that its answers have given, if any.
func (p *Program) Name() (name, version string) { return p.name, p.version }

func (p *Program) readAnswer(line []byte) (Answer, error) {
	keys, err := keysOf(line)
	if err != nil {
		return Answer{}, err
	}
	delete(keys, "fault") // only "crash" is for a program to declare
	a, err := answerFrom(keys)
	if err != nil {
		return Answer{}, err
	}
	p.name = cmp.Or(p.name, textOf(keys["parser"]))
	p.version = cmp.Or(p.version, textOf(keys["version"]))
	p.warnOfUnknownKeys(keys)
	return a, nil
}

func (p *Program) warnOfUnknownKeys(keys answerKeys) {
	var unknown []string
	for key := range keys {
		if !slices.Contains(allFields, Field(key)) && !slices.Contains(otherKeys, key) && p.isFirstWarning("key "+key) {
			unknown = append(unknown, key)
		}
	}
	if len(unknown) > 0 {
		slices.Sort(unknown)
		p.Warn(fmt.Sprintf("unknown keys are not compared: %.40q; the keys that are: valid %s",
			unknown, strings.Trim(fmt.Sprint(allFields), "[]")))
	}
}

// maxWarnings caps the warnings about unknown keys, since a program may make a key of each name in a query.
const maxWarnings = 50

func (p *Program) isFirstWarning(subject string) bool {
	if p.Warn == nil || p.warned[subject] || len(p.warned) == maxWarnings {
		return false
	}
	p.warned[subject] = true
	return true
}

func (p *Program) process() (child *process, justStarted bool, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil, false, errors.New("the program is closed")
	}
	justStarted = p.running == nil
	if justStarted {
		p.running, err = startProcess(p.command)
	}
	return p.running, justStarted, err
}

// stop ends the process, if there is one. The next input starts another.
func (p *Program) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.running != nil {
		p.running.end()
	}
	p.running = nil
}

// Close ends the program and, on Unix, whatever it started.
func (p *Program) Close() {
	if p == nil {
		return
	}
	p.mu.Lock()
	p.closed = true
	p.mu.Unlock()
	p.stop()
}
