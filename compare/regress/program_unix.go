//go:build unix

package regress

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate gives the child a process group, so that its own children end with it.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killGroup(p *os.Process) {
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL) // it fails when all have ended
}
