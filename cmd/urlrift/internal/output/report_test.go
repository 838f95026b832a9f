package output_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

type counts struct {
	Total      int
	Outcomes   map[string]int
	Severities map[string]int
	Causes     []struct {
		ID    string
		Count int
	}
}

func countsOf(t *testing.T, of command) (c counts) {
	t.Helper()
	if err := json.Unmarshal([]byte(of.report(t, 0, output.JSON)), &c); err != nil {
		t.Fatal(err)
	}
	return c
}

func jsonLines(t *testing.T, inputs []regress.Input) string {
	t.Helper()
	var b strings.Builder
	for _, in := range inputs {
		if err := json.NewEncoder(&b).Encode(map[string]compare.Value{
			"input": {Text: in.Text, Present: true}, "base": in.Base,
		}); err != nil {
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
	web := countsOf(t, command{files: []string{testkit.Suite(t, "web-48k.txt")}})
	if o := web.Outcomes; web.Total != 48010 || o["agree"] != 47668 || o["whatwg-only"] != 341 || o["rfc-only"] != 1 {
		t.Errorf("got %+v", web)
	}
	const cases, comments = 891, 113
	got := countsOf(t, command{files: []string{testkit.Suite(t, "wpt/urltestdata.json")}}).Total
	if got != cases+comments {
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
	want := countsOf(t, command{stdin: join("", "%s", "\n", "", strings.Clone)})
	if want.Total != len(targets) || want.Outcomes["agree"] != 1 {
		t.Fatalf("got %+v", want)
	}
	for from, text := range map[read.Format]string{
		"csv":  join("n;url\n", `1;"%s"`, "\n", "", strings.NewReplacer(`"`, `""`).Replace),
		"json": join("[", "%s", ",", "]", quoted),
		"har":  join(`{"log":{"entries":[`, `{"request":{"url":%s}}`, ",", "]}}", quoted),
		"log": join("", `h - - [t] "GET %s HTTP/1.1" 200 1`, "\n", "",
			strings.NewReplacer("https://log.invalid", "", `"`, `\x22`, `\`, `\\`, "é", `\xC3\xA9`).Replace),
		"sitemap": join("<urlset>", "<url><loc>%s</loc></url>", "", "</urlset>", html.EscapeString),
		"html":    join("", `<a href="%s">`, "", "", html.EscapeString),
	} {
		if diff := cmp.Diff(want, countsOf(t, command{stdin: text, from: from})); diff != "" {
			t.Errorf("%s: %s", from, diff)
		}
	}
}

func TestJobsDoNotChangeTheBytes(t *testing.T) {
	text := jsonLines(t, generated(5000)) // several blocks
	for _, as := range []output.Format{"jsonl", "json", "html"} {
		with := func(jobs int) string {
			return command{stdin: text, from: read.JSON, jobs: jobs}.report(t, 0, as)
		}
		if with(1) != with(5) {
			t.Errorf("%s differs", as)
		}
	}
}

func TestHostileTextStaysText(t *testing.T) {
	list := strings.Join(testkit.Hostile, "\n")
	c := command{stdin: list, base: "http://h/"}
	compared := func(as output.Format) string {
		return c.do(t, 0, func(r *run.Run) error {
			context := read.Entry{Base: compare.NewBase(c.base)}
			return run.Do(r, judge.Compare(context, nil, r.Options), output.Comparisons(as, true))
		})
	}
	var equality screen.Page
	output.Equality(&equality, testkit.Hostile[3], testkit.Hostile[len(testkit.Hostile)-1], nil)
	outputs := map[output.Format]string{
		"compare": compared(output.Text), "compare json": compared(output.JSON), "equal": equality.String(),
	}
	for _, as := range output.Report.Names() {
		outputs[as] = c.report(t, 0, as)
	}
	set := openParsers(t, "net/url", "whatwg")
	for _, as := range output.Matrix.Names() {
		outputs["matrix "+as] = c.matrix(t, set, as)
		outputs["probe "+as] = c.probe(t, set[0], regress.WHATWG, as)
		outputs["migration "+as] = c.migrate(t, set[0], set[1], as)
	}
	for name, out := range outputs {
		if i := strings.IndexFunc(out, func(c rune) bool { return c != '\n' && !unicode.IsPrint(c) }); i >= 0 {
			t.Errorf("%s has %+.10q", name, out[i:])
		}
	}
	for line := range strings.Lines(
		outputs["compare"] + outputs["equal"] + outputs["text"] + outputs["matrix text"] + outputs["migration text"],
	) {
		if screen.Width(strings.TrimSuffix(line, "\n")) > screen.Columns {
			t.Errorf("too wide: %s", line)
		}
	}
	rows, err := csv.NewReader(strings.NewReader(outputs["csv"])).ReadAll()
	if err != nil || len(rows) != len(testkit.Hostile)+1 {
		t.Fatal(len(rows), err)
	}
	for _, row := range rows {
		for _, cell := range row {
			if strings.IndexAny(cell, "=+-@") == 0 {
				t.Errorf("a formula: %s", cell)
			}
		}
	}
	markdown := command{stdin: testkit.Hostile[9]}.report(t, 0, output.Markdown)
	if !strings.Contains(markdown, "- ``` "+testkit.Hostile[9]+" ```, at `stdin:1`") {
		t.Errorf("not in a code span:\n%s", markdown)
	}
}

func TestARefusedInputTripsAnyGate(t *testing.T) {
	out := command{stdin: strings.Repeat("a", 3<<20) + "\nhttp://h/\n", Options: gate("destination")}.report(t,
		process.Tripped, output.JSONLines)
	if len(out) > 2000 || !strings.Contains(out, `"outcome":"refused"`) ||
		!strings.Contains(out, `"source":"stdin:2","location":{"file":"stdin","line":2,"column":1},"outcome":"agree"`) {
		t.Errorf("got %.2000s", out)
	}
}

func TestMarkdownSaysWhatTheTextDoes(t *testing.T) {
	c := command{stdin: "http://h/{a}\nhttp://h/{a}\nhttp://H/\nhttp://h/a\\b\nhttp://[\n/a"}
	word := regexp.MustCompile(`\w+`)
	wordsOf := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(word.FindAllString(text, -1))))
	}
	// Markdown has these in place of the text's layout.
	want := wordsOf(c.report(t, 0, output.Text) + " urlrift at portable")
	if diff := cmp.Diff(want, wordsOf(c.report(t, 0, output.Markdown))); diff != "" {
		t.Error(diff)
	}
}

func TestEveryReportIsKnownAsOurs(t *testing.T) {
	c := command{stdin: "http://h/a b"}
	set := openParsers(t, "net/url", "whatwg")
	isOurs := func(format output.Format, text string) {
		t.Helper()
		if !format.Starts(text) {
			t.Errorf("%s is not known by its start: %.200s", format, text)
		}
	}
	for _, as := range output.Report.Names() {
		isOurs(as, c.report(t, 0, as))
	}
	for _, as := range output.Matrix.Names() {
		isOurs(as, c.matrix(t, set, as))
		isOurs(as, c.probe(t, set[0], regress.RFC, as))
		isOurs(as, c.migrate(t, set[0], set[1], as))
	}
	for _, text := range []string{
		"# Links\n\nRead 2 files.\n", "## urlrift: how we use it\n", "<!doctype html>\n<title>urlrift</title>",
		"http://h/\n",
	} {
		if output.IsReport(text) || output.Text.Starts(text) {
			t.Errorf("%q is taken for a report", text)
		}
	}
}

func TestALineHasAnExcerptOfALongLink(t *testing.T) {
	filler := strings.Repeat("a", 5000)
	for _, format := range []output.Format{"concise", "github"} {
		out := command{stdin: "http://h/" + filler + "b c" + filler}.report(t, 0, format)
		if len(out) > 1200 || !strings.Contains(out, "ab ca") {
			t.Errorf("%s: %s", format, out)
		}
	}
}

func TestInlineContentOfAnySizePassesAGate(t *testing.T) {
	page := `<img src="data:image/png;base64,` + strings.Repeat("A", 3<<20) + `">`
	out := command{Options: gate("spelling,refused"), stdin: page, from: "html"}.report(t, 0, output.Text)
	if !strings.Contains(out, "1 inline-content") {
		t.Error(out)
	}
}
