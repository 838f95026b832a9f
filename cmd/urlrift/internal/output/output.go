// Package output writes the report of a run, a file a format. It decides nothing.
package output

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/tally"
)

// An Output has a beginning and an end. One that is also a [tally.Stream] gets each
// result in between.
type Output interface {
	Begin() error
	End(*tally.Summary) error
}

// A Run is where an output goes, and what it is told before the first result.
type Run struct {
	io.Writer
	Colour        bool
	Names         []string // the files and folders, as they were given
	Redacted      bool
	HasAcceptFile bool
	Version       string // urlrift's
	BaseWarning   string // what standard error was told of --base
}

// A Format is a value of --format.
type Format string

// A Definition is all that help, dispatch and the docs know of a format.
type Definition struct {
	Name    Format
	Endings []string // of --output
	Writes  string   // a phrase for the docs

	Examples tally.ExampleLimits
	// HasRemarks says that it has a place for [Remarks], which otherwise go to standard error.
	HasRemarks bool
	Open       func(Run) Output
}

var fewExamples = tally.ExampleLimits{PerGroup: 3, Sources: 10}

// Formats is the one table of output formats. The first is the default.
var Formats = []Definition{
	{Name: "text", Endings: []string{".txt"}, Writes: "totals, then each cause with three examples", Examples: fewExamples, HasRemarks: true, Open: atEnd(writeText)},
	{Name: "concise", Writes: "a line a finding, as editors read it", Open: openConcise},
	{Name: "github", Writes: "an annotation a finding, for GitHub Actions", HasRemarks: true, Open: openGitHub},
	{Name: "sarif", Endings: []string{".sarif"}, Writes: "SARIF 2.1.0, for code scanning", Open: openSARIF},
	{Name: "markdown", Endings: []string{".md", ".markdown"}, Writes: "the text summary, for a pull request", Examples: fewExamples, HasRemarks: true, Open: atEnd(writeMarkdown)},
	{Name: "html", Endings: []string{".html", ".htm"}, Writes: "one offline page, with filters", Examples: htmlExamples, HasRemarks: true, Open: atEnd(writeHTML)},
	{Name: "json", Endings: []string{".json"}, Writes: "the summary", Examples: fewExamples, HasRemarks: true, Open: atEnd(writeJSON)},
	{Name: "jsonl", Endings: []string{".jsonl", ".ndjson"}, Writes: "a record an input", Open: openJSONLines},
	{Name: "csv", Endings: []string{".csv"}, Writes: "a row an input", Open: openCSV},
}

// FormatNames lists the values of --format.
func FormatNames() (names []Format) {
	for _, definition := range Formats {
		names = append(names, definition.Name)
	}
	return names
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

// A summaryOutput writes nothing until the end.
type summaryOutput struct {
	run   Run
	write func(Run, *tally.Summary) error
}

func atEnd(write func(Run, *tally.Summary) error) func(Run) Output {
	return func(run Run) Output { return summaryOutput{run, write} }
}

func (summaryOutput) Begin() error                 { return nil }
func (o summaryOutput) End(s *tally.Summary) error { return o.write(o.run, s) }

// A plainStream has nothing before its first result, or after its last.
type plainStream struct{ Run }

func (plainStream) Begin() error             { return nil }
func (plainStream) End(*tally.Summary) error { return nil }
