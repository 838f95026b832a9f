// Package markdown finds the links of CommonMark, with GitHub's extensions.
package markdown

import (
	"cmp"

	"github.com/yuin/goldmark/parser"

	stdhtml "html"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/html"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/template"
	"github.com/urlrift/urlrift/compare"
)

const (
	// yamlFrontMatter has to start with a key, since "---" is also a thematic break.
	yamlFrontMatter = `---[ \t]*[\r\n](?:\s|#[^\r\n]*[\r\n])*["']?[\pL\pN_][\pL\pN_ .:/-]*["']?:(?:[ \t](?s:.*?)|` +
		`[\r\n](?s:.*?))??[\r\n](?:---|\.\.\.)`
	tomlFrontMatter = `\+\+\+[ \t]*[\r\n](?s:.*?)[\r\n]\+\+\+`
)

var frontMatter = regexp.MustCompile(`^(?:` + yamlFrontMatter + `|` + tomlFrontMatter + `)[ \t]*(?:[\r\n]|$)`)

// withoutLoneCR rewrites the one line ending of CommonMark that goldmark does not know.
var withoutLoneCR = strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace

// A Link is a link in a Markdown file. Its Text is what CommonMark's renderers write into the page.
type Link struct {
	html.Link
	// ByPython and ByKramdown are what Python-Markdown and kramdown write, which escape nothing. They are
	// empty if those two write the same as CommonMark, or no link.
	ByPython, ByKramdown string
	// IsNotCommonMark says that only Python-Markdown and kramdown make a link of it. Text is then empty.
	IsNotCommonMark bool
	IsWikiLink      bool // it names a page, and has no URL
}

// Links returns a file's links in the order in which they are written.
func Links(file string, isMDX bool) ([]Link, error) {
	start := len(frontMatter.FindString(file))
	markdown := withoutLoneCR(file[start:])
	if hasTooMuchMarkup(markdown) {
		return nil, errTooMuchMarkup
	}
	t := tree{isMDX: isMDX}
	dialect := commonMark
	if isMDX {
		var inTags []html.Link
		markdown, inTags = withoutJSX(markdown)
		for _, l := range inTags {
			t.addAsWritten(l)
		}
		dialect = mdx
	}
	t.written, t.hidden = markdown, template.Hide(markdown)
	t.source = withoutBrokenBytes(withPlainTags(markdown))
	context := parser.NewContext()
	t.collect(dialect.Parse(text.NewReader(t.source), parser.WithContext(context)))
	if isPastNestingLimit(context) || len(t.links) > maxMarkup {
		return nil, errTooMuchMarkup
	}
	// The parser moves all footnotes to the end, so the links must be sorted.
	slices.SortStableFunc(t.links, func(a, b Link) int { return cmp.Compare(a.Offset, b.Offset) })
	for i := range t.links {
		t.links[i].Offset += start
	}
	return t.links, nil
}

// A tree gathers the links of a parsed file.
type tree struct {
	written string
	hidden  string // the text for the HTML parser, in which a template's tags are hidden
	source  []byte // what the parser was given, with the same offsets
	isMDX   bool
	links   []Link
}

