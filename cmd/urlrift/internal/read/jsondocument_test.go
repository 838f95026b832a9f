package read_test

import (
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
)

func TestAJSONDocument(t *testing.T) {
	testkit.CheckHoweverSaved(t, read.JSON, `{"é": "x://a", "text": "see http://no/", "logoUrl": "b c",
"redirect_uris": ["/d", ""], "properties": {"url": {"type": "string"}},
"dependencies": {"url": "^1", "e": "git+ssh://f"}, "uri": null,
"servers": [{"url": "https://{g}/"}], "$ref": "#/{h}"}`,
		"1:8 x://a", "1:54 b c", "2:20 /d (identifier)", "2:26 (empty value)", "3:37 git+ssh://f",
		"4:22 https://{g}/ (template)", "4:48 #/{h}")
	testkit.CheckHoweverSaved(t, read.JSON, `{"a":`+strings.Repeat("[", 200)+strings.Repeat("]", 200)+"}",
		"0:0 (values are nested more than 200 deep)")
}

func TestOnlyAPackagesNameIsNoKeyOfAURL(t *testing.T) {
	testkit.CheckData(t, read.JSON, []testkit.DataCase{
		{"", `{"scripts":{"$ref":"a","url":"no"},"dependencies":[{"url":"b"}]}`, "1:21 a|1:60 b"},
		{"", `{"repository":{"url":"git@h:a/b.git"}}`, "1 Git remote"},
	})
}

func TestOneObjectMayBeARecord(t *testing.T) {
	for text, want := range map[string]string{
		`{"url":"a","base":"x://h/"}`: "a <- x://h/",
		`{"url":"a","b":"x://c"}`:     "a|1:17 x://c",
		"{\n// a\n}":                  "(at or after line 2, column 1",
	} {
		got := strings.Join(testkit.LinksWithColumns(&read.Reader{}, read.File{Format: read.JSON}, text), "|")
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestYAML(t *testing.T) {
	testkit.CheckHoweverSaved(t, read.YAML, `# http://no/
é: x://a
url: &b !!str "b c"
href: *b
list: [1, 'x://d']
$ref: |-
  e
---
- uri: f
  n: 1
`, "0:0 (YAML alias node)", "2:4 x://a", "3:16 b c", "5:12 x://d", "7:3 e", "9:8 f")
	if got := testkit.Located(
		read.YAML, "", strings.NewReader(strings.Repeat("[,", 1_000_001)),
	); !strings.HasPrefix(got, "failure: the YAML has over") {
		t.Errorf("got %s", got)
	}
	got := testkit.LinksWithColumns(&read.Reader{}, read.File{Format: read.YAML}, "a: x://b\n---\nc: [\n")
	if len(got) != 2 || !strings.Contains(got[1], "line") {
		t.Errorf("got %q", got)
	}
}

func TestSeveralColumns(t *testing.T) {
	testkit.CheckData(t, read.JSON, []testkit.DataCase{
		{"a.b", `{"a":[{"b":"x"},{"c":1},{"b":["y","z"]}]}`, "1:13 x|1 missing key|1:32 y|1:36 z"},
		{"a.b", `{"a":[{"b":"x"},"y"]}`, "1:13 x|1:18 y"},
		{
			"a.b+a.c", `{"a":{"b":"x"}}` + "\n" + `{"a":null}`,
			"1:12 x|2 missing key|2 missing key|failure: nothing stands under the",
		},
		{"", `[null, {"url":""}, ""]`, "1 empty value|1 empty value|1:21 "},
		{"b+a", `{"a":"x","b":"y"}` + "\n" + `{"a":"z"}`, "1:7 x|1:15 y|2:7 z"},
		{"a+c", `{"a":"x"}` + "\n" + `{"a":"y"}`, "1:7 x|2:7 y|failure: nothing stands under the"},
		{"", `{"url":null}` + "\n" + `{"url":[]}`, "1 empty value|2 empty value"},
	})
	testkit.CheckData(t, read.YAML, []testkit.DataCase{
		{"a.b", "a:\n- b: x\n  url: y", "2:6 x"},
		{"", "%YAML 1.2\n---\na: &b c\nurl: *b\nuri: *b", "0 YAML alias node|0 YAML alias node|4:6 c"},
	})
	testkit.CheckData(t, read.CSV, []testkit.DataCase{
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
		{read.YAML, "", "page", "- {page: 'x://h/', url: a}\n- url: b"},
	} {
		r := &read.Reader{Columns: testkit.Columns(tc.column), BaseColumn: tc.base}
		got := strings.Join(testkit.LinksWithColumns(r, read.File{Format: tc.format}, tc.text), "|")
		if !strings.Contains(got, " a <- x://h/|") || !strings.HasSuffix(got, " b") {
			t.Errorf("%s: got %s", tc.text, got)
		}
	}
}
