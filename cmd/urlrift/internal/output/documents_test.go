package output_test

import (
	"os"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/compare/redact"
)

// checkDocuments wants one line for each text of a gate that trips, and else none.
func checkDocuments(t *testing.T, status process.Status, byName map[string][]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, texts := range byName {
		for _, text := range texts {
			t.Run(name+" "+text, func(t *testing.T) {
				if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
				out := command{Options: gate("verdict,neither"), files: []string{name}}.report(t, status, "concise")
				if strings.Count(out, "\n") != int(status) || strings.Contains(out, "invalid-utf8") {
					t.Error(out)
				}
			})
		}
	}
}

const (
	rss  = `<rss xmlns:m="m"><item>`
	atom = `<feed xmlns="http://www.w3.org/2005/Atom"><content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">`
)

func TestALinkThatDivergesTripsTheGate(t *testing.T) {
	checkDocuments(t, process.Tripped, map[string][]string{
		"a.html": {
			`<a title="Use {{ to open" href="a b" alt="and }}">`,
			`<a title="cost ${ x" href="a b" onclick="f({})">`,
			`<a href="/sale/50%OFF%20now">`, `<a href="?q={status:open}">`,
			`<a {% if a > b %}href="c"{% else %}href="d e"{% endif %}>`, `<a <?php a("b") ?>href="c d">`,
			`<meta property="og:image:secure_url" content="a b">`, `<meta name="twitter:image" content="a b">`,
			`<code>{% comment %}</code> <a href="a b"> <code>{% endcomment %}</code>`,
		},
		"a.md": {
			"Use `a=${` then [x](http://h:x/) and `}`", "```\nx={{ a\n```\n[x](http://h:x/) }}",
			"!!!note\n\n    [a](b\\c)", "<div markdown=\"1\">\n[a](b\\c)\n</div>",
			"<div>\n<figure markdown=\"span\">![a](b\\c)</figure>", "<div markdown>\n=== \"A\"\n\n    [a](b\\c)",
			`https://a.test/?q={"a":{"b":1}}#a#b`, `[[a|<img src="b c">]]`,
			`<a href="a b"{% endif %}>`, "<a title='\xff' href='a b'>",
			`It is $5, or [a](b\c) for $6.`,
		},
		"a.mdx": {
			"Let $x <y$ and $a <b + c$.\n\n[x](b\\c)\n\n> quote", "> ```js\n> a\n\n[a](b\\c)",
			"- ```js\n  a\n- [a](b\\c)",
			`[r]: <a b\c>`, `<Link to="/a b">`, "<A\n\n  b\n  href='c d'\n/>",
		},
		"a.xml":         {"<urlset><url><loc>https://h/p/{id}</loc></url></urlset>"},
		"llms-full.txt": {"# A b\n\n[a](b#c#d)"},
		"a.rss": {
			rss + `<description>&lt;a href="/{{ a }}"></description></item></rss>`,
			rss + `<comments type="text/html">a\b</comments></item></rss>`, rss + `<m:a issue_url="a\b"/></item></rss>`,
			rss + `<m:image>http://h/a b.png</m:image></item></rss>`, rss + `<m:a srcset="a|b 1w, c 2w"/></item></rss>`,
			atom + `<p style="background:url(a|b)"/></div></content></feed>`,
		},
	})
}

func TestWhatNoParserMeetsPassesTheGate(t *testing.T) {
	checkDocuments(t, 0, map[string][]string{
		"a.html": {
			`<a href="https://{{ endpoint }}/v1"><a href="https://{{ case.host }}/"><a href="https://{{ range }}/">`,
			`<a href="{% if a %}/a#x{% else %}{% if b %}/b#y{% endif %}{% endif %}">`,
			`<a href="http://192.168.{{ n }}.1/"><a href="/page-%s.html"><a href="%BASE_URL%favicon.ico">`,
			`<a href="<%_ if (a) { _%>/a<%_ } _%>"><a href="{{#a}}#x{{/a}}{{^a}}#y{{/a}}">{{! <a href="c d"> }}`,
			`<a href="<c:url value='/a'/>"><a href="{!! $url !!}"><a href="/items/@(item.Id + 1)">`,
			`<a href="/list{?page%5Bsize%5D,q:3}"><%= raw "<a href=\"/threads\">a</a>" %>`,
			`{% assign a = "<a href='b c'>" %}<img srcset="{{ f(a, "b c") }} 2x" style="a:url({{ b "c" }})">`,
			`<a href="{{ cdn }}/a b"><a href="` + strings.Repeat("{{a/b}}", 1100) + `/x y">`,
			`<meta property="og:image:alt" content="a b"><meta property="og:title" content="a b">`,
			`{# <a href="a b"> #} {{/* <a href="a b"> */}} {% comment %} <a href="a b"> {% endcomment %}`,
		},
		"a.md": {
			"[d](<%= u %>) [f](<?= $u ?>) [a](http://localhost:{port}/x)",
			`Set URL={{ default "https://a.test/x" }} here`,
			"{% highlight html %}\n<a href=\"a b\">\n{% endhighlight %}", `$f[x](a \cdot b)$ and $g[y](\alpha)$`,
			"<!--\n<div markdown>\n[a](b\\c)\n-->",
		},
		"a.mdx": {`[r]: https://a.test/a\_b`, `<Card action="Read more" />`, `<a href = {x} title="a b">`},
		"a.rss": {
			rss + `<description>Use &lt;a href="x...</description></item></rss>`,
			rss + `<m:link><m:title>A b</m:title></m:link><m:credit>http://h/ is great</m:credit></item></rss>`,
			atom + `<img data-src="a b"/></div></content></feed>`,
		},
	})
}

func TestAPlaceholderThatWasEscapedIsFound(t *testing.T) {
	out := command{Options: gate("template"), stdin: `<a href="/d/%7B%7Bslug%7D%7D">`, from: "html"}.report(t,
		process.Tripped, "concise")
	if !strings.Contains(out, "none template") {
		t.Error(out)
	}
}

func TestAPasswordBesideAPlaceholderIsMasked(t *testing.T) {
	for _, link := range []string{
		"https://#{u}:ZQ@h/a b", "https://<?= $u ?>:ZQ@h/a b", "{{ proto }}//u:ZQ@h/a b", "{{ prefix }}u:ZQ@h/a b",
	} {
		c := command{Options: gate("template"), stdin: `<a href="` + link + `">`, from: "html"}
		c.Redactor = redact.New(redact.Credentials)
		if out := c.report(t, process.Tripped, "sarif"); strings.Contains(out, "ZQ") ||
			!strings.Contains(out, ":**@h") {
			t.Errorf("%s is not masked", link)
		}
	}
}