func (t *tree) collect(node ast.Node) {
	switch node := node.(type) {
	case *ast.LinkReferenceDefinition:
		t.addDestination(node, node.Destination)
	case *wikiLink:
		t.links = append(t.links, Link{Link: html.Link{Offset: node.offset}, IsWikiLink: true})
	case *spacedLink:
		l := Link{Link: html.Link{Offset: node.destination.Start}, IsNotCommonMark: true}
		t.addInline(l, strings.TrimSpace(t.written[node.destination.Start:node.destination.Stop]))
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

func (t *tree) addAsWritten(l html.Link) {
	if len(t.links) <= maxMarkup {
		t.links = append(t.links, Link{Link: l})
	}
}

func (t *tree) addDestination(node ast.Node, destination []byte) {
	written, offset := t.find(destination, node)
	l := Link{Link: html.Link{Text: asRendered(written, true), Offset: offset}}
	if node.Kind() != ast.KindLinkReferenceDefinition || t.isMDX {
		t.addInline(l, written)
		return
	}
	l.ByKramdown = stdhtml.UnescapeString(written)
	l.ByPython = l.ByKramdown
	t.links = append(t.links, l)
}

func (t *tree) addInline(l Link, written string) {
	isAlikeInAll := written == l.Text && !strings.ContainsAny(written, `\&`)
	if !isAlikeInAll && !t.isInMath(l.Offset) {
		l.ByKramdown = stdhtml.UnescapeString(written)
		l.ByPython = stdhtml.UnescapeString(pythonEscape.ReplaceAllString(written, "$1"))
	}
	t.links = append(t.links, l)
}

var (
	opensMath  = regexp.MustCompile(`\$[^\s\d$][^$\n]*$`)
	closesMath = regexp.MustCompile(`^[^$\n]*[^\s$]\$`)
)

// isInMath tells the backslash of $f[x](\alpha)$ from one in a link.
func (t *tree) isInMath(offset int) bool {
	const reach = 200
	before, after := t.written[max(offset-reach, 0):offset], t.written[offset:min(offset+reach, len(t.written))]
	return strings.Contains(after, "$") && closesMath.MatchString(after) && opensMath.MatchString(before)
}

// pythonEscape matches a backslash escape that Python-Markdown undoes in an inline link. kramdown undoes
// none.
var pythonEscape = regexp.MustCompile("\\\\([\\\\`*_{}[\\]()>#+.!|-])")

func (t *tree) addAutolink(node *ast.AutoLink) {
	written, offset := t.find(node.Label(t.source), node)
	if node.Protocol != nil {
		written = string(node.Protocol) + "://" + written
	}
	l := Link{Link: html.Link{Text: asRendered(written, false), Offset: offset}}
	if node.AutoLinkType == ast.AutoLinkEmail {
		l.Text = "mailto:" + l.Text
	}
	// Python-Markdown and kramdown make a link of a URL only if it stands in angle brackets.
	if l.Offset > 0 && t.source[l.Offset-1] == '<' && node.AutoLinkType == ast.AutoLinkURL {
		l.ByPython, l.ByKramdown = written, written
	}
	t.links = append(t.links, l)
}

// asRendered returns the URL as the renderer writes it into the page. A template is left as it is written. So
// is a URL with U+FFFD, so that a decoding error stays visible.
func asRendered(url string, resolveEscapes bool) string {
	if strings.Contains(url, "\ufffd") || compare.HasPlaceholder(url) {
		return url
	}
	return string(util.URLEscape([]byte(url), resolveEscapes))
}

// find returns a URL as it is written, and its offset. goldmark keeps no position for a URL, but returns it
// as a slice of the source, so the offset follows from the slice's capacity. For an empty URL it returns the
// node's position.
func (t *tree) find(url []byte, node ast.Node) (written string, offset int) {
	offset = cap(t.source) - cap(url)
	isSliceOfSource := offset >= 0 && offset < len(t.source) && &t.source[offset] == &url[:1][0]
	if isSliceOfSource {
		return t.written[offset : offset+len(url)], offset
	}
	return string(url), node.Pos()
}

// addHTML reads raw HTML, between whose lines there may be the marks of a block quote.
func (t *tree) addHTML(lines []text.Segment) {
	var raw strings.Builder
	starts := make([]int, len(lines)) // of each line in raw
	for i, line := range lines {
		starts[i] = raw.Len()
		raw.WriteString(t.hidden[line.Start:line.Stop])
	}
	html.FragmentLinks(raw.String(), func(found html.Link) {
		i := sort.SearchInts(starts, found.Offset+1) - 1
		found.Offset += lines[i].Start - starts[i]
		t.addAsWritten(found)
	})
}
