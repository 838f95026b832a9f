package read_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

const attributesPage = `<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="600; url=/\other.example/">
<style>h1 { background: url("img/a b.png") }</style>
<img src="a.png" srcset="img\a.png 1x, https://cdn.example/w_300,h_200/b|c.png 2x,">
<video poster="p q.png"></video>
<button formaction="\send">Send</button>
<svg><use xlink:href="icons.svg#a b"/></svg>
<a class="next"
   title="Next"
   href="next page.html">Next</a>
`

const treePage = `<!doctype html>
<template><base href="https://template.example/"></template>
<svg><style></svg><a href="after-svg-style">a</a>
<svg><title><a href="in-svg-title">b</a></title></svg>
<script src="a.js"/>document.title = '<a href="in-script">'</script>
`

const unusedBase = "(unused <base> tag)"

func TestPlacesThatHoldAURL(t *testing.T) {
	for page, want := range map[string][]string{
		attributesPage: {`3:46 /\other.example/`, "4:30 img/a b.png", "5:11 a.png", `5:26 img\a.png`,
			"5:40 https://cdn.example/w_300,h_200/b|c.png",
			"6:16 p q.png", `7:21 \send`, "8:23 icons.svg#a b", "11:10 next page.html"},
		treePage: {"2:23 " + unusedBase, "3:28 after-svg-style", "4:22 in-svg-title", "5:14 a.js"},

		"<q cite=a><p cite=x data=x ping=x background=x><object data=b>": {"1:9 a", "1:61 b"},
		"<a ping=' a\n b' href href=x>":                                  {"1:11 a", "2:2 b", "2:9 "},
		"é😀<a href=' a\nb'>":                                             {"1:12  a\nb"},
		"<p itemtype='a b' itemid=c>": {
			"1:14 a (identifier)", "1:16 b (identifier)", "1:26 c (identifier)",
		},
		"<svg><g fill='url(a)'/></svg><p fill='url(x)'>": {"1:19 a"},

		"<img srcset='a,b 1x,c (d, e) 2x,, f,, g (h'>": {"1:14 a,b", "1:21 c", "1:35 f", "1:39 g"},
		"<link imagesrcset='&amp;\n1x,&#32;b'>":        {"1:20 &", "2:9 b"},

		`<meta content="0;URL = 'a'b" http-equiv=Refresh>`: {"1:25 a"},
		`<meta http-equiv=refresh content=".5 , urn:a">`:   {"1:40 urn:a"},
		`<meta http-equiv=refresh content="1 url a">`:      {"1:37 url a"},
		`<meta http-equiv=refresh content="5">`:            nil,
		`<meta http-equiv=refresh content="5x;url=x">`:     nil,
		`<meta http-equiv=refresh content="url=x">`:        nil,
		`<meta name=refresh content="0;url=x">`:            nil,

		`<p style="a:url(&quot;a&quot;);b:url(b)">`: {"1:23 a", "1:38 b"},
		"<style>\na{b:url(a&amp;)}": {
			"2:9 a&amp;", "1:1 (<style> is never closed, so the rest of the page holds no links)",
		},
		"<svg><style>a{b:url(a&amp;)<!--url(x)--><![CDATA[;c:url(b&amp;)}]]>": {"1:21 a&", "1:57 b&amp;"},

		`<iframe srcdoc="&lt;p>&lt;a href=&quot;a&amp;amp;&quot;>" src=b></iframe>`: {"1:40 a&", "1:63 b"},
		"<noscript><iframe src=a /></noscript><a href=b>":                           {"1:23 a", "1:46 b"},
		"<noscript><noscript>\n<a href=a>":                                          {"2:9 a"},

		"<a href=a><!-- <a href=x>": {
			"1:9 a", "1:11 (a comment is never closed, so the rest of the page holds no links)",
		},
		"<a href=a><a href='x>": {"1:9 a", "1:11 (the file is truncated)"},
	} {
		checkHoweverSaved(t, read.HTML, page, want...)
	}
}

