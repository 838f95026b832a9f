// Package testkit has what the tests of several packages share. Only tests import it.
package testkit

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Need skips a test that lacks a program, except in CI, which installs them all.
func Need(t *testing.T, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil && os.Getenv("CI") != "" && os.Getenv("URLRIFT_SUITES") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	return path
}

// Suite returns the path of a file of public test data, or skips the test.
func Suite(tb testing.TB, name string) string {
	tb.Helper()
	folder := os.Getenv("URLRIFT_SUITES")
	if folder == "" {
		tb.Skip("URLRIFT_SUITES does not name the folder of public test data")
	}
	return filepath.Join(folder, name)
}

// IsLong reports whether the tests that take many seconds are to run too.
func IsLong() bool { return os.Getenv("URLRIFT_LONG") != "" }

// Long skips such a test unless they are.
func Long(t *testing.T) {
	t.Helper()
	if !IsLong() {
		t.Skip("it is slow: set URLRIFT_LONG=1")
	}
}

// WriteFiles writes texts by their paths, which may be programs, with their folders.
func WriteFiles(t *testing.T, files map[string]string) {
	t.Helper()
	for path, text := range files {
		if err := errors.Join(
			os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o700),
		); err != nil {
			t.Fatal(err)
		}
	}
}

// ReadFile returns a file's text.
func ReadFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// Hostile has inputs that would act on a page, a spreadsheet or a terminal.
var Hostile = []string{
	`http://h/<script>window.owned=1</script>`, `http://h/"><img src=x onerror="window.owned=1">`,
	"javascript:window.owned=1// ",
	"http://h/\x1b[2J\x1b]0;t\x07\u009b\u202e\u2066", "=1+1 ", "@x y", "-1 ", "+1 ", "\t=1",
	"http://h/`|``](http://x/) ![a](b)",
	"http://h/" + strings.Repeat("語", 200) + " " + strings.Repeat("\x01", 200) + "?" + strings.Repeat("a", 300),
}
