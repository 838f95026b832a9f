package read_test

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

// transcript writes each entry as its number and its input, problem or kind.
func transcript(r *read.Reader, format read.Format, text io.Reader) string {
	var lines []string
	r.Stdin = text
	r.Read(read.File{Path: "-", Format: format}, func(batch read.Batch) {
		batch.Each(func(e *read.Entry) {
			number := cmp.Or(e.Place.Index, e.Place.Line)
			line := fmt.Sprintf("%d %.60s", number, e.Input)
			switch {
			case e.Kind == read.Note || e.Kind == read.Misread:
				return
			case e.Kind == read.Failed:
				line = "error: " + e.Place.Label(e.Why)
			case e.Kind == read.Unreadable:
				line = fmt.Sprintf("%d problem: %.24s", number, e.Why)
			case e.Kind == read.Skipped:
				line = fmt.Sprintf("%d skipped: %s", number, e.Why)
			case e.Base != nil && e.Base.String() != "https://site.invalid/":
				line += " <- " + e.Base.String()
			}
			lines = append(lines, line)
		})
	})
	return strings.Join(lines, "|")
}

var samples = []struct {
	format             read.Format
	column, text, want string
}{
	{read.Lines, "", "a\n\n \t\n b \nc\rd\n#e", "1 a|4  b |5 c\rd|6 #e"},
	{read.Lines, "", "", ""},

	{
		read.CSV, "", "id,URL\n1,a\n\n,\n2,\"b,\"\"c\"\n3,\n4\n5,d,e\nid,URL\n",
		`2 a|5 b,"c|6 skipped: empty cell|7 problem: the row ends before colu|8 problem: ` +
			`3 cells in a table of 2;|9 skipped: repeated header`,
	},
	{read.CSV, "", "Links, all of them;;\n\nid;Address;n\n1;a,b;2\n", "1 skipped: title row|4 a,b"},
	{read.CSV, "", "sep=;\nhref;n\na;1\n", "1 skipped: title row|3 a"},
	{read.CSV, "", "link\tn\na\"b\t1\n\"c\"d\t2\ne\t3\n", `2 a"b|3 "c"d|4 e`},
	{read.CSV, "", "n\turl\n\"x\ta\ny\"\tb\n\"z\tc\n", "2 a|3 b|4 c"},
	{read.CSV, "", "url,n\n\"a\"b,1\nc\"d,2\n", `2 problem: text follows a closing q|3 c"d`},
	{read.CSV, "", "url\n/a?f=id,url\n", "2 /a?f=id,url"},
	{read.CSV, "", "URL,x://site\n\nAddress,n\na,1\n", "1 skipped: title row|4 a"},
	{
		read.CSV, "", "type,to\nLink,/a\n",
		`error: stdin: no column is headed url or uri or href or link or address; ` +
			`choose among "type", "to" with --column`,
	},
	{read.CSV, "1", "/a\n/b?c=1,2\n/d\n", "1 /a|2 /b?c=1,2|3 /d"},
	{read.CSV, "", "url\ra\rb", "2 a|3 b"},
	{read.Lines, "", "a\rb\r", "1 a|2 b"},
	{
		read.JSON, "", "{\"input\":null,\"url\":\"a\"}\n{\"url\":\"b",
		"1 skipped: empty value|1 a|error: stdin:2: the file is truncated",
	},
	{read.JSON, "", "{\"url\":\"/a\",\n\"n\":1}", "1 /a"},
	{
		read.Sitemap, "", "http://h/",
		"error: stdin:1: not a sitemap or feed: it has text outside any element (see --from)",
	},
	{read.Sitemap, "", "<urlset><url></url></urlset>", "1 problem: a <url> has no <loc>"},
	{read.HTML, "", "<svg><style/></svg><a href=a>", "1 a"},
	{read.CSV, "", "url\na,b;c\n", "2 a,b;c"},
	{read.CSV, "", "id, url\n1, a\n", "2 a"},
	{read.CSV, "to", "url,To\na,b\n", "2 b"},
	{read.CSV, "2", "from,to\n/a,/b\n", "2 /b"},
	{read.CSV, "2", "1,/a\n2,/b\n", "1 /a|2 /b"},
	{read.CSV, "3", "a,b\n", `error: stdin: there is no column 3 among "a", "b"`},
	{
		read.CSV, "", "Title\nfrom;to\na;b\n",
		`error: stdin: no column is headed url or uri or href or link or address; ` +
			`choose among "from", "to" with --column`,
	},
	{
		read.CSV, "", "url,link\n",
		`error: stdin: several columns could hold the URLs; choose among "url", "link" with --column`,
	},
	{read.CSV, "", "url,n\na,1\n\"b", "2 a|error: stdin:3: a quote is never closed; the file may be truncated"},

	{read.JSON, "",
		`{"input":"a","base":"x:/"}` + "\n\"b\"\n{\"url\":\"c\",\"base\":null}\n{\n7\n{\"x\":1}\n" +
			`{"input":"?","input_base64":"ZA=="}`,
		`1 a <- x:/|2 b|3 c|4 problem: not JSON at column 2: un|5 problem: neither a string nor an |6 problem: ` +
			`no string under "url"; c|7 d`},
	{read.JSON, "", ` ["a", "b"]`, "1 a|2 b"},
	{
		read.JSON, "", `["note", {"input": "a"}, "note", {"url": 1}]`,
		`1 note|2 a|3 note|4 problem: "url" is not a string`,
	},
	{read.JSON, "to", "{\n \"to\": \"a\"\n}\n{\n \"to\": \"b\"\n}", "1 a|2 b"},
	{read.JSON, "", `["a"`, "1 a|error: stdin#2: at or after line 1, column 5: the file is truncated"},
	{
		read.JSON, "", `["a"] 1`,
		"1 a|error: stdin:1: at or after line 1, column 7: more follows the end of the document",
	},

	{
		read.HAR, "",
		`{"log":{"pages":[{"url":"x"}],"entries":[{"request":{"url":"a"},"response":{"url":"x"}},{}],"z":1}}`,
		"1 a|2 problem: the entry has no request",
	},
	{
		read.HAR, "", `{"log":{"entries":[{"request":{"url":"a"}}]}`,
		"1 a|error: stdin:1: at or after line 1, column 45: the file is truncated",
	},
	{read.HAR, "", `{"log":{}}`, `error: stdin: not a HAR file: it has no "log" with "entries"`},

	{read.Log, "",
		logStart + `"GET //a/b\x5C\"\\ c HTTP/1.1" 200 1 "http://r/" "agent"` + "\n" + logStart +
			`"CONNECT h:443 HTTP/1.1" 200 1` + "\n" +
			logStart + `"OPTIONS * HTTP/1.1" 200 1` + "\n" + logStart + `"-" 400 0` + "\n" +
			logStart + `"GET http://h/ HTTP/1.1" 200 1` + "\n" + logStart + `"GET .h/ HTTP/1.1" 400 1`,
		`1 https://log.invalid//a/b\"\ c|2 skipped: CONNECT request|3 skipped: * request|4 skipped: ` +
			`empty request|5 http://h/|6 .h/ <- https://log.invalid/`},

	{
		read.Sitemap, "",
		"<?xml version='1.0' encoding='UTF-16'?><urlset xmlns:i='i'>\n<url><loc>a&amp;b </loc><i:image><i:loc>x" +
			"</i:loc></i:image></url>\n<url><loc>\n  <![CDATA[c]]>\n</loc></url></urlset>",
		"2 a&b |2 x|4 c",
	},
	{read.Sitemap, "", "<sitemapindex><sitemap><loc>a</loc></sitemap>", "1 a|error: stdin:1: the file is truncated"},
	{read.Sitemap, "", "<html/>", "error: stdin:1: not a sitemap or feed: the root is <html> (see --from)"},

	{
		read.HTML, "",
		"<A HREF='a?b&amp;c&copy=1' href=x>\n<!-- <a href=x> --><script src=b>'<a href=x>'</script>\n<noscript>" +
			"<img src=c></noscript><form action=''>",
		"1 a?b&c&copy=1|2 b|3 c|3 ",
	},
	{
		read.HTML, "", "<link href=a><base href='HTTP://H'><base href=x:/><a href=b>",
		"1 a <- http://h/|1 HTTP://H|1 skipped: unused <base> tag|1 b <- http://h/",
	},
	{read.HTML, "", "<a href=a>\n<a href='b", "1 a|error: stdin:2: the file is truncated"},
}