func TestHighlightedTextHidesNoLink(t *testing.T) {
	for page, want := range map[string]string{
		`<span class="a">b</span></p><a href=x>`:                "1:37 x",
		`<span class="a" itemid=x>b</span>`:                     "1:24 x (identifier)",
		`<span class="a">b<a href=x></span>`:                    "1:26 x",
		`<span class="a"><a href=x>`:                            "1:25 x",
		`<svg></svg><span class="a">b</span><A HREF=x>`:         "1:44 x",
		`</p title="<a href=y>"><style>a { b: URL(x) }</style>`: "1:42 x",
	} {
		checkHoweverSaved(t, read.HTML, page, want)
	}
}

func TestATemplatesTagEndsNoValue(t *testing.T) {
	const aside = " (template)"
	for text, want := range map[string][]string{
		`<a href="{% static "a.css" %}"><a href=b>`:               {`1:10 {% static "a.css" %}` + aside, "1:40 b"},
		`<a href={{ a | b }}/c>`:                                  {"1:9 {{ a | b }}/c" + aside},
		`<a href="<?php echo "a" ?>/b">`:                          {`1:10 <?php echo "a" ?>/b` + aside},
		`<a {% if a > 1 %}href="b"{% else %}href="c"{% endif %}>`: {"1:24 b", "1:42 c"},
		`<img srcset="{{ f(a, b) }} 2x, c">`:                      {"1:14 {{ f(a, b) }}" + aside, "1:32 c"},
		`<style>a{b:url({{ f("c") }})}</style>`:                   {`1:16 {{ f("c") }}` + aside},
		`<a title="{{" href="a" alt="}}">`:                        {"1:21 a"},
	} {
		checkHoweverSaved(t, read.HTML, text, want...)
	}
}

func TestALongBaseIsRefused(t *testing.T) {
	page := `<base href="/` + strings.Repeat("a", 5000) + `"><a href=b>`
	checkHoweverSaved(t, read.HTML, page, "1:13 (the base is over the cap of 4 KiB)")
}

func TestBaseIsAnInputAndGovernsLinks(t *testing.T) {
	for page, want := range map[string][]string{
		"<!doctype html>\n" + `<base href="https://example.test\@other.example/">` + "\n" +
			`<a href="login">Log in</a>`: {
			"2:13 (the frames read <base> differently; its portable spelling is used, here and on any other such page)",
			`2:13 https://example.test\@other.example/`, "3:10 login <- https://example.test/@other.example/",
		},
		"<a href=a><base><base href=b/><base href=c/>": {
			"1:9 a <- https://h/b/", "1:28 b/", "1:42 " + unusedBase,
		},
		"<noscript><base href=b/></noscript><svg><base href=c/ />" +
			"<a href=a>": {"1:22 " + unusedBase, "1:52 c/", "1:65 a"},
		"<iframe srcdoc='<base href=c/><a href=a>'></iframe>" +
			"<base href=b/>": {"1:28 c/ <- https://h/b/", "1:39 a <- https://h/b/c/", "1:63 b/"},
		"<base href=data:,><a href=a>": {
			"1:12 (<base> is ignored, here and wherever it gives no usable URL)", "1:12 data:, (inline-content)",
			"1:27 a",
		},
	} {
		got := linksWithColumns(&read.Reader{Base: compare.NewBase("https://h/")},
			read.File{Format: read.HTML}, page)
		if !slices.Equal(got, want) {
			t.Errorf("%s\n got %q\nwant %q", page, got, want)
		}
	}
}

// requests writes what a browser asks for, or else what the reader has to say.
func requests(r *read.Reader, file read.File) string {
	var lines []string
	r.Base = compare.NewBase("https://h/")
	r.Read(file, func(batch read.Batch) {
		batch.Each(func(e *read.Entry) {
			line := fmt.Sprintf("(%.26s)", e.Why)
			if e.IsInput() {
				line = strings.TrimPrefix(e.Compare().WHATWG.String(), "https://h")
			}
			lines = append(lines, line)
		})
	})
	return strings.Join(lines, " ")
}

