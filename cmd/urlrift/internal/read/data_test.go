package read_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
)

func TestCSVPlaces(t *testing.T) {
	checkData(t, read.CSV, []dataCase{
		{"", "n,url\né😀,a\n\"x,y\",\"b\"\n", "2:4 a|3:8 b"},
		{"", "n,url\n\"x\né\",a\n\n1,b", "3:4 a|5:3 b"},
		{"", "n, url\n1,  \"a\"\n", "2:6 a"},
		{"", "n,url\nx\"y,a\n", "2:5 a"},
		{"", "n\turl\n\"é\"x\ta\n", "2:6 a"},
		{"", "\n \n,,\nn,url\n\"\n\",a\n", "6:3 a"},
		{"2", "\n\n1,/a\n", "3:3 /a"},
	})
}

func TestCSVHidesNoRow(t *testing.T) {
	checkData(t, read.CSV, []dataCase{
		{"", strings.Repeat("\n", 70_000) + "url\na", "70002:1 a"},
		{"", strings.Repeat(",,\n", 30_000) + "n,url\n1,a", "30002:3 a"},
		{"", strings.Repeat(" ", 70_000) + "\nurl\na", "3:1 a"},
		{"", strings.Repeat("\r", 70_000) + "url\ra", "70002:1 a"},
		{"", strings.Repeat(" ,\n", 30_000), ""},
		{"", "url,n\ra,\"x\ny\"\rb,2\r", "2:1 a|4:1 b"},
		{"", "Links of http://h/\nhttp://h/a,1\nurl,n\n", "1 title row|2:1 http://h/a"},
		{"1", "a\\b\n/c\n", "1:1 a\\b|2:1 /c"},
	})
}

func TestJSONPlaces(t *testing.T) {
	checkData(t, read.JSON, []dataCase{
		{"", "\n  \"a\"\n {\"é\": 1, \"url\": \"b\"}", "2:4 a|3:19 b"},
		{"", "\n[\n  {\"é\": \"url\",\n   \"url\": \"a\"}, {\"url\":\"b\"}\n]", "4:12 a|4:25 b"},
		{"", "{\n\"url\": \"a\"}\n{\"url\": \"b\"}", "2:9 a|3:10 b"},
		{"", strings.Repeat("\n", 5000) + "[\n\"a\"]", "5002:2 a"},
		{"", "{" + strings.Repeat(" ", 5000) + "\n\"url\":\"a\"}", "2:8 a"},
	})
	checkData(t, read.HAR, []dataCase{
		{
			"",
			"{\"log\": {\"x\": [\n1],\n\"entries\": [\n {\"request\": {\n  \"url\": " +
				"\"a\"}},{\"request\":{\"url\":\"b\"}}]}}",
			"5:11 a|5:35 b",
		},
	})
}

func TestNestedKeys(t *testing.T) {
	checkData(t, read.JSON, []dataCase{
		{"a.b", `{"a":{"b":"x"}}`, "1:12 x"},
		{"a.b", `{"a":{"b":"x"},"a.b":"y"}`, "1:12 x|1:23 y"},
		{"a.b.c", `{"a.b":{"c":"x"}}`, "1:14 x"},
		{"a.b.c", `{"a.b":{},"a":{"b.c":"x"}}`, "1:23 x"},
		{"a.b", `{"\u0061":{"b":"x"}}`, "1:17 x"},
		{"*", `{"a":"x","n":1,"*":"y"}`, "1:7 x|1:21 y"},
		{"*.b", `{"a.c":{"b":"x"},"d":{"e":"no"},"f":[{"b":"y"}]}`, "1:14 x|1:44 y"},
		{"a.b", `{"a":{"c":"x"}}`, `1 problem: no string under "a.b"; c`},
		{"a.b", `{"a":{"b":1}}`, `1 problem: "b" is not a string`},
	})
}

func TestJSONHidesNoValue(t *testing.T) {
	checkData(t, read.JSON, []dataCase{
		{"", `{"url":"a\\b","url":"c"}`, `1:9 a\b|1:22 c`},
		{"", `["see /a", "http://h/", "http://h\\a", {"url":"b"}]`, `1:3 see /a|1:13 http://h/|1:26 http://h\a|1:48 b`},
	})
	checkData(t, read.HAR, []dataCase{
		{"", `{"log":{"entries":[{"request":{"url":"a","URL":"b"}}]}}`, "1:39 a"},
	})
}

// entriesOfJSON reads a text, and keeps its entries.
func entriesOfJSON(text string) (entries []read.Entry) {
	r := read.Reader{Stdin: strings.NewReader(text)}
	r.Read(read.File{Path: "-", Format: read.JSON}, func(batch read.Batch) {
		batch.Each(func(e *read.Entry) { entries = append(entries, *e) })
	})
	return entries
}

