package compare_test

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

func suite(tb testing.TB, name string) string {
	tb.Helper()
	folder := os.Getenv("URLRIFT_SUITES")
	if folder == "" {
		tb.Skip("URLRIFT_SUITES does not name the folder of public test data")
	}
	return filepath.Join(folder, name)
}

// An expectation is the part of a record that the reference gives.
type expectation struct {
	Input    string
	Base     compare.Value
	Cause    compare.CauseID
	Outcome  compare.Outcome
	Severity compare.Severity
	RFC      expectedReading
	WHATWG   struct {
		expectedReading
		Href, Origin, Failure *string
		ValidationErrors      []string `json:"validation_errors"`
	}
}

type expectedReading struct {
	Valid                                               bool
	Scheme, Userinfo, Host, Port, Path, Query, Fragment *string
	RequestTarget                                       *string `json:"request_target"`
}

func (e *expectation) compare() compare.Result {
	return regress.Input{Text: e.Input, Base: e.Base}.Compare()
}

func expectations(tb testing.TB, path string) (list []expectation) {
	tb.Helper()
	file, err := os.Open(path)
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	var r io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		if r, err = gzip.NewReader(file); err != nil {
			tb.Fatal(err)
		}
	}
	for decoder := json.NewDecoder(r); decoder.More(); {
		var e expectation
		if err := decoder.Decode(&e); err != nil {
			tb.Fatal(err)
		}
		list = append(list, e)
	}
	return list
}

// holdToReference goes through the record's JSON, so that it tests that too.
func holdToReference(t *testing.T, path string, count int) {
	t.Helper()
	list := expectations(t, path)
	if count > 0 && len(list) != count {
		t.Errorf("read %d records, want %d", len(list), count)
	}
	wrong := 0
	for _, want := range list {
		holdToInvariants(t, want.compare())
		record := want.compare().Record()
		var got expectation
		if err := json.Unmarshal(record.AppendJSON(nil), &got); err != nil {
			t.Fatal(err)
		}
		if !want.WHATWG.Valid {
			got.WHATWG.ValidationErrors, want.WHATWG.ValidationErrors = nil, nil
		}
		if !reflect.DeepEqual(want, got) {
			if wrong++; wrong <= 10 {
				t.Errorf("%+q against %+q (-want +got):\n%s", want.Input, want.Base.Text, cmp.Diff(want, got, cmp.AllowUnexported(got.WHATWG)))
			}
		}
	}
	t.Logf("%d of %d right", len(list)-wrong, len(list))
}

func TestAwkward(t *testing.T)      { holdToReference(t, suite(t, "awkward.jsonl.gz"), 20000) }
func TestFieldReports(t *testing.T) { holdToReference(t, suite(t, "field-reports.jsonl"), 29) }

func TestExpectedRecords(t *testing.T) {
	path := os.Getenv("URLRIFT_EXPECTED")
	if path == "" {
		t.Skip("URLRIFT_EXPECTED does not name a further file of the reference's records")
	}
	holdToReference(t, path, 0)
}

func webList(tb testing.TB) []string {
	tb.Helper()
	data, err := os.ReadFile(suite(tb, "web-48k.txt"))
	if err != nil {
		tb.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(strings.TrimPrefix(string(data), "\ufeff"), "\n"), "\n")
}

func TestWebList(t *testing.T) {
	got := map[compare.Outcome]int{}
	for _, input := range webList(t) {
		r := compare.Compare(input, nil)
		got[r.Outcome]++
		holdToInvariants(t, r)
	}
	want := map[compare.Outcome]int{compare.Agree: 47668, compare.WHATWGOnly: 341, compare.RFCOnly: 1}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestLabelledCauses(t *testing.T) {
	list := expectations(t, suite(t, "causes.jsonl"))
	for _, want := range list {
		r := want.compare()
		if ids := causeIDs(r); !ids[want.Cause] || len(ids) > 2 || r.Outcome != want.Outcome || r.Severity != want.Severity {
			t.Errorf("%q: got %v, %s, %s; want %s, %s, %s", want.Input, ids, r.Outcome, r.Severity, want.Cause, want.Outcome, want.Severity)
		}
	}
	if len(list) != 46 {
		t.Errorf("read %d causes, want 46", len(list))
	}
}

func TestAwkwardIsRespelled(t *testing.T) {
	wanted, offered := 0, 0
	for _, e := range expectations(t, suite(t, "awkward.jsonl.gz")) {
		r := e.compare()
		if r.WHATWG.Valid() && r.Outcome != compare.Agree {
			wanted++
			if _, ok := r.Portable(); ok {
				offered++
			}
		}
	}
	t.Logf("%d of %d have a portable spelling", offered, wanted)
	if offered*100 < wanted*97 {
		t.Error("that is under 97%")
	}
}
