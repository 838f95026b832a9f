package parsers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/urlrift/urlrift/compare/regress"
)

// startLimit is the time that a runtime has to start, on a busy machine.
const startLimit = time.Minute

// A lack is why a parser cannot run here, in words that follow its name.
type lack string

func (l lack) Error() string      { return string(l) }
func (lack) Is(target error) bool { return target == ErrNotInstalled }

func notOnPath(program string) lack { return lack("needs " + program + ", which is not on PATH") }

// outputOf runs a command that fails only where a runtime is missing or unfit.
func outputOf(program string, args ...string) (string, error) {
	if _, err := exec.LookPath(program); err != nil {
		return "", notOnPath(program)
	}
	ctx, cancel := context.WithTimeout(context.Background(), startLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.WaitDelay = time.Second
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return "", fmt.Errorf("%s did not start within %s", program, startLimit)
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		said := strings.Join(strings.Fields(string(exit.Stderr)), " ")
		return "", lack(fmt.Sprintf("cannot run in this %s: %.200s", program, cmp.Or(said, exit.Error())))
	}
	return strings.TrimSpace(string(out)), err
}

func adapter(version string, timeout time.Duration, command ...string) (*Parser, error) {
	program, err := regress.NewProgram(command, timeout)
	if err != nil {
		return nil, err
	}
	return &Parser{Parser: program, Version: version, Close: program.Close}, nil
}

// slowAdapter is [adapter] for a runtime that takes seconds to start, and needs a
// temporary folder. Any answer may follow a restart, so each has the time for one.
func slowAdapter(
	version string, timeout time.Duration, prepare func(folder string) (command []string, _ error),
) (*Parser, error) {
	if timeout <= 0 {
		return nil, errors.New("the timeout must be above zero")
	}
	folder, err := os.MkdirTemp("", "urlrift-")
	if err != nil {
		return nil, err
	}
	var p *Parser
	command, err := prepare(folder)
	if err == nil {
		p, err = adapter(version, timeout+startLimit, command...)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	endProgram := p.Close
	p.Close = func() {
		endProgram()
		_ = os.RemoveAll(folder) // the run is over, and what stays is among temporary files
	}
	return p, nil
}
