// Package output has every format of every command, a file each. It decides nothing.
package output

import (
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare/regress"
)

// A Target is where an output goes, and what it is told before the first result.
type Target struct {
	io.Writer
	Run         *run.Run
	Names       []string // the files and folders, as they were given
	Version     string   // urlrift's
	BaseWarning string   // what standard error was told of --base
}

// A Format is a value of --format.
type Format string

// The formats that several commands have.
const (
	Text      Format = "text"
	Markdown  Format = "markdown"
	JSON      Format = "json"
	JSONLines Format = "jsonl"
	JUnit     Format = "junit"
	WPT       Format = "wpt"
)

// A Definition is all that help, dispatch and the docs know of a format.
type Definition struct {
	Name    Format
	Endings []string // of --output
	Writes  string   // a phrase for the docs

	Examples judge.ExampleLimits // that a summary in this format needs
	// HasRemarks says that it has a place for what was not read or compared, which
	// otherwise goes to standard error.
	HasRemarks bool
	// IsExact says that programs read it, so that it masks nothing unless --redact is given.
	IsExact bool
	// SparesSpelling says that it only counts the findings that are mere spelling.
	SparesSpelling bool

	starts string // a pattern for how a file in this format starts
	report opener[*judge.Result, *judge.Report]
}

type opener[R, S any] func(Target) run.Output[R, S]

type reportOutput = run.Output[*judge.Result, *judge.Report]

var fewExamples = judge.ExampleLimits{PerGroup: 3, Sources: 10}

// Formats is the one table of output formats. The first is the default.
var Formats = []Definition{
	{
		Name: Text, Endings: []string{".txt"}, Writes: "totals, then each cause with three examples",
		Examples: fewExamples, SparesSpelling: true, HasRemarks: true,
		starts: `[^#<\n].*\n?.*\b(input|link)s?\b(?s:.*)\nRead [\d,]+ files?[.,]`,
		report: asText[*judge.Result](reportOutline),
	},
	{
		Name: "concise", Writes: "a line a link, as editors read it", SparesSpelling: true,
		starts: `.*: (none|slip|neither|spelling|content|verdict|path|destination) [a-z0-9-]+: `, report: openConcise,
	},
	{
		Name: "github", Writes: "an annotation a link, for GitHub Actions", SparesSpelling: true,
		HasRemarks: true, starts: `::\w+ .*title=`,
		report: openGitHub,
	},
	{
		Name: "sarif", Endings: []string{".sarif"}, Writes: "SARIF 2.1.0, for code scanning", SparesSpelling: true,
		starts: `\{\s*"\$schema": ?"[^"]*sarif`, report: openSARIF,
	},
	{
		Name: Markdown, Endings: []string{".md", ".markdown"}, Writes: "the text summary, for a pull request",
		Examples: fewExamples, SparesSpelling: true, HasRemarks: true,
		starts: `## urlrift: (?s:.*)\n(Read [\d,]+ files?[.,]|- compared: )`,
		report: asMarkdown[*judge.Result](reportOutline),
	},
	{
		Name: "html", Endings: []string{".html", ".htm"}, Writes: "one offline page, with filters",
		Examples: htmlExamples, HasRemarks: true,
		starts: `\s*<!doctype html>(\n.*){1,9}\n<title>urlrift report on `, report: atEnd[*judge.Result](writeHTML),
	},
	{
		Name: JSON, Endings: []string{".json"}, Writes: "the summary", IsExact: true, Examples: fewExamples,
		HasRemarks: true,
		starts:     `\{(?s:.*)\n  "total": \d+,\n  "(outcomes|severities|follows|impacts|compared)"`,
		report:     asJSON[*judge.Result, *judge.Report],
	},
	{
		Name: JSONLines, Endings: []string{".jsonl", ".ndjson"}, Writes: "a record an input", IsExact: true,
		starts: `\{"(input|case)":.*"(outcome|impact)":`, report: openRecords,
	},
	{
		Name: "csv", Endings: []string{".csv"}, Writes: "a row an input", IsExact: true,
		starts: `source,input,base,outcome,`, report: openCSV,
	},
	{Name: JUnit, Endings: []string{".xml"}, Writes: "a test case an input", HasRemarks: true},
	{Name: WPT, Writes: "a case of urltestdata.json a group", IsExact: true},
}

// Definition returns the format's entry in [Formats].
func (f Format) Definition() Definition {
	return Formats[slices.IndexFunc(Formats, func(d Definition) bool { return d.Name == f })]
}

// FormatOf returns the format that a file's ending names.
func FormatOf(path string) (Format, bool) {
	for _, definition := range Formats {
		if slices.Contains(definition.Endings, strings.ToLower(filepath.Ext(path))) {
			return definition.Name, true
		}
	}
	return "", false
}

// IsReport reports whether a document that starts so is a report of urlrift's.
func IsReport(start string) bool { return Markdown.Starts(start) || Format("html").Starts(start) }

// Starts reports whether a file in this format may start so.
func (f Format) Starts(start string) bool {
	pattern := startPatterns()[f]
	return pattern != nil && pattern.MatchString(start)
}

var startPatterns = sync.OnceValue(func() map[Format]*regexp.Regexp {
	patterns := map[Format]*regexp.Regexp{}
	for _, definition := range Formats {
		if definition.starts != "" {
			patterns[definition.Name] = regexp.MustCompile("^" + definition.starts)
		}
	}
	return patterns
})

