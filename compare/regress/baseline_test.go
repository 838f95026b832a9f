package regress_test

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/compare/regress"
)

func read(t *testing.T, text string) *regress.Baseline {
	t.Helper()
	b, err := regress.ReadBaseline(strings.NewReader(text), "f")
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func written(t *testing.T, b *regress.Baseline) string {
	t.Helper()
	var text bytes.Buffer
	if err := b.Write(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func drift(t *testing.T, b *regress.Baseline, p regress.Parser) (list []string) {
	t.Helper()
	drifts, _, err := b.Check(p)
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range drifts {
		for _, c := range d.Changes {
			list = append(list, fmt.Sprintf("%s %s %s", d.Input.Source, c.Field, c.Severity))
		}
	}
	return list
}

func stored(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("../../testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Every release must read these files whole.
func TestVersion1(t *testing.T) {
	text := stored(t, "baseline-v1.jsonl")
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
		b := read(t, saved)
		if got := drift(t, b, nil); len(got) > 0 || b.Len() != 6 || written(t, b) != text {
			t.Errorf("%d inputs, drift %v, written as\n%s", b.Len(), got, written(t, b))
		}
	}
	text = stored(t, "baseline-v1-exec.jsonl")
	if got := written(t, read(t, text)); got != text {
		t.Errorf("written as\n%s", got)
	}
}

func TestNoByteIsLost(t *testing.T) {
	inputs := append(first(2000, 9), regress.Input{Text: "\xff\x00\r\n\u2028", Base: regress.Some("x:/\xfe")},
		regress.Input{Base: regress.Some("")},
		regress.Input{Text: strings.Repeat("/", 2000)})
	for _, p := range []regress.Parser{nil, regress.RFC} {
		b, err := regress.Snapshot(p, slices.Values(inputs))
		if err != nil {
			t.Fatal(err)
		}
		b = read(t, written(t, b))
		var got []regress.Input
		for in := range b.All() {
			got = append(got, regress.Input{Text: in.Text, Base: in.Base})
		}
		if drifts := drift(t, b, p); !slices.Equal(got, inputs) || len(drifts) > 0 {
			t.Errorf("%v: the inputs changed, or there is drift: %v", p, drifts)
		}
	}
}

func TestDriftIsGravestFirst(t *testing.T) {
	b := read(t, `{"urlrift":"baseline","version":1,"parser":"x","inputs":5}
{"input":"http://h/","valid":true,"host":"H"}
{"input":"http://[","valid":false,"error":"in other words"}
{"input":"http://h/","valid":false}
{"input":"http://h/?","valid":true,"query":null,"host":"g"}
{"input":"http://h/a","valid":true,"href":"http://h/b"}`)
	want := []string{
		"f:5 host destination", "f:5 query content", "f:6 href path", "f:4 valid verdict", "f:2 host spelling",
	}
	if got := drift(t, b, regress.WHATWG); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestADamagedBaselineNeverPasses(t *testing.T) {
	text := stored(t, "baseline-v1.jsonl")
	for end := range len(text) - 1 {
		if _, err := regress.ReadBaseline(strings.NewReader(text[:end]), "f"); err == nil ||
			!strings.HasPrefix(err.Error(), "f:") {
			t.Fatalf("cut at byte %d: %v", end, err)
		}
	}
	for damaged, want := range map[string]string{
		strings.Replace(text, "\n", "\n<<<<<<< HEAD\n", 1):        "f:2: a merge conflict marker",
		strings.Replace(text, `"version":1`, `"version":2`, 1):    "f:1: format version 2 is newer",
		strings.Replace(text, `"valid":true`, `"valid":"yes"`, 1): "f:2: a truncated or damaged line",
		strings.Replace(text, `"inputs":6`, `"inputs":5`, 1):      "f:1: the header says 5",
		"[\n{\"input\":":  "f:2: truncated",
		`[{"input": ""}]`: "f#1: not a case",
	} {
		if _, err := regress.ReadBaseline(strings.NewReader(damaged), "f"); err == nil ||
			!strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// printer stands in for a *testing.T.
type printer struct{}

func (printer) Helper()                           {}
func (printer) Errorf(format string, args ...any) { fmt.Printf(format+"\n", args...) }

var hostname = regress.Func(func(in regress.Input) regress.Answer {
	u, err := url.Parse(in.Text)
	if err != nil {
		return regress.Answer{Error: err.Error()}
	}
	return regress.Answer{Valid: true, Fields: regress.Fields{regress.Host: regress.Some(u.Hostname())}}
})

func ExampleHoldTo() {
	t := printer{} // in a test, its *testing.T
	regress.HoldTo(t, hostname, regress.WHATWG,
		regress.Input{Text: "https://example.test/"},
		regress.Input{Text: "https://0x7f.1/"},
	)
	// Output:
	// "https://0x7f.1/"
	// 	host is "0x7f.1", want "127.0.0.1"
}

func ExampleHoldToBaseline() {
	t := printer{} // in a test, its *testing.T
	regress.HoldToBaseline(t, hostname, "../../testdata/baseline-v1-exec.jsonl")
	// Output:
	// ../../testdata/baseline-v1-exec.jsonl:2: "https://example.test/"
	// 	query is no longer given
	// ../../testdata/baseline-v1-exec.jsonl:4: "http://[::1]/"
	// 	fault is absent, want "crash"
}

func TestACrashOnASkippedInputIsDrift(t *testing.T) {
	b, err := regress.Snapshot(always(regress.Answer{Skip: true}),
		slices.Values([]regress.Input{{Text: "x:", Source: "f"}}))
	if err != nil {
		t.Fatal(err)
	}
	if got := drift(t, b, always(regress.Answer{Fault: regress.Crash})); !slices.Equal(got,
		[]string{"f fault verdict"}) {
		t.Errorf("got %q", got)
	}
}

func TestARequestTargetNamesNoHost(t *testing.T) {
	target := func(text string) regress.Func {
		return always(regress.Answer{Valid: true, Fields: regress.Fields{regress.RequestTarget: regress.Some(text)}})
	}
	b, err := regress.Snapshot(target("/a"), slices.Values([]regress.Input{{Text: "http://h/a", Source: "f"}}))
	if err != nil {
		t.Fatal(err)
	}
	if got := drift(t, b, target("a")); !slices.Equal(got, []string{"f request_target path"}) {
		t.Errorf("got %q", got)
	}
}
