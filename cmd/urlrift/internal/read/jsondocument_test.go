package read_test

import (
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/compare"
)

func TestAJSONDocument(t *testing.T) {
	checkHoweverSaved(t, read.JSON, `{"é": "x://a", "text": "see http://no/", "logoUrl": "b/ c",
"redirect_uris": ["/d", ""], "properties": {"url": {"type": "string"}},
"dependencies": {"url": "^1", "e": "git+ssh://f"}, "uri": null,
"servers": [{"url": "https://{g}/"}], "$ref": "#/{h}"}`,
		"1:8 x://a", "1:54 b/ c", "2:20 /d (identifier)", "2:26 (empty value)", "3:26 (non-URL value)",
		"3:37 git+ssh://f", "4:22 https://{g}/ (template)", "4:48 #/{h}")
}

func TestWhichStringsOfADocumentAreInputs(t *testing.T) {
	const none, apart = "", "(non-URL value)"
	for text, want := range map[string]string{
		"$id: a b":                          "a b (identifier)",
		"tokenEndpoint: /a\\b":              "/a\\b",
		"BASEURL: a/b":                      "a/b",
		"redirect-uris: [[a b, 'urn:a b']]": apart + "|urn:a b (identifier)",
		"endpoint: 0.0.0.0:4317":            apart,
		"endpoint: collector:4317":          apart,
		"url: 'Note: see'":                  apart,
		"repoURL: git@h:a/b.git":            apart,
		"uses: docker://alpine:3.8":         apart,
		"env: ['HOSTS=http://a:1,http://b:2', '--url=http://a/ --verbose']": apart,
		"'@id': _:b0":                                   "(blank node)",
		"url: page=a/b":                                 "page=a/b",
		"url: {{ .Values.url }}":                        "{{ .Values.url }} (template)",
		"c: {{ x }: 'http://h/'}":                       "http://h/",
		"baseIRI: a/b":                                  "a/b",
		"a: http://h:${{ job.port }}":                   "http://h:${{ job.port }} (template)",
		"url: /$value/a b":                              "/$value/a b",
		"url: &a b c\n$ref: *a":                         apart + "|b c",
		"url: http://$(HOST):$PORT/":                    "http://$(HOST):$PORT/ (template)",
		"url: http://h/?$top=a b":                       "http://h/?$top=a b",
		"next: https:/b.example/":                       "https:/b.example/",
		"next: http:\\\\h":                              "http:\\\\h",
		"a: [https://, 'C:\\b', http://h/ is ours, /a]": none,
		"curl: -s http://h/":                            none,
		"env: [API_URL=/a b, A=http://h/, B=/c, --base-url=/d]": "/a b|http://h/|/d",
		"start: API_URL=http://h/ node a.js":                    none,
		"a: &a [/b, 'http://h/']\nurls: *a\nuris: *a":           "http://h/|/b|(YAML alias node)",
		"urls: &a [/b, *a]":                                     "/b|(YAML alias node)",
	} {
		var got []string
		for _, link := range linksWithColumns(&read.Reader{}, read.File{Format: read.YAML}, text) {
			_, link, _ = strings.Cut(link, " ")
			got = append(got, link)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestWhatIsARecord(t *testing.T) {
	const event = `{"url":"/a","location":{"url":"/b"},"image":"x://c"}`
	for text, want := range map[string]string{
		`{"url":"a","base":"x://h/"}`:                         "1:9 a <- x://h/",
		"{\n" + `"input":"a","base":"x://h/","kind":"img"}`:   "2:10 a <- x://h/",
		"{\n" + `"input":"a","base":"/b","homepage":"x://c"}`: "2:37 x://c",
		"{\n" + `"input":"a b","location":"x://c","n":1}`:     "2:27 x://c",
		`{"input":"a","href":"/b","outcome":"agree"}`:         "1:11 a",
		"{\n" + event[1:]:                     "2:8 /a|2:31 /b|2:45 x://c",
		"[" + event + "]":                     "1:10 /a|1:33 /b|1:47 x://c",
		`[{"href":"/a"},{"n":1},[["x://b"]]]`: "1:11 /a|1:27 x://b",
		`[{"to":"a"},{"url":"b"}]`: `1:2 (no string under "url"; ` +
			`choose among "to" with --column)|1:21 b`,
		`{"input":"a","slip":{"meant":"x://b"}}`:     "1:11 a",
		`[{"href":"/a"},{"url":"b"},{"href":"/c"}]`:  "1:11 /a|1:24 b|1:37 /c",
		`[{"href":"/a","input":"b","docs":"x://c"}]`: "1:24 b|1:35 x://c",
		"{\n// a\n}": "2:1 (at or after line 2, column 1: " +
			"a comment, which JSON does not allow)",
		"{\n\"url\":\"a\",\"n\":1}\n{\"url\":\"b\"}": "2:8 a|3:9 b",
	} {
		got := strings.Join(linksWithColumns(&read.Reader{}, read.File{Format: read.JSON}, text), "|")
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestIndentedJSONOnStandardInputIsJSON(t *testing.T) {
	if got := located(read.Lines, "", strings.NewReader("{\n  \"href\": \"/a\"\n}")); got != "2:12 /a" {
		t.Errorf("got %s", got)
	}
}

func TestWhatAFolderHoldsIsNotTakenForAList(t *testing.T) {
	for _, tc := range []struct {
		format     read.Format
		text, want string
	}{
		{read.JSON, `["1.0", "/a"]`, "1:3 (non-URL value)|1:10 /a"},
		{read.YAML, "{{- if .Values.a }}\nurl: /a\n{{- end }}", "0:0 (YAML template)"},
		{read.YAML, "a: 'echo {{ b }}'\n c: d", "0:0 (yaml: "},
		{read.YAML, "a: ${{ b }}\n c: d", "0:0 (yaml: line 2"},
	} {
		r := &read.Reader{Base: compare.NewBase("http://h/")}
		got := strings.Join(linksWithColumns(r, read.File{Format: tc.format, InFolder: "a"}, tc.text), "|")
		if !strings.HasPrefix(got, tc.want) {
			t.Errorf("%s: got %s", tc.text, got)
		}
	}
}

func TestYAML(t *testing.T) {
	checkHoweverSaved(t, read.YAML, `# http://no/
é: x://a
url: &b !!str "b/ c"
href: *b
list: [1, 'x://d']
$ref: |-
  e
---
- uri: /f
  n: 1
`, "2:4 x://a", "3:16 b/ c", "5:12 x://d", "7:3 e", "9:8 /f")
	for _, piece := range []string{`"a":1,`, "a:\tb\n", "#\n\n"} {
		got := located(read.YAML, "", strings.NewReader("["+strings.Repeat(piece, 1_200_001)))
		if !strings.HasPrefix(got, "failure: the YAML is over") {
			t.Errorf("got %s", got)
		}
	}
	got := linksWithColumns(&read.Reader{}, read.File{Format: read.YAML}, "a: x://b\n---\nc: [\n")
	if len(got) != 2 || !strings.Contains(got[1], "line") {
		t.Errorf("got %q", got)
	}
}

func TestSeveralColumns(t *testing.T) {
	checkData(t, read.JSON, []dataCase{
		{"a.b", `{"a":[{"b":"x"},{"c":1},{"b":["y","z"]}]}`, "1:13 x|1 missing key|1:32 y|1:36 z"},
		{"a.b", `{"a":[{"b":"x"},"y"]}`, "1:13 x|1:18 y"},
		{
			"a.b+a.c", `{"a":{"b":"x"}}` + "\n" + `{"a":null}`,
			"1:12 x|2 missing key|failure: nothing stands under the",
		},
		{"", `[null, {"url":""}, ""]`, "1 empty value|1 empty value|1:21 "},
		{"b+a", `{"a":"x","b":"y"}` + "\n" + `{"a":"z"}`, "1:7 x|1:15 y|2:7 z"},
		{"a+c", `{"a":"x"}` + "\n" + `{"a":"y"}`, "1:7 x|2:7 y|failure: nothing stands under the"},
		{"", `{"url":null}` + "\n" + `{"url":[]}`, "1 empty value|2 empty value"},
	})
	checkData(t, read.YAML, []dataCase{
		{"a.b", "a:\n- b: x\n  url: y", "2:6 x"},
		{"", "%YAML 1.2\n---\na: &b /c\nurl: *b\nuri: *b", "4:6 /c|0 YAML alias node"},
	})
	checkData(t, read.CSV, []dataCase{
		{"c+a", "a,b,c\nx,1,\"y\"\n,2,z", "2:1 x|2:6 y|3 empty cell|3:4 z"},
		{"a+d", "a,b,c\nx,1,y", "failure: no one column is headed "},
	})
}

func TestTheBaseColumn(t *testing.T) {
	for _, tc := range []struct {
		format             read.Format
		column, base, text string
	}{
		{read.CSV, "", "page", "page,url\nx://h/,a\n,b"},
		{read.JSON, "", "page", `{"page":"x://h/","url":"a"}` + "\n" + `{"url":"b","base":"no"}`},
		{read.JSON, "in.to", "in.page", `[{"in":[{"page":"x://h/","to":"a"},{"to":"b"}]}]`},
		{
			read.JSON, "in.*.to", "in.*.page",
			`{"in":{"x":{"to":"a","page":"x://h/"},"y":{"page":"x:/"},"z":{"to":"b"}}}`,
		},
		{read.YAML, "", "page", "- {page: 'x://h/', url: ./a}\n- url: ./b"},
	} {
		r := &read.Reader{Columns: columnsOf(tc.column), BaseColumn: tc.base}
		got := strings.Join(linksWithColumns(r, read.File{Format: tc.format}, tc.text), "|")
		if !strings.Contains(got, "a <- x://h/|") || !strings.HasSuffix(got, "b") {
			t.Errorf("%s: got %s", tc.text, got)
		}
	}
}
