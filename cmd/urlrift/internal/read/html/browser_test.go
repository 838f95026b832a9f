package html_test

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
	"github.com/urlrift/urlrift/compare"
)

func eachInput(format read.Format, text string, base *compare.Base, yield func(*read.Entry)) {
	r := &read.Reader{Stdin: strings.NewReader(text), Base: base}
	r.Read(read.File{Path: "-", Format: format}, func(batch read.Batch) {
		batch.Each(func(e *read.Entry) {
			if e.IsInput() {
				yield(e)
			}
		})
	})
}

// linksInDOM maps pages to their links. DOMParser loads nothing, and runs no script.
const linksInDOM = `%s.map((page) => {
	const links = (root) => [...root.querySelectorAll("*")].flatMap((e) => [
		...["href", "src", "xlink:href"].map((name) => e.getAttribute(name)).filter((value) => value !== null),
		...(e instanceof HTMLTemplateElement ? links(e.content) : []),
	]);
	return links(new DOMParser().parseFromString(page, "text/html"));
})`

var awkwardPages = []string{
	`<svg><style></svg><a href=a></a><svg><title><a href=b></a></title></svg><script src="c"/>'<a href="x">'</script>`,
	`<svg><script href=a /><use xlink:href=b /><![CDATA[ > <a href=x> ]]></svg><![CDATA[ > <a href=c> ]]>`,
	`<svg><foreignObject><style><a href=x></style></foreignObject><style><a href=a></style>`,
	`<math><mi><textarea><a href=x></textarea><mglyph><textarea><a href=a></textarea>`,
	`<math><annotation-xml encoding=TEXT/html><xmp><a href=x></xmp></annotation-xml><annotation-xml><xmp><a href=a>`,
	`<div><svg></div><title><a href=x></title><svg></div><title><a href=a></title>`,
	`<template><tr><td><a href=a></template><noscript><img src=b></noscript><select><img src=c></select>`,
	`<script><!-- <script></script><a href=x> --></script><a href=a><script><!-- < <script></script><a href=y>` +
		`</script><img src=b>`,
	`<!--><a href=a><!---><a href=b><!--!><a href=x>--!><a href=c><?x <a href=y><a href=d></ <a href=z>`,
	"<A HREF = 'a\r\nb\x00' href=x><img/src=c/><img =src=x src><a b='>'href=d></a href=y><a<a href=e>",
	`<a href="?a&copy=1&copy&copyx&notit;&not;&semi;&fjlig;&amp;amp;&#38&#x26z&#128;&#0;&#;&#xD800;&NotEqualTilde;&">`,
	`<iframe src=a><a href=x></iframe><noembed><a href=y></noembed><plaintext></plaintext><a href=z>`,
}

// In these, an <svg> is left open among misnested tags.
var misnestedPages = []string{
	`<table><td><svg></tr><style><a href=x></style></table><td><svg></td><style><a href=a>`,
	`<b><p><svg></b><style><a href=x></style><svg><font color=red><style><a href=y></style>`,
	`<p><b></p><svg></b><style><a href=x></style><select><select><svg></select><style><a href=a>`,
}

// tagSoup makes a page of tags in any order. In it, no attribute is on an element
// that a tree may drop.
func tagSoup(random *rand.Rand) string {
	names := strings.Fields(`svg svg svg math g desc mi mglyph annotation-xml title style style script textarea
		iframe template div p span li ul dd h1 h2 button table tr td caption select option object br input a b font`)
	others := []string{"<!--", "-->", "x", "<", `"`, "<annotation-xml encoding=text/html>"}
	page := "<!doctype html><body>"
	for i := range 30 {
		name := names[random.IntN(len(names))]
		page += []string{
			"<" + name + ">", "<" + name + ">", "<" + name + ">", "</" + name + ">", "</" + name + ">",
			"</" + name + ">", "<" + name + "/>",
			fmt.Sprintf("<link href=%d />", i), fmt.Sprintf("<style><link href=%d /></style>", i),
			others[random.IntN(len(others))],
		}[random.IntN(10)]
	}
	return page
}

