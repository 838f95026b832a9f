package regress

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"
)

const (
	// A new process gets this much longer for its first answer, to start its runtime.
	startupGrace = time.Second
	// An answer can repeat a 2 MiB input, escaped, in several fields.
	maxAnswer    = 64 << 20
	keptStderr   = 2 << 10
	faultsInARow = 4
)

// A Program is another process as a [Parser]. It gets a JSON line
// {"input", "base"} on its standard input, and answers with one JSON line, which
// is read as an [Answer]. It is started once, with no shell, and again after
// each fault. Parse is for one goroutine; Close may be called from any.
type Program struct {
	command []string
	timeout time.Duration
	// faultsUntilCheck counts down the faults in a row. At zero, Parse checks
	// whether the program answers any input at all.
	faultsUntilCheck int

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
	return &Program{command: command, timeout: timeout}, nil
}

// Parse asks the program. It is an error, with the program's own error output,
// when it fails at the start or several times in a row, and then on the plainest
// of URLs too.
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
		a = Answer{Fault: Hang, Error: fmt.Sprintf("no answer within %s; is the output flushed after each line?", p.timeout)}
	case errors.Is(err, errGarbled):
		a = Answer{Fault: Garbled, Error: err.Error()}
	case err != nil:
		a = Answer{Fault: Crash, Error: "it ended without an answer"}
	default:
		err = a.UnmarshalJSON(line)
		if err == nil {
			a.Fault = "" // a program cannot declare a fault
			p.faultsUntilCheck = faultsInARow
			return a, nil
		}
		a = Answer{Fault: Garbled, Error: fmt.Sprintf("a garbled answer (%v): %.80q", err, line)}
	}
	p.stop()
	if a.Fault == Crash && !justStarted && child.cmd.ProcessState.Success() {
		return p.ask(in) // it had ended by itself after the input before
	}
	if a.Fault == Crash {
		a.Error += " (" + child.cmd.ProcessState.String() + ")"
	}
	if stderr := strings.TrimSpace(string(child.stderr)); stderr != "" {
		a.Error += "\n" + stderr
	}
	return a, nil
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

type process struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout io.ReadCloser
	lines  *bufio.Reader
	stderr tail // to be read once the process has ended
}

func startProcess(command []string) (child *process, err error) {
	child = &process{cmd: exec.Command(command[0], command[1:]...)}
	child.cmd.Stderr = &child.stderr
	child.cmd.WaitDelay = 100 * time.Millisecond
	isolate(child.cmd)
	child.stdin, err = child.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	child.stdout, err = child.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	child.lines = bufio.NewReader(child.stdout)
	if err := child.cmd.Start(); err != nil {
		return nil, err
	}
	return child, nil
}

var errGarbled = errors.New("a garbled answer")

func (c *process) exchange(request []byte) (line []byte, err error) {
	if _, err := c.stdin.Write(request); err != nil {
		return nil, err
	}
	for more := true; more; {
		part, isPrefix, err := c.lines.ReadLine()
		if err != nil {
			return nil, err
		}
		more = isPrefix
		line = append(line, part...)
		if len(line) > maxAnswer {
			return nil, fmt.Errorf("%w: a line without end", errGarbled)
		}
	}
	if c.lines.Buffered() > 0 { // it would be taken for the next input's answer
		return nil, fmt.Errorf("%w: more than one line, the first %.80q", errGarbled, line)
	}
	return line, nil
}

// kill also closes the pipes, which a process that left its group may hold open.
func (c *process) kill() {
	killGroup(c.cmd.Process)
	_ = c.stdin.Close()
	_ = c.stdout.Close()
}

// end gives the process a moment to end by itself, with its own exit status.
func (c *process) end() {
	_ = c.stdin.Close()
	timer := time.AfterFunc(500*time.Millisecond, c.kill)
	_ = c.cmd.Wait() // the status is in ProcessState
	timer.Stop()
	killGroup(c.cmd.Process)
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p...)
	*t = (*t)[max(len(*t)-keptStderr, 0):]
	return len(p), nil
}
