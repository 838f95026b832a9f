package judge

import (
	"iter"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress"
)

// A Move is one input under two parsers.
type Move = Judged[regress.Move]

// A Migration is the judge of probe --against, and its summary. Its JSON form is that of --format json.
type Migration struct {
	Parser  parsers.Name `json:"parser"`
	Against parsers.Name `json:"against"`
	regress.Migration
	*run.Account

	From, To *parsers.Parser `json:"-"`
	redactor redact.Redactor
}

// Migrate returns the judge of what changes when one parser takes another's place.
func Migrate(from, to *parsers.Parser, r redact.Redactor) run.Judge[*Move, *Migration] {
	return &Migration{Parser: from.Name, Against: to.Name, From: from, To: to, redactor: r}
}

// Judge implements [run.Judge].
func (m *Migration) Judge(inputs iter.Seq[regress.Input], yield func(*Move) error) (err error) {
	gaps := map[regress.Impact]run.Gap{regress.NoAnswer: run.Fault, regress.Skipped: run.Skipped}
	m.Migration, err = regress.Migrate(m.From.Parser, m.To.Parser, inputs, func(move regress.Move) error {
		return yield(&Move{Judgement: run.Judgement{Gap: gaps[move.Impact]}, Value: maskMove(m.redactor, move)})
	})
	return maskError(err, m.redactor)
}

// Add implements [run.Judge]. Package regress has counted the move already.
func (*Migration) Add(*Move) error { return nil }

// Summary implements [run.Judge].
func (m *Migration) Summary(a *run.Account) (*Migration, run.Coverage) {
	m.Account = a
	for _, g := range m.Impacts {
		for i, example := range g.Examples {
			g.Examples[i] = maskMove(m.redactor, example)
		}
	}
	return m, run.Coverage{}
}
