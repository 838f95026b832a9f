package compare_test

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/rfc"
)

// ownCases holds made-up inputs with the records of the independent reference.
// docs/conformance.md says how to add one.
const ownCases = "../testdata/reference.jsonl"

func TestOwnCasesMatchTheReference(t *testing.T) { holdToReference(t, expectations(t, ownCases)) }

// An expectation is one line of a file of the reference's records.
type expectation struct {
	referenceRecord

	Cause compare.CauseID // a label, in causes.jsonl
	Topic string          `json:"kind"` // a label, in field-reports.jsonl
}

// A referenceRecord is the part of a record that the reference gives.
type referenceRecord struct {
	Input string
	Base  compare.Value
	// The reference reads U+FFFD where these have a byte that is not UTF-8.
	InputBytes []byte `json:"input_base64"`
	BaseBytes  []byte `json:"base_base64"`

	Outcome  compare.Outcome
	Severity compare.Severity
	RFC      referenceRFC
	WHATWG   referenceWHATWG

	Differences []referenceDifference // not in the files: see the method differences
}

type referenceDifference struct {
	Component   string
	RFC, WHATWG compare.Value
}

type referenceRFC struct {
	referenceReading

	Kind       rfc.Kind
	Normalized compare.Value
}

type referenceWHATWG struct {
	referenceReading

	Origin, Failure  compare.Value
	ValidationErrors []string `json:"validation_errors"`
}

type referenceReading struct {
	Valid                                                     bool
	Href, Scheme, Userinfo, Host, Port, Path, Query, Fragment compare.Value
	RequestTarget                                             compare.Value `json:"request_target"`
}

func (r *referenceRecord) compare() compare.Result {
	input := regress.Input{Text: r.Input, Base: r.Base}
	if r.InputBytes != nil {
		input.Text = string(r.InputBytes)
	}
	if r.BaseBytes != nil {
		input.Base.Text = string(r.BaseBytes)
	}
	return input.Compare()
}

func (r *referenceReading) components() compare.Components {
	return compare.Components{r.Scheme, r.Userinfo, r.Host, r.Port, r.Path, r.Query, r.Fragment}
}

// differences follow from the two readings, where WHATWG has one.
func (r *referenceRecord) differences() []referenceDifference {
	list := []referenceDifference{}
	if !r.WHATWG.Valid {
		return list
	}
	byRFC, byWHATWG := r.RFC.components(), r.WHATWG.components()
	for c := compare.Scheme; c <= compare.Fragment; c++ {
		if byRFC[c] != byWHATWG[c] {
			list = append(list, referenceDifference{c.String(), byRFC[c], byWHATWG[c]})
		}
	}
	return list
}

// expectations fails on a key that it does not know, so that none goes unchecked.
func expectations(tb testing.TB, path string) []expectation {
	tb.Helper()
	file, err := os.Open(path)
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	var lines io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		lines, err = gzip.NewReader(file)
		if err != nil {
			tb.Fatal(err)
		}
	}
	decoder := json.NewDecoder(lines)
	decoder.DisallowUnknownFields()
	var list []expectation
	for decoder.More() {
		var e expectation
		if err := decoder.Decode(&e); err != nil {
			tb.Fatalf("%s, record %d: %v", path, len(list)+1, err)
		}
		list = append(list, e)
	}
	if len(list) == 0 {
		tb.Fatalf("%s has no records", path)
	}
	return list
}

// decodeRecord goes through the record's JSON, so that a test covers that too.
func decodeRecord[T any](t *testing.T, r compare.Result) T {
	t.Helper()
	record := r.Record()
	var decoded T
	if err := json.Unmarshal(record.AppendJSON(nil), &decoded); err != nil {
		t.Fatalf("%+q: %v", r.Input, err)
	}
	return decoded
}

func holdToReference(t *testing.T, list []expectation) {
	t.Helper()
	const mostShown = 10
	var wrong, rejected int
	for _, e := range list {
		result := e.compare()
		holdToInvariants(t, result)
		got := decodeRecord[referenceRecord](t, result)
		want := e.referenceRecord
		want.Differences = want.differences()
		if !want.RFC.Valid {
			// The reference gives no kind here. A valid input has one even if its base is not valid.
			want.RFC.Kind = kindAsWritten(want.Input)
		}
		if !want.WHATWG.Valid {
			rejected++
		}
		if reflect.DeepEqual(want, got) {
			continue
		}
		wrong++
		if wrong <= mostShown {
			diff := cmp.Diff(want, got, cmp.AllowUnexported(referenceRFC{}, referenceWHATWG{}))
			t.Errorf("%+q against %+q (-want +got):\n%s", want.Input, want.Base.Text, diff)
		}
	}
	t.Logf("%d of %d right; WHATWG rejects %d", len(list)-wrong, len(list), rejected)
}

func kindAsWritten(input string) rfc.Kind {
	ref, err := rfc.Parse(input)
	if err != nil {
		return ""
	}
	return ref.Kind()
}
