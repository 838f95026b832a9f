package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

const benchLines = 2_000_000

// prepare builds the command as users do, and repeats the list to benchLines.
func prepare(b *testing.B) (binary, list string) {
	b.Helper()
	list = filepath.Join(b.TempDir(), "list.txt")
	lines := webList(b)
	lines = slices.Repeat(lines, benchLines/len(lines)+1)[:benchLines]
	if err := os.WriteFile(list, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
		b.Fatal(err)
	}
	return build(b), list
}

func build(b *testing.B) (binary string) {
	b.Helper()
	binary = filepath.Join(b.TempDir(), "urlrift")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		b.Fatal(err, string(out))
	}
	return binary
}

func BenchmarkReport(b *testing.B) {
	binary, list := prepare(b)
	for _, tc := range []struct {
		name           string
		measured, peer []string
		wall           bool
	}{
		{"summary-cpu", []string{binary, "report"}, []string{"parse-lines"}, false},
		{"jsonl-cpu", []string{binary, "report", "--format=jsonl"}, []string{"parse-lines"}, false},
		{"two-jobs-wall", []string{binary, "report", "--jobs=2"}, []string{binary, "report", "--jobs=1"}, true},
	} {
		b.Run(tc.name, func(b *testing.B) {
			var spent [2]time.Duration
			for b.Loop() {
				for i, words := range [][]string{tc.measured, tc.peer} {
					cmd, start := exec.Command(words[0], append(words[1:], list)...), time.Now()
					if err := cmd.Run(); err != nil {
						b.Fatal(err)
					}
					if tc.wall {
						spent[i] += time.Since(start)
					} else {
						spent[i] += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(spent[0])/float64(b.N*benchLines), "ns/input")
			b.ReportMetric(float64(spent[0])/float64(spent[1]), "ratio")
		})
	}
}

// BenchmarkFolder needs Debian's python-django-doc, and lychee in PATH.
func BenchmarkFolder(b *testing.B) {
	const manual = "/usr/share/doc/python-django-doc/html"
	_, noManual := os.Stat(manual)
	_, noPeer := exec.LookPath("lychee")
	if err := errors.Join(noManual, noPeer); err != nil {
		b.Skip(err)
	}
	binary := build(b)
	run := func(words ...string) func() {
		return func() {
			if err := exec.Command(words[0], words[1:]...).Run(); err != nil {
				b.Fatal(err)
			}
		}
	}
	for name, flags := range map[string][]string{"base": {"--base=https://docs.example/"}, "no-base": nil} {
		b.Run(name, func(b *testing.B) {
			against(b, 1, run(slices.Concat([]string{binary, "report"}, flags, []string{manual})...),
				run("lychee", "--dump", "--offline", manual))
		})
	}
}

func BenchmarkPeakMemory(b *testing.B) {
	binary, list := prepare(b)
	for _, as := range []string{"text", "jsonl"} {
		for _, times := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s-%dM", as, times*benchLines/1e6), func(b *testing.B) {
				reportPeak(b, binary, as, slices.Repeat([]string{list}, times))
			})
		}
	}
}

// BenchmarkPeakMemoryAtWorst has inputs whose records are many times their size, and
// the most workers.
func BenchmarkPeakMemoryAtWorst(b *testing.B) {
	binary, list := prepare(b)
	b.Chdir(b.TempDir())
	write := func(name, text string) {
		if err := errors.Join(
			os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600),
		); err != nil {
			b.Fatal(err)
		}
	}
	baseOf := func(length int) string { return "https://h/" + strings.Repeat("a", length) + "/" }
	// Every second input is a finding, so that each format has something to write.
	write("letters.txt", strings.Repeat("a\né\n", 20_000))
	write("long-base.html", `<base href="`+baseOf(4000)+`">`+strings.Repeat("<a href=a><a href=|>", 60_000))
	paragraph := `<p>Text with <a href="../guide/a.html#b">a link</a>, and <a href="a b.html">another</a>.</p>` + "\n"
	for i := range 150 {
		write(fmt.Sprintf("site/%d.html", i), strings.Repeat(paragraph, 240_000/len(paragraph)))
	}
	for i := range 100 {
		write(fmt.Sprintf("only-links/%d.html", i), strings.Repeat("<a href=a>", 24_000))
		write(fmt.Sprintf("markdown/%d.md", i),
			strings.Repeat("Text with [a link](a.html), *and* [another](a|b.html).\n\n", 4200))
	}
	for _, tc := range []struct {
		name string
		args []string
	}{
		{"long-base", []string{"--base", baseOf(2000), "letters.txt"}},
		{"long-base-page", []string{"long-base.html"}},
		{"64-jobs-list", []string{"--jobs=64", list}},
		{"64-jobs-long-base", []string{"--jobs=64", "--base", baseOf(2000), "letters.txt"}},
		{"64-jobs-site", []string{"--jobs=64", "--base=https://h/", "site"}},
		{"64-jobs-only-links", []string{"--jobs=64", "--base=https://h/", "only-links"}},
		{"64-jobs-markdown", []string{"--jobs=64", "--base=https://h/", "markdown"}},
	} {
		for _, as := range []string{"text", "jsonl", "csv", "sarif", "concise"} {
			b.Run(tc.name+"/"+as, func(b *testing.B) { reportPeak(b, binary, as, tc.args) })
		}
	}
}

const maxPeakMiB = 128

func reportPeak(b *testing.B, binary, format string, args []string) {
	b.Helper()
	measurePeak(b, 0, binary, append([]string{"report", "--format", format}, args...)...)
}

// measurePeak measures the resident memory of a command that must end with the given
// status, and fails above maxPeakMiB.
func measurePeak(b *testing.B, status int, binary string, args ...string) {
	b.Helper()
	peakMiB := 0.0
	for b.Loop() {
		// A child's peak starts at its parent's, so bring ours down; see proc_pid_clear_refs(5).
		debug.FreeOSMemory()
		if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0); err != nil {
			b.Fatal(err)
		}
		cmd := exec.Command(binary, args...)
		if err := cmd.Run(); exitStatus(err) != status {
			b.Fatalf("%v, want status %d", err, status)
		}
		peakMiB = max(peakMiB, float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024)
	}
	b.ReportMetric(peakMiB, "MiB")
	if peakMiB > maxPeakMiB {
		b.Errorf("the peak is %.0f MiB", peakMiB)
	}
}
