package regress_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/urlrift/urlrift/compare/regress"
)

// The test binary is also the program under test, when started with "child".
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "child" {
		os.Setenv("GORACE", "atexit_sleep_ms=0")
		os.Exit(m.Run())
	}
	switch os.Args[2] {
	case "broken":
		fmt.Fprintln(os.Stderr, "cannot find module")
		os.Exit(3)
	case "once":
		if os.Mkdir(os.Getenv("MARKER"), 0o700) != nil {
			os.Exit(3)
		}
	case "sleeper":
		time.Sleep(time.Minute)
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var request struct{ Input string }
		if json.Unmarshal(lines.Bytes(), &request) != nil {
			os.Exit(4)
		}
		switch os.Args[2] {
		case "echo", "validator", "lax", "brief":
			answerSlowly(os.Args[2], request.Input)
		case "single":
			fmt.Println(`{"valid": true}`)
			os.Exit(1)
		default:
			misbehave(request.Input)
		}
	}
}

func misbehave(input string) {
	switch {
	case strings.Contains(input, "crash"):
		panic("boom")
	case input == "last":
		fmt.Println(`{"valid": true}`)
		os.Exit(0)
	case input == "hang":
		time.Sleep(time.Minute)
	case input == "rubbish":
		fmt.Println("<html>")
	case input == "no verdict":
		fmt.Println(`{"host": "h"}`)
	case input == "skip":
		fmt.Println(`{"skip": true}`)
	case input == "throws":
		fmt.Println(`{"crash": "NullPointerException"}`)
	case input == "named":
		fmt.Println(`{"valid": true, "hostname": "h", "parser": "mine", "version": 1.5}`)
	case input == "twice":
		fmt.Print("{\"valid\": true}\n{\"valid\": false}\n")
	case strings.HasPrefix(input, "spawn "):
		grandchild := exec.Command(os.Args[0], "child", "sleeper")
		grandchild.Stdout, _ = os.OpenFile(input[len("spawn "):], os.O_WRONLY, 0)
		fmt.Printf("{\"valid\": %t}\n", grandchild.Start() == nil)
	default:
		fmt.Printf("{\"valid\": true, \"port\": %d}\n", os.Getpid())
	}
}

func child(t *testing.T, kind string, timeout time.Duration) *regress.Program {
	t.Helper()
	p, err := regress.NewProgram([]string{os.Args[0], "child", kind}, timeout)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p
}

func parse(t *testing.T, p regress.Parser, text string) regress.Answer {
	t.Helper()
	a, err := p.Parse(regress.Input{Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestAFaultIsAFindingAndTheProgramStartsAgain(t *testing.T) {
	p := child(t, "moody", 2*time.Second)
	for _, tc := range []struct {
		input   string
		fault   regress.Fault
		message string
	}{
		{"crash", regress.Crash, "boom"},
		{"hang", regress.Hang, "flush"},
		{"rubbish", regress.Garbled, "<html>"},
		{"no verdict", regress.Garbled, `"valid"`},
		{"twice", regress.Garbled, "more than one line"},
	} {
		if a := parse(t, p, tc.input); a.Fault != tc.fault || !strings.Contains(a.Error, tc.message) {
			t.Errorf("%s: got %+v", tc.input, a)
		}
		// The port is the process id.
		if first, second := parse(t, p, "a"), parse(t, p, "b"); !first.Valid ||
			first.Fields[regress.Port] != second.Fields[regress.Port] {
			t.Errorf("after %s: got %+v, then %+v", tc.input, first, second)
		}
	}
}

func TestAProgramThatFailsOnEverythingEndsTheRun(t *testing.T) {
	_, err := child(t, "broken", time.Minute).Parse(regress.Input{Text: "a"})
	if err == nil || !strings.Contains(err.Error(), "cannot find module") {
		t.Errorf("got %v", err)
	}
	if _, err := regress.NewProgram([]string{"no-such-program"}, time.Second); err == nil {
		t.Error("a missing program is no error")
	}
}

func TestAProgramThatBreaksForGoodEndsTheRun(t *testing.T) {
	t.Setenv("MARKER", t.TempDir()+"/started")
	inputs := slices.Concat([]regress.Input{{Text: "a"}, {Text: "crash"}}, first(10, 1))
	if _, err := regress.Snapshot(child(t, "once", time.Minute), slices.Values(inputs)); err == nil {
		t.Error("it recorded nothing but crashes")
	}
}

func TestAnOrderlyEndIsNotBlamedOnTheNextInput(t *testing.T) {
	p := child(t, "moody", time.Minute)
	if last, next := parse(t, p, "last"), parse(t, p, "a"); !last.Valid || !next.Valid {
		t.Errorf("got %+v, then %+v", last, next)
	}
}

func TestACrashIsShrunk(t *testing.T) {
	profile := probe(t, child(t, "moody", time.Minute), regress.Input{Text: "http://h/a/crash?q"})
	if g := profile.Departures[0]; g.Kind != "crash" || g.Examples[0].Minimal.Input.Text != "http://a.example/crash" {
		t.Errorf("got %+v", g.Examples[0].Minimal)
	}
}

func TestNoGrandchildOutlivesClose(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("this needs /proc")
	}
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	p := child(t, "moody", time.Minute)
	if !parse(t, p, fmt.Sprintf("spawn /proc/%d/fd/%d", os.Getpid(), w.Fd())).Valid {
		t.Fatal("the grandchild did not start")
	}
	w.Close()
	p.Close()
	if err := r.SetReadDeadline(time.Now().Add(30 * time.Second)); err != nil {
		t.Fatal(err)
	}
	if _, err := io.ReadAll(r); err != nil { // the pipe ends when its last holder does
		t.Error(err)
	}
}
