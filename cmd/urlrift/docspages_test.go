package main

import (
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
)

// projectFiles returns the paths, from the top of the checkout, that match a glob.
func projectFiles(t *testing.T, glob string) []string {
	t.Helper()
	paths, err := doublestar.Glob(os.DirFS(root), glob)
	if err != nil || len(paths) == 0 {
		t.Fatalf("%s: %d files, %v", glob, len(paths), err)
	}
	return paths
}

func manualPages(t *testing.T) []string {
	t.Helper()
	return append(projectFiles(t, "docs/**/*.md"), "README.md")
}

// An outline is what a page links to, and what can be linked to in it.
type outline struct{ links, anchors []string }

// GitHub makes a heading's anchor by dropping these, and writing - for a space.
var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

func readOutline(t *testing.T, page string) outline {
	t.Helper()
	source := []byte(testkit.ReadFile(t, filepath.Join(root, page)))
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	var o outline
	err := ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			o.links = append(o.links, string(node.Destination))
		case *ast.Image:
			o.links = append(o.links, string(node.Destination))
		case *ast.Heading:
			title := strings.ToLower(string(node.Lines().Value(source)))
			plain := strings.ReplaceAll(notInAnchor.ReplaceAllString(title, ""), " ", "-")
			anchor := plain
			for n := 1; slices.Contains(o.anchors, anchor); n++ {
				anchor = fmt.Sprintf("%s-%d", plain, n)
			}
			o.anchors = append(o.anchors, anchor)
		}
		return ast.WalkContinue, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestDocsLinksResolve(t *testing.T) {
	for _, page := range manualPages(t) {
		for _, link := range readOutline(t, page).links {
			u, err := url.Parse(link)
			if err != nil || link == "" {
				t.Errorf("%s: %q: %v", page, link, err)
				continue
			}
			if u.IsAbs() {
				continue
			}
			target := page
			if u.Path != "" {
				target = path.Join(path.Dir(page), u.Path)
			}
			if _, err := os.Stat(filepath.Join(root, target)); err != nil {
				t.Errorf("%s links to %s: %v", page, link, err)
			} else if u.Fragment != "" && !slices.Contains(readOutline(t, target).anchors, u.Fragment) {
				t.Errorf("%s links to %s, but %s has no such heading", page, link, target)
			}
		}
	}
}

func TestDocsAreAllListedInTheREADME(t *testing.T) {
	links := readOutline(t, "README.md").links
	for _, page := range projectFiles(t, "docs/**/*.md") {
		if !slices.Contains(links, page) {
			t.Errorf("README.md has no link to %s", page)
		}
	}
}

var (
	goBlock     = regexp.MustCompile("(?s)```go\n(.*?)```\n")
	indentation = regexp.MustCompile(`(?m)^[ \t]+`)
)

// A snippet is whole lines of a Go file. The files in testdata are compiled by
// the commands of the pages that show them.
func TestDocsShowCompiledGo(t *testing.T) {
	var sources []string
	for _, file := range projectFiles(t, "{cmd,compare,rfc,testdata,whatwg}/**/*.go") {
		sources = append(sources, "\n"+indentation.ReplaceAllString(testkit.ReadFile(t, filepath.Join(root, file)), ""))
	}
	for _, page := range manualPages(t) {
		for _, block := range goBlock.FindAllStringSubmatch(testkit.ReadFile(t, filepath.Join(root, page)), -1) {
			snippet := "\n" + indentation.ReplaceAllString(block[1], "")
			if !slices.ContainsFunc(sources, func(source string) bool { return strings.Contains(source, snippet) }) {
				t.Errorf("%s shows Go that no file has:\n%s", page, block[1])
			}
		}
	}
}
