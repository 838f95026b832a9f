package read_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/whatwg"
)

const (
	atom = `<?xml version="1.0" encoding="ISO-8859-1"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>Notes</title>
  <id>https://example.test/</id>
  <entry>
    <id>tag:example.test,2026-02-22:/notes/smørbrød/</id>
    <link href="https://example.test/notes/smørbrød/"/>
  </entry>
</feed>
`
	rss = `<?xml version="1.0"?>
<rss version="2.0"><channel>
  <title>Circulars</title>
  <link>https://example.test/</link>
  <item>
    <link><![CDATA[https://example.test/Circular no.38%28A%29.pdf]]></link>
    <guid isPermaLink="false">item 38</guid>
    <enclosure url="https://example.test/38.mp3?a[]=1&amp;b=2" length="1" type="audio/mpeg"/>
  </item>
</channel></rss>
`
)

func TestAtomInLatin1(t *testing.T) {
	got := linksWithColumns(&read.Reader{}, read.File{Format: read.Sitemap},
		strings.ReplaceAll(atom, "ø", "\xf8"))
	want := []string{
		"4:7 https://example.test/ (identifier)", "6:9 tag:example.test,2026-02-22:/notes/smørbrød/ (identifier)",
		"7:17 https://example.test/notes/smørbrød/",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFeeds(t *testing.T) {
	for text, want := range map[string][]string{
		rss: {
			"4:9 https://example.test/", "6:20 https://example.test/Circular no.38%28A%29.pdf",
			"8:21 https://example.test/38.mp3?a[]=1&b=2",
		},

		"<rss><guid>a</guid>\n<guid isPermaLink='true'>b" +
			"</guid></rss>": {"1:12 a (identifier)", "2:26 b (identifier)"},
		"<rss><link>\n  <![CDATA[\n\ta]]>\n</link><link> b</link><link/></rss>":             {"3:2 a", "4:14  b"},
		"<rss xmlns:s='s'><s:comments>1</s:comments>\n<comments>a</comments></rss>":         {"2:11 a"},
		"<rss xmlns:a='http://www.w3.org/2005/Atom'>\n<a:link t='é\"' href='b'/></rss>":     {"2:22 b"},
		"<feed><link href='\n  a\n'/><link href='b\tc&#9;'/></feed>":                        {"2:3 a", "3:16 b c\t"},
		"<rss><title>a&nbsp;&copy;</title>\n<link>b</link></rss>":                           {"2:7 b"},
		"<feed><content src='a'><id>1</id></content>\n<author><uri>b</uri></author></feed>": {"1:21 a", "2:14 b"},
		"<r:RDF xmlns:r='r' xmlns='http://purl.org/rss/1.0/'>\n<link>a</link></r:RDF>":      {"2:7 a"},
		"<feed xml:base='http://h/a/'>\n<link href='b' xml:base='c/'/>\n<icon>d</icon></feed>": {
			"1:17 http://h/a/", "2:26 c/ <- http://h/a/", "2:13 b <- http://h/a/c/", "3:7 d <- http://h/a/",
		},
	} {
		checkHoweverSaved(t, read.Feed, text, want...)
	}
}

func TestTheURLsOfExtensions(t *testing.T) {
	checkHoweverSaved(t, read.Sitemap,
		`<urlset xmlns:v="http://v.test/1" xmlns:x="http://www.w3.org/1999/xhtml"><url><loc>a</loc>
<x:link rel="alternate" href="b c"/>
<v:video><v:title>No URL</v:title><v:thumbnail_loc>d</v:thumbnail_loc>
<v:uploader info="http://e.test/">Name</v:uploader><v:other>http://f.test/</v:other></v:video></url></urlset>`,
		"1:84 a", "2:31 b c", "3:52 d", "4:19 http://e.test/", "4:61 http://f.test/")
	checkHoweverSaved(t, read.Feed, `<rss xmlns:media="m" xmlns:itunes="i" xmlns:content="c"><item>
<media:content url="a" type="image/png"/><itunes:image href="b"/>
<description>&lt;p&gt;&amp;amp; &lt;a href="c&amp;amp;d"&gt;</description>
<content:encoded><![CDATA[<p>
<img src="e">]]></content:encoded><title>&lt;a href="no"&gt;</title></item></rss>`,
		"2:21 a", "2:62 b", "3:45 c&d", "5:11 e")
	checkHoweverSaved(t, read.Feed, `<feed xmlns="http://www.w3.org/2005/Atom">
<content type="html">&lt;a href="a"&gt;</content><summary>&lt;a href="no"&gt;</summary>
<content type="xhtml"><a xmlns="http://www.w3.org/1999/xhtml" href="b"/></content></feed>`,
		"2:34 a", "3:69 b")
}

func TestASitemapLosesNoLoc(t *testing.T) {
	for text, want := range map[string][]string{
		"<urlset><loc>a</loc></urlset>":                                           {"1:14 a"},
		"<urlset><url><url><loc>a</loc></url></url></urlset>":                     {"1:24 a"},
		"<urlset><urlset><g><url><loc>a</loc></url></g></urlset></urlset>":        {"1:30 a"},
		"<urlset><url><loc>a</loc><lastmod><loc>b</loc></lastmod></url></urlset>": {"1:19 a", "1:40 b"},
		"<urlset><url><loc>a<b>c</b><!-- -->d</loc></url></urlset>":               {"1:19 acd"},
		"<urlset><loc>a<loc>b</loc></loc></urlset>":                               {"1:20 b", "1:14 a"},
		"<urlset><g xmlns='g'><url><loc>a</loc></url></g></urlset>":               {"1:32 a"},
		"<urlset><loc>a</loc></urlset>\n<urlset><loc>b</loc></urlset>":            {"1:14 a", "2:14 b"},
		"<urlset><url><i:image><i:loc>a</i:loc></i:image>" +
			"</url></urlset>": {"1:30 a", "1:49 (a <url> has no <loc>)"},
		"<urlset>" + strings.Repeat("<a>", 1000): {
			"1:3006 (elements are nested more than 1000 deep)",
		},
	} {
		checkHoweverSaved(t, read.Sitemap, text, want...)
	}
}

func TestTheEncodingOfXML(t *testing.T) {
	declared := func(label, link string) string {
		return "<?xml version='1.0' encoding='" + label + "'?>\n<rss><link>" + link + "</link></rss>"
	}
	for _, tc := range []struct {
		flag       whatwg.Encoding
		text, want string
	}{
		{"", declared("windows-1251", "\xef"), "2:12 п"},
		{"", "\n" + declared("windows-1251", "\xef"), "3:12 п"},
		{"", declared("UTF-16", "п"), "2:12 п"},
		{"", "\ufeff" + declared("windows-1251", "п"), "2:12 п"},
		{"", strings.Join(strings.Split(declared("UTF-16", "a"), ""), "\x00") + "\x00", "2:12 a"},
		{"koi8-r", declared("windows-1251", "\xd0"), "2:12 п"},
		{"koi8-r", declared("unheard-of", "\xd0"), "2:12 п"},
		{
			"", declared("unheard-of", "a"),
			`1:1 (the declared encoding "unheard-of" is not known; name another with --encoding)`,
		},
		{
			"", declared("Shift_JIS", "\x81 "),
			"2:12 (bytes that are not shift_jis; name the file's encoding with --encoding)",
		},
		{"", declared("UTF-8", "\xef"), "2:13 (bytes that are not UTF-8; name the file's encoding with --encoding)"},
	} {
		got := linksWithColumns(&read.Reader{Encoding: tc.flag}, read.File{Format: read.Feed}, tc.text)
		if !slices.Equal(got, []string{tc.want}) {
			t.Errorf("%q: got %q, want %q", tc.text, got, tc.want)
		}
	}
}

func TestXMLWithoutARoot(t *testing.T) {
	checkHoweverSaved(t, read.Sitemap, "\n")
	checkHoweverSaved(t, read.Sitemap, "<?xml version='1.0'?>\n", "0:0 (the file is truncated)")
}

func TestAFaultInXMLQuotesNoURL(t *testing.T) {
	for _, query := range []string{"&secret=", "<secret>", "<1secret>"} {
		got := linksWithColumns(&read.Reader{}, read.File{Format: read.Sitemap},
			"<urlset><url><loc>/?a="+query+"</loc></url></urlset>")
		if len(got) != 1 || !strings.Contains(got[0], "not well-formed") || strings.Contains(got[0], "secret") {
			t.Errorf("%s: got %q", query, got)
		}
	}
}

// ending says whether a file was read whole, was skipped, or failed.
func ending(r *read.Reader, file read.File) string {
	result := "whole"
	isSkipped := r.Read(file, func(batch read.Batch) {
		batch.Each(func(e *read.Entry) {
			if e.Kind == read.Failed {
				result = "failed"
			}
		})
	})
	if isSkipped {
		return "skipped"
	}
	return result
}

func TestXMLInAFolderIsToldByItsRoot(t *testing.T) {
	zipped := gzipped(t, rss)
	for _, tc := range []struct {
		from read.Format
		text string
		want string
	}{
		{"", rss, "whole"},
		{"", "<urlset/>", "whole"},
		{read.Feed, rss, "whole"},
		{read.Feed, "<urlset/>", "skipped"},
		{read.Sitemap, rss, "skipped"},
		{"", "<project><rss></project>", "skipped"},
		{"", "<feed xmlns='urn:cattle'/>", "skipped"},
		{"", "<?xml version='1.1'?><project/>", "skipped"},
		{"", "<?xml version='1.0' encoding='unheard-of'?><project/>", "skipped"},
		{"", "\x03" + strings.Repeat("\x00", 100), "skipped"},
		{"", "---\nlayout: null\n---\n" + rss, "skipped"},
		{"", "Warning: no database\n" + rss, "failed"},
		{"", "<?xml version='1.0' encoding='unheard-of'?><urlset></urlset>", "failed"},
		{"", rss + "<project/>", "failed"},
		{"", rss[:100], "failed"},
		{"", string(zipped[:20]), "failed"},
	} {
		folder := t.TempDir()
		if err := os.WriteFile(filepath.Join(folder, "a.xml"), []byte(tc.text), 0o600); err != nil {
			t.Fatal(err)
		}
		files := read.Selection{From: tc.from}
		if err := files.Find([]string{folder}); err != nil {
			t.Fatal(err)
		}
		if got := ending(new(read.Reader), files.Files[0]); got != tc.want {
			t.Errorf("--from %q, %.60q: got %s, want %s", tc.from, tc.text, got, tc.want)
		}
	}
}

func TestAFeedIsStreamed(t *testing.T) {
	text := strings.NewReader("<rss>" + strings.Repeat("<item><link>a</link></item>", 20_000) + "</rss>")
	unreadAtFirstBatch := -1
	r := &read.Reader{Stdin: text}
	r.Read(read.File{Path: "-", Format: read.Feed}, func(read.Batch) {
		unreadAtFirstBatch = max(unreadAtFirstBatch, text.Len())
	})
	if unreadAtFirstBatch < int(text.Size())/2 {
		t.Errorf("only %d bytes were still unread at the first batch", unreadAtFirstBatch)
	}
}
