package regress

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"time"
)

const (
	// An answer can repeat a 2 MiB input, escaped, in several fields.
	maxAnswer  = 64 << 20
	keptStderr = 2 << 10
)

// A process is one start of a [Program].
type process struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout io.ReadCloser
	lines  *bufio.Reader
	stderr tail // read it only after the process has ended

	answers int // how many it has given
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
	line, err = c.readLine()
	if err != nil {
		return nil, err
	}
	if c.lines.Buffered() > 0 { // it would be taken for the next input's answer
		return nil, fmt.Errorf("%w: more than one line, the first %.80q", errGarbled, line)
	}
	return line, nil
}

func (c *process) readLine() (line []byte, _ error) {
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
	return line, nil
}

// hasAnswerLeft ends the process's input, and reports whether an answer still comes.
func (c *process) hasAnswerLeft(timeout time.Duration) bool {
	_ = c.stdin.Close()
	timer := time.AfterFunc(timeout, c.kill)
	defer timer.Stop()
	line, err := c.readLine()
	return err == nil && new(Answer).UnmarshalJSON(line) == nil
}

// kill ends the process and its group. It also closes the pipes, which a child that left the group may hold
// open.
func (c *process) kill() {
	killGroup(c.cmd.Process)
	_ = c.stdin.Close()
	_ = c.stdout.Close()
}

// end closes the process's input, and kills the process unless it exits within half a second.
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
