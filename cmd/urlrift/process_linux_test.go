package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// shell prepares a line of sh, which is killed if it hangs.
func shell(t *testing.T, line string) *exec.Cmd {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	t.Cleanup(cancel)
	return exec.CommandContext(ctx, "sh", "-c", line)
}

func mustSucceed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expectOnly fails if one of the files has changed, or a temporary file is left.
func expectOnly(t *testing.T, files map[string]string) {
	t.Helper()
	for name, want := range files {
		if got, err := os.ReadFile(name); string(got) != want {
			t.Errorf("%s now has %.100q, %v", name, got, err)
		}
	}
	if left, _ := filepath.Glob(".urlrift-*"); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}

// makeFullPipe makes a named pipe that has a reader, and no room.
func makeFullPipe(t *testing.T, name string) {
	t.Helper()
	mustSucceed(t, syscall.Mkfifo(name, 0o600))
	fd, err := syscall.Open(name, syscall.O_RDWR|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	mustSucceed(t, err)
	t.Cleanup(func() { syscall.Close(fd) })
	for err == nil {
		_, err = syscall.Write(fd, make([]byte, 4096))
	}
}

func TestASignalEndsARunThatIsBlocked(t *testing.T) {
	for name, arguments := range map[string]string{
		"standard output": "report --format jsonl in > full",
		"writing a pipe":  "report --format jsonl --output full in",
		"opening a pipe":  "report --format jsonl --output unread list.txt",
		"standard error":  "report --from log --output old.csv in 2> full",
		"an error":        "report --output old.csv --column 1 list.txt 2> full",
		"probe":           "probe --parser net/url --format jsonl in > full",
	} {
		for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
			t.Run(name+"/"+signal.String(), func(t *testing.T) {
				files := map[string]string{"list.txt": "http://h/\n", "in": "not a log line\n", "old.csv": "old"}
				inFolderWith(t, files)
				makeFullPipe(t, "full")
				mustSucceed(t, syscall.Mkfifo("unread", 0o600))
				cmd := shell(t, "exec urlrift "+arguments)
				mustSucceed(t, cmd.Start())
				waitUntilBlocked(t, cmd.Process.Pid)
				mustSucceed(t, cmd.Process.Signal(signal))
				if err := cmd.Wait(); exitStatus(err) != 130 {
					t.Errorf("it ended with %v", err)
				}
				expectOnly(t, files)
			})
		}
	}
}

// waitUntilBlocked returns once every thread of urlrift has slept for a while.
func waitUntilBlocked(t *testing.T, pid int) {
	t.Helper()
	for asleep := 0; asleep < 10; asleep++ {
		time.Sleep(10 * time.Millisecond)
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/stat", pid))
		for _, thread := range threads {
			stat, _ := os.ReadFile(thread) // the thread may have ended
			if strings.Contains(string(stat), ") Z ") {
				t.Fatal("it ended by itself")
			}
			if !strings.Contains(string(stat), "(urlrift) S ") {
				asleep = 0
			}
		}
	}
}

func TestAnIgnoredSignalStaysIgnored(t *testing.T) {
	for signal, line := range map[os.Signal]string{
		syscall.SIGHUP: "exec nohup urlrift report --format jsonl",
		syscall.SIGINT: "trap '' INT; exec urlrift report --format jsonl",
	} {
		cmd := shell(t, line)
		stdin, _ := cmd.StdinPipe() // these fail only when set twice
		stdout, _ := cmd.StdoutPipe()
		mustSucceed(t, cmd.Start())
		records := bufio.NewReader(stdout)
		fmt.Fprintln(stdin, "http://h/before")
		_, err := records.ReadString('\n')
		mustSucceed(t, err)
		mustSucceed(t, cmd.Process.Signal(signal))
		waitUntilBlocked(t, cmd.Process.Pid)
		fmt.Fprintln(stdin, "http://h/after")
		stdin.Close()
		rest, _ := io.ReadAll(records)
		if err := cmd.Wait(); err != nil || !strings.Contains(string(rest), "http://h/after") {
			t.Errorf("%s: %v, after %q", line, err, rest)
		}
	}
}

func TestAnOutputThatCannotBeWrittenIsNamed(t *testing.T) {
	const (
		isInput  = " is both an input and standard output; write to another file"
		noSpace  = ": no space left on device"
		diskFull = "ulimit -f 0; " // writes to a file then fail, as on a full disk
	)
	files := map[string]string{
		"a.jsonl": `{"input":"http://h/a b"}` + "\n", "site/a.html": `<a href="/a b">`, "site/new.md": "",
		"old.csv": "old",
	}
	for line, want := range map[string]string{
		"urlrift report a.jsonl >> a.jsonl":                                "a.jsonl" + isInput,
		"urlrift report --format jsonl a.jsonl >> a.jsonl":                 "a.jsonl" + isInput,
		"urlrift report --format csv --output - a.jsonl >> a.jsonl":        "a.jsonl" + isInput,
		"urlrift report --format sarif < a.jsonl >> a.jsonl":               "stdin" + isInput,
		"urlrift report site >> site/a.html":                               "site/a.html" + isInput,
		"urlrift report site/new.md > site/new.md":                         "site/new.md" + isInput,
		"urlrift probe --parser net/url --format jsonl a.jsonl >> a.jsonl": "a.jsonl" + isInput,
		"urlrift snapshot --output - a.jsonl >> a.jsonl":                   "a.jsonl" + isInput,

		"urlrift report a.jsonl > /dev/full":                           "cannot write standard output" + noSpace,
		"urlrift report --format csv a.jsonl > /dev/full":              "cannot write standard output" + noSpace,
		"urlrift snapshot --output - a.jsonl > /dev/full":              "cannot write standard output" + noSpace,
		"urlrift generate > /dev/full":                                 "cannot write standard output" + noSpace,
		"urlrift report --format html --output /dev/full a.jsonl":      "cannot write /dev/full" + noSpace,
		diskFull + "urlrift report --output old.csv a.jsonl":           "cannot write old.csv: file too large",
		diskFull + "urlrift report --output new.html a.jsonl":          "cannot write new.html: file too large",
		diskFull + "urlrift report --accept ok.jsonl --update a.jsonl": "cannot write ok.jsonl: file too large",
		diskFull + "urlrift snapshot --output baseline.jsonl a.jsonl":  "cannot write baseline.jsonl: file too large",
	} {
		t.Run(line, func(t *testing.T) {
			inFolderWith(t, files)
			var stderr strings.Builder
			cmd := shell(t, "ulimit -f 1000; "+line) // in case it does feed on itself
			cmd.Stderr = &stderr
			err := cmd.Run()
			// Under -cover, the files of coverage cannot be written either.
			message, _, _ := strings.Cut(stderr.String(), "error: coverage")
			if exitStatus(err) != 2 || message != "urlrift: "+want+"\n" {
				t.Errorf("%v: %s", err, &stderr)
			}
			expectOnly(t, files)
		})
	}
}

func TestASummaryMayBePrintedToANewFileInTheFolder(t *testing.T) {
	inFolderWith(t, map[string]string{"a.html": `<a href="http://h/a b">`})
	for _, format := range []string{"markdown", "concise"} {
		out, err := shell(t, "urlrift report --format "+format+" . > report.md && cat report.md").CombinedOutput()
		if err != nil || !strings.Contains(string(out), "http://h/a b") {
			t.Errorf("%v: %s", err, out)
		}
	}
}