func TestARecordBringsItsPlaceAndEncoding(t *testing.T) {
	for text, want := range map[string]string{
		`{"url":"a","location":{"file":"f.rst","line":3,"column":7}}`:               "f.rst:3 7 ",
		`[{"url":"a","location":{"file":"f.pdf","line":null},"encoding":"latin1"}]`: "f.pdf 0 windows-1252",
		`{"input":"a","location":null,"encoding":"shift_jis"}`:                      "stdin:1 11 shift_jis",
		`{"url":"a","location":"Paris","encoding":"gzip"}`:                          "stdin:1 9 ",
		`[{"url":"a","location":{"file":"f","line":-1}}]`:                           "stdin#1 10 ",
		`{"url":"a","location":{"line":3}}`:                                         "stdin:1 9 ",
	} {
		e := entriesOfJSON(text)[0]
		if got := fmt.Sprintf("%s %d %s", e.Place, e.Place.Column, e.Encoding); got != want || e.Input != "a" {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
	if e := entriesOfJSON(`{"input":"a","encoding":"klingon"}`)[0]; !strings.Contains(e.Why, "unknown encoding") {
		t.Errorf("got %+v", e)
	}
}

func TestNothingIsReplacedInSilence(t *testing.T) {
	const loneSurrogate = "\x00\xd8"
	utf16 := func(ascii string) string { return strings.Join(strings.Split(ascii, ""), "\x00") + "\x00" }
	for _, tc := range []struct {
		format        read.Format
		before, after string
	}{
		{read.Lines, "/a", "b\n"},
		{read.CSV, "url\n/a", "b"},
		{read.JSON, `"/a`, `"`},
		{read.JSON, `{"url":"a","base":"http://h/`, `"}`},
		{read.HAR, `{"log":{"entries":[{"request":{"url":"a`, `"}}]}}`},
		{read.Log, `"GET /a`, ` HTTP/1.1"`},
	} {
		got := located(tc.format, "",
			strings.NewReader("\xff\xfe"+utf16(tc.before)+loneSurrogate+utf16(tc.after)))
		if !strings.Contains(got, "problem: bytes that are not utf-1") {
			t.Errorf("%s: got %q", tc.before, got)
		}
	}
	if got := located(
		read.Lines, "", strings.NewReader("\xff\xfe"+utf16("/a")+"b"),
	); !strings.Contains(got, "problem") {
		t.Errorf("half a code unit: got %q", got)
	}
	if got := entriesOfJSON(`"\ud800"`); len(got) != 2 || got[0].Kind != read.Note || got[1].Input != "\ufffd" {
		t.Errorf("an escaped surrogate: got %+v", got)
	}
	if got := entriesOfJSON(`"\uFFFD\ud83d\ude00"`); len(got) != 1 {
		t.Errorf("an escaped U+FFFD: got %+v", got)
	}
	if got := located(read.JSON, "", strings.NewReader("{\"url\":\"a\",\"agent\":\"\xff\"}")); got != "1:9 a" {
		t.Errorf("a bad byte beside the URL: got %q", got)
	}
}

func TestWhatIsText(t *testing.T) {
	const notText = "failure: not text, as NULs abound"
	utf16 := strings.Repeat("/\x00a\x00\n\x00", 2)
	for _, definition := range read.Formats {
		if got := located(
			definition.Name, "", strings.NewReader(utf16),
		); got != notText && definition.Name != read.Log {
			t.Errorf("%s: got %q", definition.Name, got)
		}
	}
	for text, want := range map[string]string{
		"/a\x00b\n/\xff\n\x00":                                  "1:1 /a\x00b|2:1 /\xff|3:1 \x00",
		strings.Repeat("http://h.example/a/b/c\x00", 50):        notText,
		"\xff\xfe\x00\x00" + strings.Repeat("a\x00\x00\x00", 9): notText, // UTF-32
	} {
		if got := located(read.Lines, "", strings.NewReader(text)); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
	r := read.Reader{Stdin: strings.NewReader(utf16)}
	if ending(&r, read.File{Path: "-", Format: read.Lines, FormatIsGiven: true}) != "whole" {
		t.Error("--from lines does not override")
	}
}

func TestWhatANameStandsFor(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, want := range map[string]string{
		"access.log.2026.01.01": "log", "access.log-20260101.gz": "log", "access_log.2": "log",
		"a.log.2026-01-01T10": "log",
		"a.log_2026_01_01":    "log", "localhost_access_log.2026-01-01.txt": "log", "caddy.jsonl.1": "json",
		"urls-2026.csv": "csv", "urls-2026-01-01.txt": "lines", "catalog.1": "lines", "blog": "lines",
		"a.zst": "try zstdcat a.zst | urlrift report", "a b.log.1.XZ": "try xzcat 'a b.log.1.XZ' |",
		"a.warc.gz": ".warc files are not read", "a.xlsx": "export it as CSV",
	} {
		if err := os.WriteFile(filepath.Join(".", name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
		var byName read.Selection
		if err := byName.Find([]string{name}); err != nil {
			if !strings.Contains(err.Error(), want) {
				t.Errorf("%s: %v", name, err)
			}
		} else if got := byName.Files[0].Format; string(got) != want {
			t.Errorf("%s is read as %s, want %s", name, got, want)
		}
		given := read.Selection{From: read.Lines}
		if err := given.Find([]string{name}); err != nil {
			t.Errorf("%s with --from: %v", name, err)
		}
	}
}

// repeated is a text over and over.
type repeated struct {
	text string
	at   int
}

func (r *repeated) Read(p []byte) (int, error) {
	n := copy(p, r.text[r.at:])
	r.at = (r.at + n) % len(r.text)
	return n, nil
}

func TestDataStreamsInConstantMemory(t *testing.T) {
	const count = 4000
	url := "/" + strings.Repeat("a", 2000)
	for _, tc := range []struct {
		format            read.Format
		start, each, last string
	}{
		{read.Lines, "", url + "\n", "a"},
		{read.CSV, "url\n", url + "\n", "a"},
		{read.JSON, "", `"` + url + "\"\n", `"a"`},
		{read.JSON, "[", `{"url":"` + url + `"},`, `{"url":"a"}]`},
		{read.HAR, `{"log":{"entries":[`, `{"request":{"url":"` + url + `"}},`, `{"request":{"url":"a"}}]}}`},
		{read.Log, "", `"GET ` + url + " HTTP/1.1\"\r", `"GET / HTTP/1.1"`},
	} {
		middle := io.LimitReader(&repeated{text: tc.each}, int64(count*len(tc.each)))
		r := read.Reader{Stdin: io.MultiReader(strings.NewReader(tc.start), middle, strings.NewReader(tc.last))}
		inputs, before := 0, liveBytes()
		r.Read(read.File{Path: "-", Format: tc.format}, func(batch read.Batch) {
			batch.Each(func(e *read.Entry) {
				if !e.IsInput() {
					return
				}
				inputs++
				if inputs == count-100 && liveBytes() > before+2<<20 {
					t.Errorf("%s holds over 2 MiB near the end of 8 MB", tc.format)
				}
			})
		})
		if inputs != count+1 {
			t.Errorf("%s: %d inputs", tc.format, inputs)
		}
	}
}

func liveBytes() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// The rate is the same at each size if reading is linear.
func BenchmarkSpacesInJSON(b *testing.B) {
	for _, megabytes := range []int{1, 8} {
		text := `["a",` + strings.Repeat(" ", megabytes<<20) + `"b"]`
		b.Run(fmt.Sprint(megabytes, "MB"), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				entriesOfJSON(text)
			}
		})
	}
}

func TestAListThatIsNoneIsNoted(t *testing.T) {
	for text, want := range map[string]string{
		"x - - [t] \"-\" 408 0\n" + logStart + `"GET /a HTTP/1.1" 200 1`: "--from log",
		"\n" + `{"url": "http://h/"}`:                                    "--from json",
		"[\n":                                                            "--from json",
		"<!DOCTYPE html>":                                                "--from html",
		"<?xml version='1.0'?>\n<urlset>":                                "--from sitemap",
		"id,\"URL\"\r\n1,http://h/":                                      "--from csv",
		"http://h/\n{\"a\"}\n<html>":                                     "",
		`http://h/?q="GET / HTTP/1.1"`:                                   "",
		"[::1]\nurl":                                                     "",
		"/a?fields=id,url":                                               "",
		"<!-- built -->\n<a href='a'>":                                   "--from html",
		"Note: see\n[a](b)":                                              "--from markdown",
		"a{b:url(c)}":                                                    "--from css",
		"page,target\nhttp://h/,http://g/":                               "--from csv",
		"http://h/\n[a](http://h/)\nhttp://h/a](b)":                      "",
		"my notes.pdf\nyour notes.pdf":                                   "",
	} {
		coverage := read.NewCoverage()
		r := read.Reader{Stdin: strings.NewReader(text)}
		r.Read(read.File{Path: "-", Format: read.Lines}, func(batch read.Batch) {
			batch.Each(func(e *read.Entry) { coverage.Add(e) })
		})
		if !strings.Contains(coverage.Misread, want) || want == "" && coverage.Misread != "" {
			t.Errorf("%q: got %q, want %q", text, coverage.Misread, want)
		}
	}
}
