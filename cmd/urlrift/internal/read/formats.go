package read

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Format is a value of --from.
type Format string

// The formats.
const (
	Lines    Format = "lines"
	CSV      Format = "csv"
	JSON     Format = "json"
	YAML     Format = "yaml"
	HAR      Format = "har"
	Log      Format = "log"
	HTML     Format = "html"
	Markdown Format = "markdown"
	CSS      Format = "css"
	Sitemap  Format = "sitemap"
	Feed     Format = "feed"
)

// A Definition is all that help, dispatch and the docs know of a format.
type Definition struct {
	Name    Format
	Endings []string
	Reads   string // a phrase for the docs
	// IsDocument says that files of this format are read when their folder is named without --from.
	IsDocument bool
	HasColumns bool // whether --column applies

	read func(*source) error
}

var jsonEndings = []string{".json", ".jsonl", ".ndjson", ".jsonld", ".webmanifest"}

// Formats is the one table of input formats, in the order of the help.
var Formats = []Definition{
	{Name: Lines, Reads: "a URL a line", read: readLines},
	{Name: CSV, Endings: []string{".csv", ".tsv"}, Reads: "one column, or several", HasColumns: true, read: readCSV},
	{
		Name: JSON, Endings: jsonEndings, Reads: "strings, keys of objects, or a document's URLs", HasColumns: true,
		read: readJSON,
	},
	{Name: YAML, Endings: []string{".yaml", ".yml"}, Reads: "a document's URLs", HasColumns: true, read: readYAML},
	{Name: HAR, Endings: []string{".har"}, Reads: "each request's URL", read: readHAR},
	{Name: Log, Endings: []string{".log"}, Reads: "each request target", HasColumns: true, read: readLog},
	{
		Name: HTML, Endings: []string{".html", ".htm", ".xhtml"}, Reads: "every place that holds a URL",
		IsDocument: true, read: readHTML,
	},
	{
		Name: Markdown, Endings: []string{".md", ".markdown", ".mdx"},
		Reads: "links, images, definitions, bare URLs and raw HTML", IsDocument: true, read: readMarkdown,
	},
	{Name: CSS, Endings: []string{".css"}, Reads: "`url()` and `@import`", IsDocument: true, read: readCSS},
	{
		Name: Sitemap, Endings: []string{".xml"}, Reads: "each `loc`, and the URLs of extensions", IsDocument: true,
		read: readXML,
	},
	{
		Name: Feed, Endings: []string{".rss", ".atom", ".xml"},
		Reads: "links, ids, enclosures, extensions and the HTML of RSS and Atom", IsDocument: true, read: readXML,
	},
}

// FormatNames lists the values of --from.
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

// rotation is the number or date that is added to an old file's name: access.log.1,
// access.log-20260101, access.log.2026.01.01, and Tomcat's access_log.2026-01-01.txt.
var rotation = regexp.MustCompile(`[._-](\d[\d._:-]*|\d{4}[\d._:tz-]*|\d{4}-\d\d-\d\d[\d.]*\.txt)$`)

// cloudFrontName matches the name of a CloudFront log: the distribution's id, the hour, and an id of the
// file.
var cloudFrontName = regexp.MustCompile(`e[0-9a-z]{3,}\.\d{4}-\d\d-\d\d-\d\d\.[0-9a-z]+$`)

func unrotatedName(path string) string { return rotation.ReplaceAllString(plainName(path), "") }

func extension(path string) string { return filepath.Ext(plainName(path)) }

func plainName(path string) string { return strings.TrimSuffix(strings.ToLower(path), ".gz") }

func formatOf(path string) Format {
	name := plainName(path)
	path = unrotatedName(path)
	if base := filepath.Base(name); base == "llms.txt" || base == "llms-full.txt" {
		return Markdown
	}
	for _, definition := range Formats {
		if slices.Contains(definition.Endings, extension(path)) {
			return definition.Name
		}
	}
	if strings.HasSuffix(plainName(path), "_log") || cloudFrontName.MatchString(name) {
		return Log
	}
	return Lines
}
