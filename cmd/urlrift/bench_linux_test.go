package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const benchLines = 2_000_000

// prepare builds the command as users do, and repeats the list to benchLines.
func prepare(b *testing.B) (binary, list string) {
	b.Helper()
	binary, list = filepath.Join(b.TempDir(), "urlrift"), filepath.Join(b.TempDir(), "list.txt")
	lines := webList(b)
	lines = slices.Repeat(lines, benchLines/len(lines)+1)[:benchLines]
	if err := os.WriteFile(list, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
		b.Fatal(err)
	}
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		b.Fatal(err, string(out))
	}
	return binary, list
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

func BenchmarkPeakMemory(b *testing.B) {
	binary, list := prepare(b)
	for _, as := range []string{"text", "jsonl"} {
		for _, times := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s-%dM", as, times*benchLines/1e6), func(b *testing.B) {
				peak := 0
				for b.Loop() {
					peak = max(peak, peakKiB(b, exec.Command(binary, slices.Concat([]string{"report", "--format", as}, slices.Repeat([]string{list}, times), []string{"-"})...)))
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(peak)/1024, "MiB")
			})
		}
	}
}

// peakKiB asks while the command waits on standard input, its last file. The
// figure in its rusage would include this process's own peak.
func peakKiB(b *testing.B, cmd *exec.Cmd) (peak int) {
	b.Helper()
	stdin, _ := cmd.StdinPipe() // it fails only when set twice
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	fmt.Fprint(stdin, strings.Repeat("\n", 1<<20)) // more than the pipe holds
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	stdin.Close()
	if _, err := fmt.Sscan(rest, &peak); err != nil || cmd.Wait() != nil {
		b.Fatal(err, cmd.ProcessState)
	}
	return peak
}
