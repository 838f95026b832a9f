package judge

import (
	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/compare/regress"
)

// A Move is one input under two parsers, as it may be shown.
type Move struct {
	regress.Move
	Marks
}

// A Migration is all that probe --against says. Its JSON form is that of --format json.
type Migration struct {
	Parser  parsers.Name `json:"parser"`
	Against parsers.Name `json:"against"`
	regress.Migration
	*run.Account

	From, To string `json:"-"` // the titles of the parsers
}

// Migrate is the judge of probe --against.
func Migrate(from, to *parsers.Parser) run.Judge[Move, *Migration] {
	gaps := map[regress.Impact]run.Gap{regress.NoAnswer: run.Fault, regress.Skipped: run.Skipped}
	return func(r *run.Run, stream run.Stream[Move]) (*Migration, error) {
		m, err := regress.Migrate(from.Parser, to.Parser, r.Inputs(), func(move regress.Move) error {
			marks := count(r, &run.Judgement{Gap: gaps[move.Impact]})
			if stream.Append == nil {
				return nil
			}
			return stream.Put(Move{r.Redactor.Move(move), marks})
		})
		if err != nil {
			return nil, hideProgramOutput(r, err)
		}
		for _, g := range m.Impacts {
			for i := range g.Examples {
				g.Examples[i] = r.Redactor.Move(g.Examples[i])
			}
		}
		return &Migration{from.Name, to.Name, m, &r.Account, from.String(), to.String()}, nil
	}
}
