package explain

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/whatwg"
)

// holdToReading checks that the steps end in r's reading, and give a reason for each change.
func holdToReading(t *testing.T, r compare.Result) {
	t.Helper()
	if r.Outcome == compare.Refused {
		return
	}
	fail := func(format string, args ...any) {
		t.Helper()
		t.Fatalf("%q against %q in %q: "+format, append([]any{r.Input, r.Base.String(), r.Encoding}, args...)...)
	}
	rec := r.Record()
	shown := NewWorking(&r, &rec)
	steps := shown.steps(WHATWGStates)
	last := steps[len(steps)-1]
	switch {
	case !rec.WHATWG.Valid:
		if !strings.HasPrefix(last.Action, "failure: ") || !strings.Contains(last.Action, r.Failure().String()) {
			fail("the last step is %q, want the failure %s", last.Action, r.Failure())
		}
	case last.Text != rec.WHATWG.Href:
		fail("the steps end in %q, want %q", last.Text.Text, rec.WHATWG.Href.Text)
	default:
		for c, value := range rec.WHATWG.Components {
			own := slices.DeleteFunc(slices.Clone(steps), func(s Step) bool {
				return !slices.Contains(s.Components, compare.Component(c)) || s.State == "URL serializer"
			})
			if value.Present && (len(own) == 0 || own[len(own)-1].Text != value && !own[len(own)-1].Clipped) {
				fail("the steps of the %s are %v, and its value is %q", compare.Component(c), own, value.Text)
			}
			if len(own) == 2 && strings.HasPrefix(own[0].Action, "take") &&
				strings.HasSuffix(own[1].Action, "is now") &&
				strings.HasPrefix(own[0].Text.Text, "/") {
				fail("no step says why: %v", own)
			}
		}
	}

	rows := shown.Rows
	for _, d := range rec.Differences {
		if rows[d.Component].Workings != Part {
			fail("the %s differs, but its row has %q", d.Component, rows[d.Component].Workings)
		}
	}
	parts := slices.ContainsFunc(rows, func(row Row) bool { return row.Workings == Part })
	isAboutInput := r.Outcome != compare.Neither && rec.WHATWG.BaseFailure == 0
	if isAboutInput && parts != r.Outcome.Diverges() {
		fail("the outcome is %s, but the rows are %v", r.Outcome, rows)
	}
}

func TestStepsEndInTheHrefOfGeneratedInputs(t *testing.T) {
	encodings := []whatwg.Encoding{"windows-1251", "shift_jis", "iso-2022-jp", "gb18030"}
	count := 0
	for in := range regress.Generate(15) {
		r := in.Compare()
		holdToReading(t, r)
		if strings.Contains(r.Input, "?") {
			holdToReading(t, compare.CompareEncoded(r.Input, r.Base, encodings[count%len(encodings)]))
		}
		count++
		if count == 10000 {
			break
		}
	}
}

func TestStepsEndInTheHrefOfEveryASCIICharacter(t *testing.T) {
	for _, pattern := range []string{
		"http://a*b:c*d@h/", "x://a*b/", "http://a*b/", "http://h/a*b", "x:/a*b", "x:a*b", "http://h/?a*b", "x:?a*b",
		"x:#a*b",
	} {
		for c := range rune(0x81) {
			holdToReading(t, compare.Compare(strings.ReplaceAll(pattern, "*", string(c)), nil))
		}
	}
}

func openSuite(t *testing.T, name string) *os.File {
	t.Helper()
	folder := os.Getenv("URLRIFT_SUITES")
	if folder == "" {
		t.Skip("URLRIFT_SUITES does not name the folder of public test data")
	}
	file, err := os.Open(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func TestStepsEndInTheHrefOfAwkwardInputs(t *testing.T) {
	lines, err := gzip.NewReader(openSuite(t, "awkward.jsonl.gz"))
	if err != nil {
		t.Fatal(err)
	}
	count := 0
	for decoder := json.NewDecoder(lines); decoder.More(); count++ {
		var in regress.Input
		if err := decoder.Decode(&in); err != nil {
			t.Fatal(err)
		}
		holdToReading(t, in.Compare())
	}
	if count != 20000 {
		t.Errorf("read %d inputs, want 20000", count)
	}
}

func TestStepsEndInTheHrefOfWPT(t *testing.T) {
	var entries []json.RawMessage
	if err := json.NewDecoder(openSuite(t, "wpt/urltestdata.json")).Decode(&entries); err != nil {
		t.Fatal(err)
	}
	count := 0
	for _, entry := range entries {
		if entry[0] == '"' { // a comment
			continue
		}
		var in regress.Input
		if err := json.Unmarshal(entry, &in); err != nil {
			t.Fatal(err)
		}
		holdToReading(t, in.Compare())
		count++
	}
	if count != 891 {
		t.Errorf("read %d inputs, want 891", count)
	}
}
