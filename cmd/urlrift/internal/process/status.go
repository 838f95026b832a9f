package process

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

// A Status is an error that has been explained already, and leaves only the exit
// status to set.
type Status int

// The statuses other than 0.
const (
	Tripped     Status = 1
	Trouble     Status = 2
	Interrupted Status = 130
)

func (s Status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// IsClosedPipe reports whether the output's reader has gone, as "| head" does.
func IsClosedPipe(err error) bool { return isClosedPipe(runtime.GOOS, err) }

func isClosedPipe(system string, err error) bool {
	// These are ERROR_BROKEN_PIPE, ERROR_NO_DATA and ERROR_PIPE_NOT_CONNECTED. Elsewhere the numbers mean other things.
	onWindows := []syscall.Errno{109, 232, 233}
	number, _ := errors.AsType[syscall.Errno](err)
	return number == syscall.EPIPE || system == "windows" && slices.Contains(onWindows, number)
}

// TrippedIf is the result of a command that has a gate and has written its output. A
// gate that has tripped exits with 1 even if the output's reader has gone.
func TrippedIf(tripped bool, writeErr error) error {
	if tripped && (writeErr == nil || IsClosedPipe(writeErr)) {
		return Tripped
	}
	return writeErr
}

// End explains the command's error, if it has one, and exits with the status for it.
func (p *Process) End(err error) {
	status, isExplained := errors.AsType[Status](err)
	if !isExplained && err != nil && !IsClosedPipe(err) {
		// An error has several lines when it quotes what a program under test printed.
		for line := range strings.SplitSeq(describe(err), "\n") {
			p.Warn(line)
		}
		status = Trouble
	}
	p.exit(status)
}

// describe calls standard output by that name, where package os has "/dev/stdout".
func describe(err error) string {
	if cause, ok := errors.AsType[*fs.PathError](err); ok && cause.Op == "write" && cause.Path == os.Stdout.Name() {
		return "cannot write standard output: " + cause.Err.Error()
	}
	return err.Error()
}
