package compare_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/compare"
)

func suite(tb testing.TB, name string) string {
	tb.Helper()
	folder := os.Getenv("URLRIFT_SUITES")
	if folder == "" {
		tb.Skip("URLRIFT_SUITES does not name the folder of public test data")
	}
	return filepath.Join(folder, name)
}

func TestSuitesMatchTheReference(t *testing.T) {
	for name, count := range map[string]int{"awkward.jsonl.gz": 20000, "field-reports.jsonl": 29} {
		t.Run(name, func(t *testing.T) {
			list := expectations(t, suite(t, name))
			if len(list) != count {
				t.Errorf("read %d records, want %d", len(list), count)
			}
			holdToReference(t, list)
		})
	}
}

func TestExpectedRecords(t *testing.T) {
	path := os.Getenv("URLRIFT_EXPECTED")
	if path == "" {
		t.Skip("URLRIFT_EXPECTED does not name a further file of the reference's records")
	}
	holdToReference(t, expectations(t, path))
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
		if ids := causeIDs(r); !ids[want.Cause] || len(ids) > 2 || r.Outcome != want.Outcome ||
			r.Severity != want.Severity {
			t.Errorf("%q: got %v, %s, %s; want %s, %s, %s",
				want.Input, ids, r.Outcome, r.Severity, want.Cause, want.Outcome, want.Severity)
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
