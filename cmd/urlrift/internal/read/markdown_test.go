package read_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/markdown"
)

const guide = `# Guide

See [dat://a.example/](dat://a.example/), the [sale](https://example.test/100%) and [notes](<my notes.md>).
A [reference][r], an ![image](img/a\_b.png?x=1&amp;y=2 "title") and <https://example.test/a|b>.
Bare: https://example.test/bare. In code: ` + "`[no](in code)`" + `. A template: [home]({{site.url}}/home).

    [no](indented\code)

<a href="raw\html.html">raw</a>

[r]: https://example.test:443/reference
`

func TestMarkdownGuide(t *testing.T) {
	checkHoweverSaved(t, read.Markdown, guide,
		"3:24 dat://a.example/", "3:54 https://example.test/100%25", "3:94 my%20notes.md",
		"4:31 img/a_b.png?x=1&y=2", "4:70 https://example.test/a%7Cb",
		"5:7 https://example.test/bare", "5:79 {{site.url}}/home (template)",
		`9:10 raw\html.html`, "11:6 https://example.test:443/reference")
}

func TestMarkdown(t *testing.T) {
	const aside = " (template)"
	for text, want := range map[string][]string{
		"é😀 [a](é) [b]() [c](<>)":                            {"1:8 %C3%A9", "1:15 ", "1:22 "},
		"[![a](b)](c) ![[d](e)](f)":                          {"1:7 b", "1:11 c", "1:24 f"},
		"> - [a](\n>   b 'c\n>   d')":                        {"2:5 b"},
		"[a] [a][]\n\n-\t[a]:\n\tb\n\n[unused]: c":           {"4:2 b", "6:11 c"},
		"> [a\n> b][c\n> d](e)\n\n[c d]: f":                  {"5:8 f"},
		"```\n[a](b)\n```\n<!-- <a href=c> -->":              nil,
		"`` [a](b) `[c](d)\n` [e](f) ```":                    {"1:8 b", "2:7 f"},
		"> <p\n> id=a><img\n> src=b>":                        {"3:7 b"},
		"> x <a\n> href='b&amp;c'>":                          {"2:9 b&c"},
		"<script\nsrc=a></script>":                           {"2:5 a"},
		"The <title> tag\n\n<a href=b>":                      {"3:9 b"},
		"a|b\n-|-\n`|[c](d\\|e)`\nwww.f.test|g":              {"3:7 d%7Ce", "4:1 http://www.f.test"},
		"[^1]: Word\n\n    [a](b)\n\n[c](d)\n\n[^2]: [e](f)": {"3:9 b", "5:5 d", "7:11 f"},

		"---\n# c\nurl: http://a.test/\n---\n[b](c)": {"5:5 c"},
		"+++\nu = 'http://a.test/'\n+++\n[b](c)":     {"4:5 c"},
		"---\nk:\n---\n[a](b)\n\n---\n":              {"4:5 b"},
		"---\n\n[a](b)\n\n---\n":                     {"3:5 b"},
		"---\nhttp://a.test/\n\n---\n":               {"2:1 http://a.test/"},
		"---\nNote: [a](b)\n":                        {"2:11 b"},

		`[a]({{ "/b" | relative_url }}) [c](d)`:       {`1:5 {{ "/b" | relative_url }}` + aside, "1:36 d"},
		`[a]({% link b.md %}) ![c]({{< ref "d" >}})`:  {"1:5 {% link b.md %}" + aside, `1:27 {{< ref "d" >}}` + aside},
		"[a]: {{ site.url }}/{{ page.dir }}":          {"1:6 {{ site.url }}/{{ page.dir }}" + aside},
		`<a href="{{ "/b" | url }}">`:                 {`1:10 {{ "/b" | url }}` + aside},
		"http://a.test/{{ b }}/c":                     {"1:1 http://a.test/{{ b }}/c" + aside},
		"{% if a %}[b](c){% endif %} {{ [d](e{f}) }}": {"1:15 c", "1:36 e{f}" + aside},

		`<img srcset="{{ a | b }} 2x, /c/{{ d }} 3x, e">`: {
			"1:14 {{ a | b }}" + aside, "1:30 /c/{{ d }}" + aside, "1:45 e",
		},
		`<p style="background: url({{ '/a' | b }})">`:          {"1:27 {{ '/a' | b }}" + aside},
		`x <a {% if a %}id="b"{% endif %} href="{{ "c" }} d">`: {`1:40 {{ "c" }} d` + aside},
		"x <a title='\ufffd' href={{ a }}/b>":                  {"1:21 {{ a }}/b" + aside},
		"<img src={logo} href='{a}'>":                          {"1:10 {logo}" + aside, "1:23 {a}" + aside},
		`<p>{{ <a href="b c"> }}`:                              {"1:16 b c"},
		`{{< a "http://b.test/c">}} {%d 'http://e.test/'%}`:    nil,

		"{{< a http://b.test/c>}} [[d e]] [[f]](g)": {"1:26 (wiki link)", "1:40 g"},

		"$$\nf[x](\\beta)\n\n- g[y](a)\n$$\n\n[a](b) $$h[z](c)$$": {"7:5 b"},
		"| $$ | [a](b) | $$ |":                         {"1:12 b"},
		"Let $$\nx\n$$\n[a](b)\n$$":                    {"4:5 b"},
		"- $$\n  f[x](y)\n  $$\n- [a](b)":              {"4:7 b"},
		"```\n$$\n```\n$$\nx\n$$\n[a](b)\n\n$$\nx\n$$": {"7:5 b"},
		"$$ is its id [a](b)\n\nand $$":                {"1:18 b"},

		// Only what leads elsewhere is taken as Python-Markdown and kramdown write it.
		`[a](b\c) [d](é|) [e](f\_g) [h](?i\j)`: {
			`1:5 b\c (renderers-differ)`, "1:14 %C3%A9%7C", "1:22 f_g", "1:32 ?i%5Cj",
		},
		`[a](b c\d) [e](f g)`: {`1:5 b c\d (renderers-differ)`},
		"[a]: b\\c\n\n<http://d.test\\e>": {
			`1:6 b\c (renderers-differ)`, `3:2 http://d.test\e (renderers-differ)`,
		},

		"!!! note\n\n    [a](b)\n\n        [code](c)\n\n[d](e)":                          {"3:9 b", "7:5 e"},
		"=== \"A\"\n\n    ???+ tip \"[a](b)\"\n\t\t[c](d)":                               {"3:19 b", "4:7 d"},
		"- x\n\n    !!! a\n\n        [b](c)\n\n        ```\n        [d](e)\n        ```": {"5:13 c"},

		"<div style='a:url(b)'\n\n[c](d)": {"1:19 b", "3:5 d"},
		"<p>a <b and c\n\nd":              nil,
		"<div><a href='b\n\nc'>":          {"1:6 (a quote in an HTML tag is not closed)"},

		`http://localhost:1/é\a|b, "HTTPS://[::1]/"`:     {"1:1 http://localhost:1/%C3%A9%5Ca%7Cb"},
		`("ftp://a.test/b_(c)"). **http://d.test/**`:     {"1:3 ftp://a.test/b_(c)", "1:27 http://d.test/"},
		"www.a.test/?b&c; awww.d.test www.e_f.test":      {"1:1 http://www.a.test/?b"},
		"http://a.test/b<br> xhttp://c.test/ dat://d.e/": {"1:1 http://a.test/b"},
		"a.b@c.test. _d@e.test_ f@1.2.3 <g@h.test>": {
			"1:1 mailto:a.b@c.test", "1:14 mailto:d@e.test", "1:33 mailto:g@h.test",
		},
		"[http://a.test/](b)": {"1:18 b"},
	} {
		checkHoweverSaved(t, read.Markdown, text, want...)
	}
}

