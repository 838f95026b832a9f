// Package gotest is the example of docs/tasks/parser.md.
package gotest

import (
	"bytes"
	"flag"
	"net/url"
	"os"
	"slices"
	"testing"

	"github.com/urlrift/urlrift/compare/regress"
)

var update = flag.Bool("update", false, "record baseline.jsonl and known.jsonl anew")

func TestParser(t *testing.T) {
	mine := regress.Func(func(in regress.Input) regress.Answer {
		u, err := url.Parse(in.Text)
		if err != nil {
			return regress.Answer{Error: err.Error()}
		}
		return regress.Answer{Valid: true, Fields: regress.Fields{regress.Path: regress.Some(u.EscapedPath())}}
	})
	regress.HoldTo(t, mine, regress.RFC, regress.Input{Text: "https://example.test/a%2Fb"})
	if *update {
		inputs := []regress.Input{
			{Text: "https://example.test/a%2Fb"},
			{Text: "https://example.test/a b"},
			{Text: "https://example.test/%zz"},
		}
		recordBaseline(t, mine, inputs)
	}
	regress.HoldToBaseline(t, mine, "baseline.jsonl")
	known := regress.KnownDepartures{Path: "known.jsonl", Update: *update}
	known.HoldTo(t, mine, regress.RFC, regress.Input{Text: "https://example.test/a b"})
}

func recordBaseline(t *testing.T, p regress.Parser, inputs []regress.Input) {
	t.Helper()
	baseline, err := regress.Snapshot(p, slices.Values(inputs))
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := baseline.Write(&file); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile("baseline.jsonl", file.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}