func TestDeclaredEncodings(t *testing.T) {
	const (
		link     = "<a href=\xef?\xef>"
		cyrillic = "/%D0%BF?%EF"
		western  = "/%C3%AF?%EF"
		refused  = "(browsers refuse to decode )"
	)
	for _, tc := range []struct {
		name       string
		given      whatwg.Encoding
		text, want string
	}{
		{"a.html", "",
			"<meta charset=\"windows-1251\">\n<a href=\"/\xef\xee\xe8\xf1\xea?q=\xef\xee\xe8\xf1\xea\">a</a>\n" +
				"<a href=\"/s?q=&#21531;\">b</a>",
			"/%D0%BF%D0%BE%D0%B8%D1%81%D0%BA?q=%EF%EE%E8%F1%EA /s?q=%26%2321531%3B"},
		{"a.html", "", "<meta charset=\"Shift_JIS\">\n<a href=\"/\x95\\/x?q=\x95\\\">a</a>", `/%E8%A1%A8/x?q=%95\`},
		{"a.html", "", "<meta charset=cp1251><a href=?&#1087;>", "/?%EF"},
		{"a.html", "", `<META CONTENT="text/html; Charset = ' CP1251'" HTTP-EQUIV=Content-Type>` + link, cyrillic},
		{"a.html", "", link + strings.Repeat(" ", 60_000) + "<meta charset=cp1251><meta charset=latin1>", cyrillic},
		{
			"a.html", "",
			"<!-- <meta charset=cp1251> --><meta content='charset=cp1251'><meta charset=x-user-defined>" + link,
			western,
		},
		{"a.html", "", "<meta charset=none><meta charset=cp1251>" + link, `(the unknown encoding "none) ` + cyrillic},
		{"a.html", "", "<?xml version='1.0' encoding='cp1251'?>" + link, cyrillic},
		{"a.html", "", "<?xml version='1.0' encoding='cp1251'?><meta charset='latin1'/>" + link, western},
		{"a.xhtml", "", "<?xml version='1.0' encoding='cp1251'?><meta charset='latin1'/>" + link, cyrillic},
		{"a.xhtml", "", "<?xml version='1.0' encoding='none'?>" + link, `(the declared encoding "non)`},
		{"a.xhtml", "", strings.Join(strings.Split("<?xml?><a href='a'/>", ""), "\x00") + "\x00", "/a"},
		{"a.html", "", "<meta charset=utf-16><a href=?é>", "/?%C3%A9"},
		{"a.html", "", "\ufeff<meta charset=cp1251><a href=?é>", "/?%C3%A9"},
		{"a.html", "", "<meta charset=iso-2022-jp><a href=\"\x1b$B$\"\x1b(B\">", "/%E3%81%82"},
		{"a.html", "windows-1252", "<meta charset=cp1251>" + link, western},
		{"a.html", "utf-8", "<meta charset=iso-2022-kr><a href=a>", "/a"},
		{"a.html", "", "<meta charset=iso-2022-kr><a href=a>", refused},
		{"a.html", "replacement", "<a href=a>", refused},
		{"a.html", "", "<meta charset=shift_jis>\xff<a href='\x95'><a href=a>", "(bytes that are not shift_j) /a"},
		{"a.css", "", "@charset \"cp1251\"; @import '\xef?\xef';", cyrillic},
		{"a.css", "", " @charset \"cp1251\"; @import '?é';", "/?%C3%A9"},
		{"a.css", "windows-1252", "@charset \"cp1251\"; @import '\xef?\xef';", western},
		{"a.css", "", "@charset \"hz-gb-2312\"; @import 'a';", refused},
	} {
		if got := requests(&read.Reader{Encoding: tc.given}, savedAs(t, tc.name, tc.text)); got != tc.want {
			t.Errorf("%s %.100q\n got %s\nwant %s", tc.name, tc.text, got, tc.want)
		}
	}
}

func savedAs(t *testing.T, name, text string) read.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	var selection read.Selection
	if err := selection.Find([]string{path}); err != nil {
		t.Fatal(err)
	}
	return selection.Files[0]
}

func TestXHTMLIsReadAsXML(t *testing.T) {
	const page = `<title/><script src="a"/><style>p &gt; q { r: url(b&amp;c) }</style><![CDATA[ > <a href="x"> ]]>` +
		"<a href='d&#10;\r\ne'/>"
	if got := requests(&read.Reader{}, savedAs(t, "a.xhtml", page)); got != "/a /b&c /d%20e" {
		t.Error(got)
	}
}

func TestSrcdocNestedTooDeepIsAProblem(t *testing.T) {
	page := "<a href=a>"
	for range 9 {
		page = `<iframe srcdoc="` + html.EscapeString(page) + `"></iframe>`
	}
	if got := requests(&read.Reader{}, savedAs(t, "a.html", page)); got != "(srcdoc is nested more than)" {
		t.Error(got)
	}
}

// repeatedHTML has pages as a start, a part to repeat, and an end. Each would take a
// reader quadratic time if it searched back, or scanned ahead again.
var repeatedHTML = [][3]string{
	{"", "<div></x>", ""}, {"<svg>", "<g></x>", ""}, {"<p><button>", "<b><div>", ""}, {"", "<noscript>", ""},
	{"", "<table><td>", ""},
	{"<a ", "b style ", ">"}, {"<!--", "->", "-->"}, {"<script>", "<!--<script>-->", "</script>"}, {"", "<", " "},
	{"<img srcset='", "&#97; (), ", "'>"}, {"<a href='", "&a", "'>"}, {"<svg><style>", "url(a)<!---->", "</svg>"},
	{"<style>", "url('a' ", "</style>"}, {"<style>", `image-set('\61'`, "</style>"}, {"", "<base href=a>", ""},
	{"", "<meta charset=x>", ""}, {"", "<iframe srcdoc='<a href=a>'></iframe>", ""},
}

func repeatTo(size int, parts [3]string) string {
	return parts[0] + strings.Repeat(parts[1], size/len(parts[1])) + parts[2] + "<a href=last>"
}

func TestALinkAfterRepeatedHTMLIsFound(t *testing.T) {
	for _, parts := range repeatedHTML {
		got := linksWithColumns(&read.Reader{}, read.File{Format: read.HTML}, repeatTo(1<<16, parts))
		if len(got) == 0 || !strings.Contains(got[len(got)-1], " last") {
			t.Errorf("%q: the last link is lost", parts)
		}
	}
}

func benchmarkPage(b *testing.B, page string) {
	b.Helper()
	b.SetBytes(int64(len(page)))
	for b.Loop() {
		r := &read.Reader{Stdin: strings.NewReader(page)}
		r.Read(read.File{Path: "-", Format: read.HTML}, func(batch read.Batch) { batch.Each(func(*read.Entry) {}) })
	}
}

// The bytes a second must not fall as a page grows.
func BenchmarkRepeatedHTML(b *testing.B) {
	for _, parts := range repeatedHTML {
		for _, size := range []int{1 << 19, 1 << 22} {
			b.Run(fmt.Sprintf("%s/%d", parts[1], size), func(b *testing.B) { benchmarkPage(b, repeatTo(size, parts)) })
		}
	}
}

// The peer only cuts the page into tokens.
func BenchmarkPage(b *testing.B) {
	page := strings.Repeat(`<li class="item">`+
		`<p>Some words before <a class="reference" href="../a/b.html#c" title="A title">`+
		`<code class="literal"><span class="pre">a link</span></code></a>, and some after it.</p></li>`+"\n", 500)
	b.Run("urlrift", func(b *testing.B) { benchmarkPage(b, page) })
	b.Run("x-net-html", func(b *testing.B) {
		b.SetBytes(int64(len(page)))
		for b.Loop() {
			z := html.NewTokenizer(strings.NewReader(page))
			for z.Next() != html.ErrorToken {
				z.Raw()
			}
		}
	})
}
