package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
)

func TestPythonDepartsWhereTheFramesAgree(t *testing.T) {
	testkit.Need(t, "python3")
	out := urlrift(t, 0, "c", "probe", "--parser=python", "--base=s3://bucket/a/b", "-")
	if !strings.Contains(out, "destination: host dropped (1 input)") {
		t.Error(out)
	}
}

func TestAMissingRuntimeIsOneLine(t *testing.T) {
	cmd := exec.Command("urlrift", "probe", "--parser=node")
	cmd.Env = append(cmd.Environ(), "PATH="+t.TempDir())
	want := "urlrift: the parser node needs node, which is not on PATH; install Node.js (on Debian: nodejs)\n"
	if out, err := cmd.CombinedOutput(); exitStatus(err) != 2 || string(out) != want {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestSlowRuntimesOutlastAShortTimeoutAndLeaveNoFiles(t *testing.T) {
	for _, name := range []string{"java", "chromium"} {
		t.Run(name, func(t *testing.T) {
			testkit.Need(t, name)
			folder := t.TempDir()
			t.Setenv("TMPDIR", folder)
			out := urlrift(t, 0, "http://h/", "probe", "--parser", name, "--timeout=1ms", "-")
			if !strings.Contains(out, "follows both frames: 1 ") {
				t.Error(out)
			}
			if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
				t.Errorf("left %v, %v", left, err)
			}
		})
	}
}
