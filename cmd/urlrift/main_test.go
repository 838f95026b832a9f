package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
)

func TestMain(m *testing.M) {
	// The race detector would wait a second at the end of every command.
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	testscript.Main(m, map[string]func(){"urlrift": main, "parse-lines": parseLines, "adapter": adapter})
}

func exitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// urlrift runs the command, which must end with the given status.
func urlrift(t *testing.T, status int, stdin string, args ...string) string {
	t.Helper()
	cmd := exec.Command("urlrift", args...)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if exitStatus(err) != status {
		t.Fatalf("urlrift %.200q: %v, want status %d\n%s", args, err, status, &stderr)
	}
	return string(out)
}

func TestTranscripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", os.Getenv("GORACE"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// "exits 2 report x" runs urlrift, and checks its exact status.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := exitStatus(ts.Exec("urlrift", args[1:]...)); strconv.Itoa(got) != args[0] {
					ts.Fatalf("exit status %d, want %s", got, args[0])
				}
			},
		},
	})
}

// inFolderWith changes to a folder that has these files.
func inFolderWith(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	testkit.WriteFiles(t, files)
}
