package compare_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/compare"
)

func TestNotes(t *testing.T) {
	base := compare.NewBase("https://example.test/docs/start")
	for want, inputs := range map[compare.NoteID][]string{
		compare.NoteMisplacedScheme: {
			"http://http://a.example/", "https://HTTP://a.example/", "//https://a.example", "http:// http://a.example/",
			"HTTP://https//a.example/", "http://mailto:a@a.example", "http://git://a.example/",
			"http://git+https://a.example/",
			"http://www.http://a.example/", "http://a.examplehttps://b.example/", "http:http://a.example/",
			"http:/http://a.example/",
			`https://https:\\a.example/`, "http://\thttp://a.example/",
		},
		compare.NoteStrayDelimiter: {
			"http://a.example/page.html>", "page.html>.", "<http://a.example/>", `"http://a.example/"`, `/a"`, "/a`",
			"/a]", "/a}", "/a”", `/a">text`, "/a</a>", "/a<br>", "/a](/b)", "[http://a.example/]", "<http://a.example/",
			"/a.html>`_", "/a.html>?", "/a.html[text]", "/a.html[].", "/a[RFC", `/a" target="_blank`, `/a "Title"`,
			"/a」。", "/a）",
			"?q=<b>a</b>", `https://"www.a.example/`, `https://"www.a.example/a"b`,
		},
		compare.NoteTemplate: {
			"/v1/{id}", "/v1/{id}/x", "{{ site.url }}/a", "{{url}}", "{% url 'a' %}", "/${a.b}", "/{?q,page}", "/{0}",
			"/{}/a",
			"http://<host>/", "http://{host}:{port}/", "/<int:pk>/", "/a/%s", "?q=%s&a", "/%(name)s",
			"<%= url %>",
			"/{名前}", "/<名前>", "/{ id }", "/{id?}", "/{id:[0-9]+}", "/{owner/repo}", "/<path/to/file>", "/a{}.html",
			`/#{user["id"]}`,
			"/<Your", "/%s_a", "/%1$s", "/%USER%/a", "/{?page%5Bsize%5D,q:3}", "{!! $a !!}", "<%_ a _%>", "/@(a.B + 1)",
			"/app/[id].ts", "git://host[:port]/a",
		},
		compare.NoteLostBytes:     {"/caf\xe9"},
		compare.NoteUnicodeTables: {"http://a\U00050000.example/"},
		"": {
			"http://a.example/", "HTTP://http/", "HTTP://http:8080//a", "http://ftp:pw@a.example",
			"/a b?u=http://http://x",
			"?a[]=1", "?a[b]", `?q={"a":{"b":1}}`, "?q={}", `?q="a"`, "?q=a>b", "/50%", "/100%sure", "/%d0%b0 b",
			"?id={6B29FC40-CA47-1067-B31D-00DD010662DA}", "http://[::1]", "/a_(b) c", "http://a b.example/",
			"blob:https://a.example/a b", "file://C://a", "/Benzo[a]pyrene", "/items[0]",
			"?q={status:open}", "/50%OFF%20now", "/a<%20b", "?a.bc[d]", `?q=a "b"`,
			`#{"a":1}`,
			"/A.html#<init>()", "/A.html#m(List<E>,int[])", "/%DEAD%20 a", "/a（b）", `data:image/svg+xml,<svg a="b"/>`,
			"javascript:if (a) {b}",
		},
	} {
		for _, input := range inputs {
			var got []compare.NoteID
			for _, note := range compare.Compare(input, base).Record().Notes {
				got = append(got, note.ID)
			}
			if want == "" && len(got) > 0 || want != "" && !slices.Equal(got, []compare.NoteID{want}) {
				t.Errorf("%q: got %q, want %q", input, got, want)
			}
		}
	}
}

func TestNoteOfAnID(t *testing.T) {
	if got := compare.NoteIdentifier.Note(); got.ID != "identifier" ||
		!strings.Contains(got.Message, "Do not respell") {
		t.Errorf("got %+v", got)
	}
	if got := compare.NoteID("other").Note(); got != (compare.Note{ID: "other"}) {
		t.Errorf("got %+v", got)
	}
}

func TestAnUnclosedIPLiteralIsNoMarkup(t *testing.T) {
	for _, input := range []string{"http://[::1/a b", "http://u@[::1"} {
		if notes := compare.Compare(input, nil).Notes(); len(notes) > 0 {
			t.Errorf("%s: %v", input, notes)
		}
	}
}
