package main

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

func suite(tb testing.TB, name string) string {
	tb.Helper()
	folder := os.Getenv("URLRIFT_SUITES")
	if folder == "" {
		tb.Skip("URLRIFT_SUITES does not name the folder of public test data")
	}
	return filepath.Join(folder, name)
}

type counts struct {
	Total      int
	Outcomes   map[string]int
	Severities map[string]int
	Causes     []struct {
		ID    string
		Count int
	}
}

func countsOf(t *testing.T, stdin string, args ...string) (c counts) {
	t.Helper()
	if err := json.Unmarshal([]byte(urlrift(t, 0, stdin, append([]string{"report", "--format", "json"}, args...)...)), &c); err != nil {
		t.Fatal(err)
	}
	return c
}

func jsonLines(t *testing.T, inputs []regress.Input) string {
	t.Helper()
	var b strings.Builder
	for _, in := range inputs {
		if err := json.NewEncoder(&b).Encode(map[string]compare.Value{"input": {Text: in.Text, Present: true}, "base": in.Base}); err != nil {
			t.Fatal(err)
		}
	}
	return b.String()
}

func generated(n int) (inputs []regress.Input) {
	for in := range regress.Generate(3) {
		inputs = append(inputs, in)
		if len(inputs) == n {
			break
		}
	}
	return inputs
}

func TestPublicLists(t *testing.T) {
	web := countsOf(t, "", suite(t, "web-48k.txt"))
	if o := web.Outcomes; web.Total != 48010 || o["agree"] != 47668 || o["whatwg-only"] != 341 || o["rfc-only"] != 1 {
		t.Errorf("got %+v", web)
	}
	if got := countsOf(t, "", suite(t, "wpt/urltestdata.json")).Total; got != 891 {
		t.Errorf("urltestdata.json has %d inputs", got)
	}
}

