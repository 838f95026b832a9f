package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
)

var (
	commandBlock = regexp.MustCompile("(?s)```(console|sh|yaml)\n(.*?)```\n")
	prompt       = regexp.MustCompile(`(?m)^\$ (.*)\n`)
	workflowStep = regexp.MustCompile(`(?m)^ *- run: (.*)$`)
	// The command that runs these tests cannot be run by them.
	allTests = regexp.MustCompile(`(?m)^go test \./\.\.\..*$`)
	// The versions that depend on the machine: Go's and Python's.
	localVersion = regexp.MustCompile(`\(go1\.[^)]*\)|(\(|\(Python |"version": ")3\.\d+\.\d+`)
)

// The commands of one page run in order, in a copy of the checkout. A console
// block must show their output. The README and the task pages work as written,
// so their sh blocks and workflows must succeed too. Those are slow, and run only
// among the long tests.
func TestDocsShowRealOutput(t *testing.T) {
	for _, page := range manualPages(t) {
		t.Run(page, func(t *testing.T) {
			path := filepath.Join(root, page)
			worksAsWritten := page == "README.md" || strings.HasPrefix(page, "docs/tasks/")
			runsAll := worksAsWritten && testkit.IsLong()
			c := copyCheckout(t)
			holdPage(t, path, commandBlock.ReplaceAllStringFunc(testkit.ReadFile(t, path), func(block string) string {
				match := commandBlock.FindStringSubmatch(block)
				language, text := match[1], match[2]
				switch {
				case language == "console":
					return "```console\n" + c.transcript(t, text) + "```\n"
				case language == "sh" && runsAll:
					c.run(t, "set -e\n"+allTests.ReplaceAllString(text, ""))
				case language == "yaml" && runsAll && strings.Contains(text, "\njobs:"):
					c.runWorkflow(t, text)
				}
				return block
			}))
		})
	}
}

// A checkout is a temporary folder with what the manual's commands need.
type checkout string

func copyCheckout(t *testing.T) checkout {
	t.Helper()
	folder := t.TempDir()
	for _, name := range []string{"cmd", "compare", "rfc", "testdata", "whatwg"} {
		if err := os.CopyFS(filepath.Join(folder, name), os.DirFS(filepath.Join(root, name))); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		text := testkit.ReadFile(t, filepath.Join(root, name))
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return checkout(folder)
}

// run returns all that a shell script prints. The script must succeed.
func (c checkout) run(t *testing.T, script string) string {
	t.Helper()
	if strings.Contains(script, "python") {
		testkit.Need(t, "python3")
	}
	cmd := exec.Command(testkit.Need(t, "sh"), "-c", script)
	cmd.Dir = string(c)
	// Go installs nothing outside the copy, and stays offline: building this test fetched the modules.
	cmd.Env = append(cmd.Environ(), "GOBIN="+filepath.Join(string(c), "bin"), "GOPROXY=off", "GOSUMDB=off")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Errorf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

// transcript runs the commands of a console block, and returns them with their
// output. If only local versions differ, it returns the block as it was shown.
func (c checkout) transcript(t *testing.T, shown string) string {
	t.Helper()
	current := ""
	for _, line := range prompt.FindAllStringSubmatch(shown, -1) {
		current += line[0] + c.run(t, line[1])
	}
	if localVersion.ReplaceAllString(current, "") == localVersion.ReplaceAllString(shown, "") {
		return shown
	}
	return current
}

// runWorkflow runs the commands of a GitHub workflow that checks urlrift out as .urlrift.
func (c checkout) runWorkflow(t *testing.T, workflow string) {
	t.Helper()
	source, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(source, filepath.Join(string(c), ".urlrift")); err != nil {
		t.Fatal(err)
	}
	steps := workflowStep.FindAllStringSubmatch(workflow, -1)
	if len(steps) == 0 {
		t.Error("the workflow has no command")
	}
	for _, step := range steps {
		c.run(t, step[1])
	}
}
