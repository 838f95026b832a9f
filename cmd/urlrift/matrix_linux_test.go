package main

import (
	"bufio"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
)

func TestAnInterruptWhileARuntimeStartsLeavesNothing(t *testing.T) {
	inFolderWith(t, nil)
	mustSucceed(t, os.Mkdir("tmp", 0o700))
	mustSucceed(t, syscall.Mkfifo("pid", 0o600))
	testkit.WriteFiles(t, map[string]string{"java": `#!/bin/sh
[ "$1" = --list-modules ] && exec echo jdk.compiler@17
echo $$ > pid
exec sleep 20
`})
	cmd := shell(t, `PATH="$PWD:$PATH" TMPDIR="$PWD/tmp" exec urlrift matrix --parser java,rfc`)
	mustSucceed(t, cmd.Start())
	pipe, err := os.Open("pid")
	mustSucceed(t, err)
	defer pipe.Close()
	line, err := bufio.NewReader(pipe).ReadString('\n')
	mustSucceed(t, err)
	pid, err := strconv.Atoi(strings.TrimSpace(line))
	mustSucceed(t, err)

	mustSucceed(t, cmd.Process.Signal(os.Interrupt))
	if err := cmd.Wait(); exitStatus(err) != 130 {
		t.Errorf("it ended with %v", err)
	}
	if syscall.Kill(pid, 0) == nil {
		t.Error("the runtime is still running")
	}
	if left, _ := filepath.Glob("tmp/*"); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}
