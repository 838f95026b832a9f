// Package markdown finds the links of CommonMark, with GitHub's extensions.
package markdown

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/html"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// YAML front matter has to start with a key, since "---" is also a thematic break.
var frontMatter = []*regexp.Regexp{
	regexp.MustCompile(`^---[ \t]*[\r\n](?:\s|#[^\r\n]*[\r\n])*["']?[\pL\pN_][\pL\pN_ .:/-]*["']?:(?:[ \t](?s:.*?)|[\r\n](?s:.*?))??[\r\n](?:---|\.\.\.)[ \t]*(?:[\r\n]|$)`),
	regexp.MustCompile(`^\+\+\+[ \t]*[\r\n](?s:.*?)[\r\n]\+\+\+[ \t]*(?:[\r\n]|$)`),
}

func frontMatterLength(markdown string) int {
	for _, pattern := range frontMatter {
		if match := pattern.FindString(markdown); match != "" {
			return len(match)
		}
	}
	return 0
}

// withoutLoneCR rewrites the one line ending of CommonMark that goldmark does not know.
func withoutLoneCR(markdown string) []byte {
	rewritten := []byte(markdown)
	for i, c := range rewritten {
		if c == '\r' && !strings.HasPrefix(markdown[i:], "\r\n") {
			rewritten[i] = '\n'
		}
	}
	return rewritten
}

// Links returns a file's links in the order in which they are written.
func Links(file string) []html.Link {
	start := frontMatterLength(file)
	t := tree{source: joinPlaceholders(withoutLoneCR(file[start:]))}
	t.collect(markdownParser.Parse(text.NewReader(t.source)))
	// The parser gathers footnotes in one place.
	slices.SortStableFunc(t.links, func(a, b html.Link) int { return cmp.Compare(a.Offset, b.Offset) })
	for i := range t.links {
		t.links[i].Offset += start
	}
	return t.links
}

// A tree gathers the links of a parsed file.
type tree struct {
	source []byte
	links  []html.Link
}

func (t *tree) collect(node ast.Node) {
	switch node := node.(type) {
	case *ast.LinkReferenceDefinition:
		t.addDestination(node, node.Destination)
	case *ast.Link:
		if node.Reference == nil {
			t.addDestination(node, node.Destination)
		}
	case *ast.Image:
		if node.Reference == nil {
			t.addDestination(node, node.Destination)
		}
		return // its description is rendered as plain text
	case *ast.AutoLink:
		t.addAutolink(node)
	case *ast.RawHTML:
		t.addHTML(node.Segments.Sliced(0, node.Segments.Len()))
	case *ast.HTMLBlock:
		lines := node.Lines().Sliced(0, node.Lines().Len())
		if node.HasClosure() {
			lines = append(lines, node.ClosureLine)
		}
		t.addHTML(lines)
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		t.collect(child)
	}
}

func (t *tree) addDestination(node ast.Node, destination []byte) {
	t.links = append(t.links, html.Link{Text: asRendered(destination, true), Offset: t.offsetOf(destination, node)})
}

func (t *tree) addAutolink(node *ast.AutoLink) {
	url := asRendered(node.URL(t.source), false)
	if node.AutoLinkType == ast.AutoLinkEmail {
		url = "mailto:" + url
	}
	t.links = append(t.links, html.Link{Text: url, Offset: t.offsetOf(node.Label(t.source), node)})
}

// asRendered is the URL as the renderer writes it into the page. One with a
// placeholder or with U+FFFD is left as written, since escaping would hide that.
func asRendered(url []byte, resolveEscapes bool) string {
	if placeholder.Match(url) || bytes.Contains(url, []byte("\ufffd")) {
		return string(url)
	}
	return string(util.URLEscape(url, resolveEscapes))
}

// offsetOf finds a URL in the source. goldmark keeps no position for it, but gives
// it as a slice of the source. The node's position stands in for an absent one.
func (t *tree) offsetOf(url []byte, node ast.Node) int {
	offset := cap(t.source) - cap(url)
	isSliceOfSource := offset >= 0 && offset < len(t.source) && &t.source[offset] == &url[:1][0]
	if isSliceOfSource {
		return offset
	}
	return node.Pos()
}

// addHTML reads raw HTML, between whose lines there may be the marks of a block quote.
func (t *tree) addHTML(lines []text.Segment) {
	var raw strings.Builder
	starts := make([]int, len(lines)) // of each line in raw
	for i, line := range lines {
		starts[i] = raw.Len()
		raw.Write(t.source[line.Start:line.Stop])
	}
	html.FragmentLinks(joinPlaceholdersInHTML(raw.String()), func(found html.Link) {
		i := sort.SearchInts(starts, found.Offset+1) - 1
		found.Offset += lines[i].Start - starts[i]
		t.links = append(t.links, found)
	})
}