func TestPagesHaveTheLinksOfChromiumsDOM(t *testing.T) {
	pages := slices.Concat(awkwardPages, misnestedPages)
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		pages = append(pages, tagSoup(random))
	}
	encoded, err := json.Marshal(pages)
	if err != nil {
		t.Fatal(err)
	}
	inDOM, err := chromedp.Run(testkit.NewBrowser(t).Tab,
		chromedp.Evaluate[[][]string](fmt.Sprintf(linksInDOM, encoded)))
	if err != nil {
		t.Fatal(err)
	}
	for i, page := range pages {
		var got []string
		eachInput(read.HTML, page, nil, func(e *read.Entry) { got = append(got, e.Input) })
		want := sortedSet(inDOM[i])
		if mayHaveMore := i >= len(awkwardPages); mayHaveMore {
			got = slices.DeleteFunc(got, func(link string) bool { return !slices.Contains(want, link) })
		}
		if !slices.Equal(sortedSet(got), want) {
			t.Errorf("%q\n got %q\nwant %q", page, got, want)
		}
	}
}

func sortedSet(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }

// Each URL of these files is one that a browser loads. "\xef" is "п" in windows-1251.
var loadedFiles = map[string]string{
	"/page.html": "<!doctype html><meta charset=windows-1251><base href=/base/><link rel=stylesheet href=sheet.css>" +
		"<link rel=preload as=image imagesrcset='preload,1 1x'><style>@import 'import'; html { background: " +
		"url(st\\79 le?\xef) }</style>" +
		"<body background=body><img src='\xef?\xef&#21531;'><img srcset=', set,1,, '><video poster='a b'></video>" +
		"<p style='background: image-set(&quot;attribute?\xef&quot; 1x)'>x</p><p style='/* url(x) */ mask: " +
		"url(mask?\xef)' id=p>x</p>" +
		"<svg><image xlink:href='image?\xef' /><rect width=9 height=9 fill='url(fill?\xef#a)' /></svg>" +
		"<iframe srcdoc='<img src=inherited?\xef>'></iframe>" +
		"<iframe srcdoc='<base href=own/><body background=&quot;a&amp;amp;b&quot;>'></iframe>",
	"/base/sheet.css": "@charset \"windows-1251\"; #p { background: url( '\xef?\xef' ) }",
}

func TestPagesHaveTheLinksThatChromiumRequests(t *testing.T) {
	var mu sync.Mutex
	var requested []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html") // with no charset
		if strings.HasSuffix(r.URL.Path, ".css") {
			w.Header().Set("Content-Type", "text/css")
		}
		_, _ = io.WriteString(w, loadedFiles[r.URL.Path])
		mu.Lock()
		defer mu.Unlock()
		requested = append(requested, r.RequestURI)
	}))
	defer server.Close()

	var found []string
	for path, format := range map[string]read.Format{"/page.html": read.HTML, "/base/sheet.css": read.CSS} {
		eachInput(format, loadedFiles[path], compare.NewBase(server.URL+path), func(e *read.Entry) {
			url, _, _ := strings.Cut(e.Compare().WHATWG.String(), "#")
			found = append(found, strings.TrimPrefix(url, server.URL))
		})
	}
	notLinks := []string{"/page.html", "/favicon.ico", "/base/", "/base/own/"}
	linksAmong := func(targets []string) []string {
		return slices.DeleteFunc(sortedSet(targets), func(target string) bool {
			return slices.Contains(notLinks, target)
		})
	}

	testkit.NewBrowser(t).Do(chromedp.Navigate(server.URL + "/page.html"))
	var want []string
	for deadline := time.Now().Add(10 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		mu.Lock()
		want = linksAmong(requested)
		mu.Unlock()
		if slices.Equal(linksAmong(found), want) {
			return
		}
	}
	t.Errorf("\n got %q\nwant %q", linksAmong(found), want)
}
