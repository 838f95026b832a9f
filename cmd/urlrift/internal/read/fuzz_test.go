package read_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
)

func FuzzLines(f *testing.F)    { fuzz(f, "", read.Lines) }
func FuzzCSV(f *testing.F)      { fuzz(f, "", read.CSV) }
func FuzzJSON(f *testing.F)     { fuzz(f, "", read.JSON) }
func FuzzYAML(f *testing.F)     { fuzz(f, "", read.YAML) }
func FuzzHAR(f *testing.F)      { fuzz(f, "", read.HAR) }
func FuzzLog(f *testing.F)      { fuzz(f, "", read.Log) }
func FuzzHTML(f *testing.F)     { fuzz(f, "a.xhtml", read.HTML) }
func FuzzMarkdown(f *testing.F) { fuzz(f, "a.mdx", read.Markdown) }
func FuzzCSS(f *testing.F)      { fuzz(f, "", read.CSS) }
func FuzzXML(f *testing.F)      { fuzz(f, "", read.Feed, read.Sitemap) }

const tags = `{{ a "b" }} {% if a %}c{% endif %} {# d #} <%= e %> ${f} $$g$$ <A to="/h" {...i}> {/* j */}`

// fuzz holds a reader to two things: it does not panic, and each link's place is inside the file.
// The flag that is fuzzed too chooses the reader's other dialect, or its columns.
func fuzz(f *testing.F, dialect string, formats ...read.Format) {
	f.Helper()
	for _, l := range layouts {
		if slices.Contains(formats, l.format) {
			for _, others := range [][]string{l.noise, l.damage, {tags}} {
				text := l.start + strings.Join(slices.Concat(l.links, others), "") + l.end
				f.Add(strings.ReplaceAll(text, "LINK", badLink), l.column != "" || len(others) == 1)
			}
		}
	}
	for _, sample := range samples {
		if slices.Contains(formats, sample.format) {
			f.Add(sample.text, false)
		}
	}
	f.Add("#Fields: cs-method cs-uri-stem cs-uri-query\nGET /a \"b\"\n", false)
	f.Add("a: &b {url: /c, base: 'x:/'}\nuris: [*b, A_URL=/d]\nrequest:\n  uri: |\n    /e\n", true)
	f.Fuzz(func(t *testing.T, text string, isOther bool) {
		r, file := &read.Reader{Stdin: strings.NewReader(text)}, read.File{Path: "-", Format: formats[0]}
		switch {
		case isOther && dialect != "":
			file.Path = t.TempDir() + "/" + dialect
			testkit.WriteFiles(t, map[string]string{file.Path: text})
		case isOther && file.Format == read.CSV:
			r.Columns, r.BaseColumn = []string{"2"}, "1"
		case isOther && file.Format == read.Log:
			r.Columns = []string{"request.uri"}
		case isOther:
			r.Columns, r.BaseColumn = []string{"request.uri", "*.url"}, "*.base"
		}
		r.Read(file, func(batch read.Batch) {
			batch.Each(func(e *read.Entry) {
				if e.IsInput() && e.Place.File == file.Name() && !isInside(e.Place, text) {
					t.Errorf("%q is at %d:%d", e.Input, e.Place.Line, e.Place.Column)
				}
			})
		})
	})
}

var lineEnd = regexp.MustCompile(`\r\n|\r|\n`)

// isInside allows for the formats in which a lone CR ends a line, and for those in which it does not.
func isInside(place read.Place, text string) bool {
	isEncoded := strings.Contains(text, "\x00") || !utf8.ValidString(text[:min(len(text), 2)])
	if isEncoded && place.Line > 0 && place.Column > 0 { // UTF-16 and gzip have other lines than their bytes show
		return true
	}
	return slices.ContainsFunc([][]string{lineEnd.Split(text, -1), strings.Split(text, "\n")},
		func(lines []string) bool {
			isOnLine := 0 < place.Line && place.Line <= len(lines)
			return isOnLine && 0 < place.Column && place.Column <= len(lines[place.Line-1])+1
		})
}