func TestEveryFormatGivesTheSameCounts(t *testing.T) {
	targets := []string{"/", "/a b", `/a\b`, `/"q",r;s`, "/?a[]=1&b='", "/é", "//x/%2e%2e/", "/<a>#b#c"}
	join := func(before, format, separator, after string, escape func(string) string) string {
		var items []string
		for _, target := range targets {
			items = append(items, fmt.Sprintf(format, escape("https://log.invalid"+target)))
		}
		return before + strings.Join(items, separator) + after
	}
	quoted := func(s string) string { return fmt.Sprintf("%q", s) }
	want := countsOf(t, join("", "%s", "\n", "", strings.Clone))
	if want.Total != len(targets) || want.Outcomes["agree"] != 1 {
		t.Fatalf("got %+v", want)
	}
	for from, text := range map[string]string{
		"csv":     join("n;url\n", `1;"%s"`, "\n", "", strings.NewReplacer(`"`, `""`).Replace),
		"json":    join("[", "%s", ",", "]", quoted),
		"har":     join(`{"log":{"entries":[`, `{"request":{"url":%s}}`, ",", "]}}", quoted),
		"log":     join("", `h - - [t] "GET %s HTTP/1.1" 200 1`, "\n", "", strings.NewReplacer("https://log.invalid", "", `"`, `\x22`, `\`, `\\`, "é", `\xC3\xA9`).Replace),
		"sitemap": join("<urlset>", "<url><loc>%s</loc></url>", "", "</urlset>", html.EscapeString),
		"html":    join("", `<a href="%s">`, "", "", html.EscapeString),
	} {
		if diff := cmp.Diff(want, countsOf(t, text, "--from", from)); diff != "" {
			t.Errorf("%s: %s", from, diff)
		}
	}
}

func TestJobsDoNotChangeTheBytes(t *testing.T) {
	text := jsonLines(t, generated(5000)) // several blocks
	for _, as := range []string{"jsonl", "json", "html"} {
		run := func(jobs string) string {
			return urlrift(t, 0, text, "report", "--from=json", "--format", as, "--jobs", jobs)
		}
		if run("1") != run("5") {
			t.Errorf("%s differs", as)
		}
	}
}

var hostile = []string{
	`http://h/<script>window.owned=1</script>`, `http://h/"><img src=x onerror="window.owned=1">`, "javascript:window.owned=1// ",
	"http://h/\x1b[2J\x1b]0;t\x07\u009b\u202e\u2066", "=1+1 ", "@x y", "-1 ", "+1 ", "\t=1", "http://h/`|``](http://x/) ![a](b)",
	"http://h/" + strings.Repeat("語", 200) + " " + strings.Repeat("\x01", 200) + "?" + strings.Repeat("a", 300),
}

func TestHostileTextStaysText(t *testing.T) {
	list := strings.Join(hostile, "\n")
	outputs := map[string]string{
		"compare":      urlrift(t, 0, "", append([]string{"compare", "--steps", "--base=http://h/", "--"}, hostile...)...),
		"compare json": urlrift(t, 0, "", append([]string{"compare", "--format=json", "--"}, hostile...)...),
		"equal":        urlrift(t, 0, "", "equal", hostile[3], hostile[len(hostile)-1]),
	}
	for _, as := range []string{"text", "json", "jsonl", "csv", "markdown", "html", "concise", "github", "sarif"} {
		outputs[as] = urlrift(t, 0, list, "report", "--base=http://h/", "--format", as)
	}
	for name, out := range outputs {
		if i := strings.IndexFunc(out, func(c rune) bool { return c != '\n' && !unicode.IsPrint(c) }); i >= 0 {
			t.Errorf("%s has %+.10q", name, out[i:])
		}
	}
	for line := range strings.Lines(outputs["compare"] + outputs["equal"] + outputs["text"]) {
		if screen.Width(strings.TrimSuffix(line, "\n")) > screen.Columns {
			t.Errorf("too wide: %s", line)
		}
	}
	rows, err := csv.NewReader(strings.NewReader(outputs["csv"])).ReadAll()
	if err != nil || len(rows) != len(hostile)+1 {
		t.Fatal(len(rows), err)
	}
	for _, row := range rows {
		for _, cell := range row {
			if strings.IndexAny(cell, "=+-@") == 0 {
				t.Errorf("a formula: %s", cell)
			}
		}
	}
	markdown := urlrift(t, 0, hostile[9], "report", "--format=markdown")
	if !strings.Contains(markdown, "- ``` "+hostile[9]+" ```, at `stdin:1`") {
		t.Errorf("not in a code span:\n%s", markdown)
	}
}

func TestARefusedInputTripsAnyGate(t *testing.T) {
	out := urlrift(t, 1, strings.Repeat("a", 3<<20)+"\nhttp://h/\n", "report", "--format=jsonl", "--fail-on=destination")
	if len(out) > 2000 || !strings.Contains(out, `"outcome":"refused"`) || !strings.Contains(out, `"source":"stdin:2","location":{"file":"stdin","line":2,"column":1},"outcome":"agree"`) {
		t.Errorf("got %.2000s", out)
	}
}

// A running command has its standard input open.
type running struct {
	*exec.Cmd
	stdin  io.WriteCloser
	stdout io.ReadCloser
	stderr *bufio.Reader
}

func start(t *testing.T, args ...string) running {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("this needs Unix signals")
	}
	r := running{Cmd: exec.CommandContext(t.Context(), "urlrift", args...)}
	r.stdin, _ = r.StdinPipe() // these fail only when set twice
	r.stdout, _ = r.StdoutPipe()
	stderr, _ := r.StderrPipe()
	r.stderr = bufio.NewReader(stderr)
	if err := r.Start(); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r running) interrupt(t *testing.T) int {
	t.Helper()
	if err := r.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	return exitStatus(r.Wait())
}

func TestItStreamsAndAClosedPipeIsQuiet(t *testing.T) {
	r := start(t, "report", "--format=jsonl")
	fmt.Fprintln(r.stdin, "http://h/")
	if line, err := bufio.NewReader(r.stdout).ReadString('\n'); err != nil || !strings.Contains(line, "agree") {
		t.Fatal(line, err)
	}
	r.stdout.Close()
	fmt.Fprintln(r.stdin, "http://h/")
	if said, _ := io.ReadAll(r.stderr); len(said) > 0 || r.Wait() != nil {
		t.Errorf("it said %q, and ended with %v", said, r.ProcessState)
	}
}

func TestCtrlCLeavesNoFile(t *testing.T) {
	folder := t.TempDir()
	r := start(t, "report", "--from=log", "--output", filepath.Join(folder, "out.csv"))
	fmt.Fprintln(r.stdin, "not a log line")
	if _, err := r.stderr.ReadString('\n'); err != nil { // it is under way
		t.Fatal(err)
	}
	status := r.interrupt(t)
	if left, err := os.ReadDir(folder); status != 130 || len(left) > 0 || err != nil {
		t.Errorf("status %d, and it left %v, %v", status, left, err)
	}
}
