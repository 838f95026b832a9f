package main

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
)

// BenchmarkBaselineMemory runs its steps in order, since each needs the files of the last.
func BenchmarkBaselineMemory(b *testing.B) {
	binary := build(b)
	b.Chdir(b.TempDir())
	for _, count := range []int{200_000, 1_000_000} {
		step := func(name string, status int, args ...string) {
			b.Run(fmt.Sprintf("%d/%s", count, name), func(b *testing.B) { measurePeak(b, status, binary, args...) })
		}
		inputs, err := exec.Command(binary, "generate", "--seed=1", "--count", strconv.Itoa(count)).Output()
		if err != nil {
			b.Fatal(err)
		}
		if err := os.WriteFile("inputs.jsonl", inputs, 0o600); err != nil {
			b.Fatal(err)
		}
		step("snapshot", 0, "snapshot", "--parser=whatwg", "--output=baseline", "inputs.jsonl")
		step("no-drift", 0, "check", "baseline")
		makeEveryInputDrift(b, "baseline")
		for _, as := range []string{"text", "json", "junit"} {
			step("all-drift/"+as, 1, "check", "--format", as, "baseline")
		}
		step("all-drift/update", 0, "check", "--update", "baseline")
	}
}

func makeEveryInputDrift(b *testing.B, path string) {
	b.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	edit := strings.NewReplacer(`"valid":false`, `"valid":true`, `"href":"`, `"href":"x`, `"path":"`, `"path":"/x`)
	if err := os.WriteFile(path, []byte(edit.Replace(string(text))), 0o600); err != nil {
		b.Fatal(err)
	}
}