// A Table has the formats of one command, whose results are R and whose summary is S.
type Table[R, S any] map[Format]opener[R, S]

// The commands' tables.
var (
	Report = reportTable()
	Matrix = parserTable[regress.Row](matrixOutline, func(s *judge.MatrixSummary) []regress.Field {
		return s.Compared
	})
	Probe     = probeTable()
	Migration = parserTable[regress.Move](migrationOutline, func(s *judge.Migration) []regress.Field {
		return s.Compared
	})
	Check = Table[*judge.Drift, *judge.Check]{
		Text: asText[*judge.Drift](checkOutline), Markdown: asMarkdown[*judge.Drift](checkOutline),
		JSON: atEnd[*judge.Drift](writeCheckJSON), JUnit: openJUnit,
	}
)

func reportTable() Table[*judge.Result, *judge.Report] {
	table := Table[*judge.Result, *judge.Report]{}
	for _, definition := range Formats {
		if definition.report != nil {
			table[definition.Name] = definition.report
		}
	}
	return table
}

func probeTable() Table[*judge.Observation, *judge.Profile] {
	table := parserTable[regress.Observation](profileOutline, func(s *judge.Profile) []regress.Field {
		return s.Compared
	})
	table[WPT] = atEnd[*judge.Observation](writeWPT)
	table[JSONLines] = withGroups(table[JSONLines])
	return table
}

// warnOfDistinct prints the counts of --distinct on standard error, for a format that has no summary.
func (t Target) warnOfDistinct(s *judge.Report) error {
	for _, line := range linesOf(distinctRemarks(s.Distinct)) {
		t.Run.Warn(line)
	}
	return nil
}

func parserTable[V, S any, R *judge.Judged[V]](outlineOf outliner[S], fields func(S) []regress.Field) Table[R, S] {
	lines := func(t Target) run.Output[R, S] {
		appendLine := func(b []byte, result R) []byte {
			if (*result).IsFilteredOut {
				return b
			}
			return t.endLine(appendJSON(b, (*result).Value, ""), &(*result).Judgement)
		}
		return run.Output[R, S]{Stream: stream(t, appendLine), End: func(summary S) error {
			t.Run.Warn(compared(fields(summary)))
			return nil
		}}
	}
	return Table[R, S]{
		Text: asText[R](outlineOf), Markdown: asMarkdown[R](outlineOf), JSON: asJSON[R, S], JSONLines: lines,
	}
}

// Names lists the table's formats, in the order of [Formats].
func (table Table[R, S]) Names() (names []Format) {
	for _, definition := range Formats {
		if table[definition.Name] != nil {
			names = append(names, definition.Name)
		}
	}
	return names
}

// Open returns the function with which a run opens its output.
func (table Table[R, S]) Open(format Format, t Target) func(io.Writer) run.Output[R, S] {
	return func(w io.Writer) run.Output[R, S] {
		t.Writer = w
		out := table[format](t)
		out.HasRemarks = format.Definition().HasRemarks
		if out.HasRemarks {
			return out
		}
		end := out.End
		out.End = func(summary S) error {
			defer warnOfRemarks(t.Run)
			if end == nil {
				return nil
			}
			return end(summary)
		}
		return out
	}
}

// RemarksOnly is the output of snapshot, which writes a baseline and no summary.
func RemarksOnly(r *run.Run) func(io.Writer) run.Output[*run.Judgement, *run.Account] {
	return func(io.Writer) run.Output[*run.Judgement, *run.Account] {
		return run.Output[*run.Judgement, *run.Account]{End: func(*run.Account) error {
			warnOfRemarks(r)
			return nil
		}}
	}
}

// atEnd is for a format that writes nothing but the summary.
func atEnd[R, S any](write func(Target, S) error) opener[R, S] {
	return func(t Target) run.Output[R, S] {
		return run.Output[R, S]{End: func(summary S) error { return write(t, summary) }}
	}
}

// stream writes what appendResult makes as it is.
func stream[R any](w io.Writer, appendResult func([]byte, R) []byte) run.Stream[R] {
	return run.Stream[R]{Append: appendResult, Write: func(formatted []byte) error {
		_, err := w.Write(formatted)
		return err
	}}
}

// An outliner makes the outline of a summary. For a screen it may leave some out.
type outliner[S any] func(summary S, forScreen bool) outline

func asText[R, S any](outlineOf outliner[S]) opener[R, S] {
	return atEnd[R](func(t Target, summary S) error {
		return Print(t.Writer, func(p *screen.Page) { writeText(p, outlineOf(summary, true)) })
	})
}

func asMarkdown[R, S any](outlineOf outliner[S]) opener[R, S] {
	return atEnd[R](func(t Target, summary S) error {
		return Print(t.Writer, func(p *screen.Page) { writeMarkdown(p, outlineOf(summary, false)) })
	})
}

func asJSON[R, S any](t Target) run.Output[R, S] {
	return atEnd[R](func(t Target, summary S) error { return WriteJSON(t, summary) })(t)
}

// Print lays out a page, and writes it.
func Print(w io.Writer, layOut func(*screen.Page)) error {
	page := &screen.Page{Colour: process.HasColour(w)}
	layOut(page)
	_, err := page.WriteTo(w)
	return err
}
