package study_test

import (
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/study"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

func TestProbeInputs(t *testing.T) {
	has := map[regress.Input]bool{}
	for in := range study.ProbeInputs {
		if in.Source == "" {
			t.Errorf("%q names no family", in.Text)
		}
		in.Source = ""
		if has[in] {
			t.Errorf("%q against %q comes twice", in.Text, in.Base.Text)
		}
		has[in] = true
	}
	if len(has) > 10_000 {
		t.Errorf("there are %d inputs", len(has))
	}
	var examples []compare.Example
	for _, lesson := range study.Set() {
		examples = append(examples, lesson.Example)
	}
	for _, cause := range compare.Catalogue() {
		examples = append(examples, cause.Examples...)
	}
	for _, e := range examples {
		if !has[regress.Input{Text: e.Input, Base: compare.Value{Text: e.Base, Present: e.Base != ""}}] {
			t.Errorf("%q against %q is missing", e.Input, e.Base)
		}
	}
}
