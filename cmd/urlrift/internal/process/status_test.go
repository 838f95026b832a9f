package process

import (
	"io/fs"
	"syscall"
	"testing"
)

func TestAClosedPipeOnEachSystem(t *testing.T) {
	for _, c := range []struct {
		system string
		number syscall.Errno
		want   bool
	}{
		{"linux", syscall.EPIPE, true}, {"linux", 109, false}, {"windows", 109, true}, {"windows", 232, true},
		{"windows", 112, false},
	} {
		if got := isClosedPipe(c.system, &fs.PathError{Op: "write", Err: c.number}); got != c.want {
			t.Errorf("error %d on %s: got %t", c.number, c.system, got)
		}
	}
}