func TestMarkdownInAnotherEncoding(t *testing.T) {
	got := linksWithColumns(&read.Reader{Encoding: "shift_jis"},
		read.File{Format: read.Markdown}, "[a](?\x95\\) [b](\x81\x7f)")
	want := []string{"1:5 ?%E8%A1%A8", "1:13 (bytes that are not shift_jis; name the file's encoding with --encoding)"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALongRunOfDefinitions(t *testing.T) {
	var text strings.Builder
	var want []string
	for i := range 500 {
		fmt.Fprintf(&text, "[%03d]: %d 'a\n[title]: of\n[three]: lines'\n", i, i)
		want = append(want, fmt.Sprintf("%d:8 %d", 3*i+1, i))
	}
	text.WriteString("Text\n" + strings.Repeat("[no]: definition\n", 500))
	checkHoweverSaved(t, read.Markdown, text.String(), want...)
}

// Left to itself, goldmark takes quadratic time over most of these.
var repeatedMarkdown = []string{
	"[a](b) ", "[a](b)\n", "[a]: b\n", "[a]\n", "[a\n]", "[a](", "[a](<", "[a](b (", "[", "]", "[a][", "*a_ ", "a_",
	">", "- ", "[^a]: ",
	"`a``", "\\``", "<a ", "<a b='", "<!--", "<", "<a:", "{{", "://{{a}} ", "www.a_", "http://a_b/", "a@", "!!! ",
	"[[a]] ", "<a {{ ", "a|b\n-|-\n", " ", "\n",
}

func TestALinkAfterRepeatedMarkupIsFound(t *testing.T) {
	for _, unit := range repeatedMarkdown {
		got := linksWithColumns(&read.Reader{}, read.File{Format: read.Markdown},
			strings.Repeat(unit, 2000)+"-->\n\n[z](last)")
		if len(got) == 0 || !strings.HasSuffix(got[len(got)-1], ":5 last") {
			t.Errorf("it is lost after %q", unit)
		}
	}
}

// Time is linear if both sizes show about the same speed.
func BenchmarkRepeatedMarkdown(b *testing.B) {
	for _, unit := range repeatedMarkdown {
		for _, size := range []int{64 << 10, 512 << 10} {
			text := strings.Repeat(unit, size/len(unit))
			b.Run(fmt.Sprintf("%q/%d", unit, size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					linksWithColumns(&read.Reader{}, read.File{Format: read.Markdown}, text)
				}
			})
		}
	}
}

func TestTooMuchMarkupIsRefused(t *testing.T) {
	for _, unit := range []string{"[", "|a", "\n"} {
		got := linksWithColumns(&read.Reader{}, read.File{Format: read.Markdown}, strings.Repeat(unit, 500_001))
		if len(got) != 1 || !strings.Contains(got[0], "over 500,000") {
			t.Errorf("%q: got %.80q", unit, got)
		}
	}
	if _, err := markdown.Links(strings.Repeat("- ", 30)+"a"+strings.Repeat("\n", 20_000), false); err == nil {
		t.Error("a line is not counted for each list that it is in")
	}
}