func TestFormatsHoweverTheyAreSaved(t *testing.T) {
	for _, tc := range samples {
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(tc.text)
		if err != nil {
			t.Fatal(err)
		}
		for name, text := range map[string]io.Reader{
			"plain": strings.NewReader(tc.text), "a byte at a time": iotest.OneByteReader(strings.NewReader(tc.text)),
			"BOM and CRLF": strings.NewReader("\ufeff" + strings.ReplaceAll(tc.text, "\n", "\r\n")),
			"UTF-16":       strings.NewReader(utf16), "gzip": bytes.NewReader(gzipped(t, tc.text)),
		} {
			if got := transcript(&read.Reader{Columns: columnsOf(tc.column)}, tc.format, text); got != tc.want {
				t.Errorf("%s, %s: %q\n got %q\nwant %q", tc.format, name, tc.text, got, tc.want)
			}
		}
	}
}

func TestBytesThatAreNotUTF8(t *testing.T) {
	latin1, err := whatwg.LookUpEncoding("latin1")
	if err != nil {
		t.Fatal(err)
	}
	for _, tc := range []struct {
		format     read.Format
		text, want string
	}{
		{read.Lines, "\xe9", "1 \xe9"},
		{read.HTML, "<a href=\xe9>", "1 \xe9"},
		{read.JSON, "\"\xe9\"", "1 problem: bytes that are not UTF-8"},
		{
			read.Sitemap, "<urlset><url><loc>\xe9</loc></url></urlset>",
			"error: stdin:1: bytes that are not UTF-8; name the file's encoding with --encoding",
		},
	} {
		if got := transcript(&read.Reader{}, tc.format, strings.NewReader("\ufeff"+tc.text)); got != tc.want {
			t.Errorf("%s: got %q, want %q", tc.format, got, tc.want)
		}
		if got := transcript(&read.Reader{Encoding: latin1}, tc.format, strings.NewReader(tc.text)); got != "1 é" {
			t.Errorf("%s as latin1: got %q", tc.format, got)
		}
	}
}

