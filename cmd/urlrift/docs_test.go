package main

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/slip"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
	"github.com/urlrift/urlrift/compare"
)

var update = flag.Bool("update", false, "rewrite the generated parts of the docs")

const root = "../.."

func holdPage(t *testing.T, path, current string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(current), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(testkit.ReadFile(t, path), current); diff != "" {
		t.Errorf("%s is out of date; -update rewrites it (-shown +now):\n%s", path, diff)
	}
}

func TestDocsListEveryCause(t *testing.T) {
	holdPage(t, root+"/docs/causes.md", urlrift(t, 0, "", "causes", "--format=markdown"))
}

// holdTable holds the rows under a table's header.
func holdTable(t *testing.T, page, header string, rows [][]string) {
	t.Helper()
	table := regexp.MustCompile(regexp.QuoteMeta(header) + `\n[-|]+\n(\|.*\n)*`)
	text := testkit.ReadFile(t, root+page)
	if !table.MatchString(text) {
		t.Fatalf("%s has no table headed %s", page, header)
	}
	current := header + "\n|" + strings.Repeat("---|", len(rows[0])) + "\n"
	for _, row := range rows {
		current += "| " + strings.Join(row, " | ") + " |\n"
	}
	holdPage(t, root+page, table.ReplaceAllLiteralString(text, current))
}

func codeSpans(words ...string) string {
	if len(words) == 0 {
		return ""
	}
	return "`" + strings.Join(words, "` `") + "`"
}

func TestDocsListEveryInputFormat(t *testing.T) {
	var rows [][]string
	for _, format := range read.Formats {
		inFolder := "with `--from`"
		if format.IsDocument {
			inFolder = "yes"
		}
		rows = append(rows, []string{
			codeSpans(string(format.Name)), codeSpans(format.Endings...), inFolder, format.Reads,
		})
	}
	holdTable(t, "/docs/inputs.md", "| `--from` | endings | in a folder | what is read |", rows)
}

func TestDocsListEverySlip(t *testing.T) {
	var rows [][]string
	for _, kind := range slip.Kinds {
		meant := slip.Find(kind.Example, slip.InMarkdown).Meant
		rows = append(rows, []string{
			codeSpans(string(kind.ID)), codeSpans(kind.Example), codeSpans(meant), codeSpans(kind.LookAlike),
		})
	}
	holdTable(t, "/docs/reports.md", "| slip | written | likely meant | no slip |", rows)
}

func TestDocsListEveryOutputFormat(t *testing.T) {
	var rows [][]string
	for _, name := range output.Report.Names() {
		format := name.Definition()
		rows = append(rows, []string{codeSpans(string(format.Name)), codeSpans(format.Endings...), format.Writes})
	}
	holdTable(t, "/docs/reports.md", "| `--format` | ending for `--output` | what is written |", rows)
}

// The table depends on the runtimes' versions, so only -update makes it again.
func TestDocsTableOfParsersHasEveryCause(t *testing.T) {
	const path, heading = root + "/docs/parsers.md", "## What each parser does, by cause\n"
	if *update {
		before, _, _ := strings.Cut(testkit.ReadFile(t, path), heading)
		// The two frames are left out, since each can only follow itself.
		const names = "net/url,nlnwa,node,node-legacy,python,java,curl,ruby,php,chromium"
		_, table, _ := strings.Cut(urlrift(t, 0, "", "matrix", "--parser", names, "--format", "markdown"), "\n")
		holdPage(t, path, before+heading+"\nThis is the output of `urlrift matrix` for these parsers:\n"+table)
	}
	for _, cause := range compare.Catalogue() {
		if !strings.Contains(testkit.ReadFile(t, path), "\n| "+string(cause.ID)+" |") {
			t.Errorf("%s lacks %s; -update rewrites it", path, cause.ID)
		}
	}
}

func TestDocsTableOfSeverities(t *testing.T) {
	row := regexp.MustCompile("(?m)^\\| `(.+?)` \\| `(.+?)` \\| `(.+?)` \\|.*\\|(?: `(.+)`)? \\|$")
	rows := row.FindAllStringSubmatch(testkit.ReadFile(t, root+"/docs/frames.md"), -1)
	if len(rows) != 8 {
		t.Fatalf("found %d rows", len(rows))
	}
	for _, want := range rows {
		r := compare.Compare(want[1], nil).Record()
		if diff := cmp.Diff(want[1:], []string{
			r.Input, r.Outcome.String(), r.Severity.String(), r.Portable.Text,
		}); diff != "" {
			t.Error(diff)
		}
	}
}

func TestDocsListEveryParser(t *testing.T) {
	var runtimes, allowances [][]string
	for _, b := range parsers.BuiltIns {
		name := codeSpans(string(b.Name))
		runtimes = append(runtimes, []string{
			name, b.Runs, b.Install.What, codeSpans(strings.Fields(b.Install.Debian)...),
		})
		if len(b.Allowances) > 0 {
			allowances = append(allowances, []string{name, strings.Join(b.Allowances, "; ")})
		}
	}
	holdTable(t, "/docs/parsers.md", "| `--parser` | what runs | what to install | on Debian |", runtimes)
	holdTable(t, "/docs/parsers.md", "| `--parser` | allowance |", allowances)
}
