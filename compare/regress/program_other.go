//go:build !unix

package regress

import (
	"os"
	"os/exec"
)

func isolate(*exec.Cmd) {}

func killGroup(p *os.Process) {
	_ = p.Kill() // it fails when the process has ended
}
