package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// A running command has its standard input open.
type running struct {
	*exec.Cmd
	stdin  io.WriteCloser
	stdout io.ReadCloser
	stderr *bufio.Reader
}

func start(t *testing.T, args ...string) running {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("this needs Unix signals")
	}
	r := running{Cmd: exec.CommandContext(t.Context(), "urlrift", args...)}
	r.stdin, _ = r.StdinPipe() // these fail only when set twice
	r.stdout, _ = r.StdoutPipe()
	stderr, _ := r.StderrPipe()
	r.stderr = bufio.NewReader(stderr)
	if err := r.Start(); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r running) interrupt(t *testing.T) int {
	t.Helper()
	if err := r.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	return exitStatus(r.Wait())
}

func TestItStreamsAndAClosedPipeIsQuiet(t *testing.T) {
	r := start(t, "report", "--format=jsonl")
	fmt.Fprintln(r.stdin, "http://h/")
	if line, err := bufio.NewReader(r.stdout).ReadString('\n'); err != nil || !strings.Contains(line, "agree") {
		t.Fatal(line, err)
	}
	r.stdout.Close()
	fmt.Fprintln(r.stdin, "http://h/")
	if said, _ := io.ReadAll(r.stderr); len(said) > 0 || r.Wait() != nil {
		t.Errorf("it said %q, and ended with %v", said, r.ProcessState)
	}
}

func TestCtrlCLeavesNoFile(t *testing.T) {
	folder := t.TempDir()
	r := start(t, "report", "--from=log", "--output", filepath.Join(folder, "out.csv"))
	fmt.Fprintln(r.stdin, "not a log line")
	if _, err := r.stderr.ReadString('\n'); err != nil { // it is under way
		t.Fatal(err)
	}
	status := r.interrupt(t)
	if left, err := os.ReadDir(folder); status != 130 || len(left) > 0 || err != nil {
		t.Errorf("status %d, and it left %v, %v", status, left, err)
	}
}