func TestTruncatedGzip(t *testing.T) {
	for _, tc := range samples {
		whole := gzipped(t, tc.text)
		if got := transcript(&read.Reader{Columns: columnsOf(tc.column)},
			tc.format, bytes.NewReader(whole[:len(whole)-6])); !strings.Contains(got, "error: stdin") {
			t.Errorf("%s %q: got %q", tc.format, tc.text, got)
		}
	}
}

func TestCRLinesBeyondTheFirstBlock(t *testing.T) {
	for format, lines := range map[read.Format]int{read.CSV: 1000, read.Lines: 30_000} {
		text := "url" + strings.Repeat("\r"+strings.Repeat("a", 99), lines)
		if got := transcript(&read.Reader{}, format, strings.NewReader(text)); !strings.HasSuffix(got,
			fmt.Sprintf("|%d %s", lines+1, text[4:64])) {
			t.Errorf("%s ends in %q", format, got[max(len(got)-100, 0):])
		}
	}
}

func TestLogTakesOnlyTheOriginOfTheBase(t *testing.T) {
	r := &read.Reader{Base: compare.NewBase("https://u@h:1/a/b")}
	if got := transcript(r, read.Log, strings.NewReader(logStart+`"GET /../c"`)); got != "1 https://h:1/../c" {
		t.Error(got)
	}
}

type endless byte

func (c endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(c)
	}
	return len(p), nil
}

func TestAHugeLineIsNotHeld(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := transcript(&read.Reader{}, read.Lines,
		io.MultiReader(strings.NewReader("a\n"), io.LimitReader(endless('b'), 64<<20), strings.NewReader("\nc\n")))
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; got != "1 a|2 "+strings.Repeat("b", 60)+"|3 c" ||
		allocated > 32<<20 {
		t.Errorf("got %q, with %d bytes allocated", got, allocated)
	}
}

func TestAnEndlessValueEndsTheFile(t *testing.T) {
	for format, start := range map[read.Format]string{
		read.CSV: "url\n\"", read.JSON: `["`, read.HAR: `{"log":{"entries":["`, read.Sitemap: "<urlset><url><loc>",
		read.HTML: `<a href="`,
	} {
		got := transcript(&read.Reader{}, format, io.MultiReader(strings.NewReader(start), endless('a')))
		if !strings.HasPrefix(got, "error: stdin") || !strings.Contains(got, "over the cap of") {
			t.Errorf("%s: got %q", format, got)
		}
	}
}
