// Package gotest is the example of docs/tasks/parser.md.
package gotest

import (
	"net/url"
	"testing"

	"github.com/urlrift/urlrift/compare/regress"
)

func TestParser(t *testing.T) {
	mine := regress.Func(func(in regress.Input) regress.Answer {
		u, err := url.Parse(in.Text)
		if err != nil {
			return regress.Answer{Error: err.Error()}
		}
		return regress.Answer{Valid: true, Fields: regress.Fields{regress.Path: regress.Some(u.EscapedPath())}}
	})
	regress.HoldTo(t, mine, regress.RFC, regress.Input{Text: "https://example.test/a%2Fb"})
	regress.HoldToBaseline(t, mine, "baseline.jsonl")
}
