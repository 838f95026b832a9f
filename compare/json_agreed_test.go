package compare_test

import (
	"testing"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

func TestAResultWritesWhatItsRecordDoes(t *testing.T) {
	agreed := 0
	hold := func(in regress.Input) {
		r := in.Compare()
		if r.Outcome != compare.Agree {
			return
		}
		agreed++
		rec := r.Record()
		rec.Source, rec.Location = `a"b:1`, compare.Location{File: `a"b`, Line: 1}
		if got, want := r.AppendAgreedJSON(nil, rec.Location), rec.AppendJSON(nil); string(got) != string(want) {
			t.Fatalf("got  %s\nwant %s", got, want)
		}
	}
	hold(regress.Input{Text: "blob:http://a%22b/"})
	hold(regress.Input{Text: "a", Base: regress.Some("http://h/#\"\xff")})
	for in := range regress.Generate(24) {
		if hold(in); agreed == 10_000 {
			break
		}
	}
}
