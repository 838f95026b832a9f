package judge

import (
	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/compare/regress"
)

// Snapshot is the judge of snapshot, which has no results but the baseline.
func Snapshot(p *parsers.Parser) run.Judge[struct{}, *run.Account] {
	return func(r *run.Run, _ run.Stream[struct{}]) (*run.Account, error) {
		for part, err := range regress.SnapshotParts(p.Parser, r.Inputs()) {
			if err != nil {
				return nil, err
			}
			if err := r.Record(p.Labels(), part); err != nil {
				return nil, err
			}
			for in, answer := range part.All() {
				if answer.Fault != "" && r.Account.ByGap[run.Fault] == 0 {
					r.Warnf("%s: %s: %s", in.Source, answer.Fault, answer.Error)
				}
				count(r, new(ofAnswer(in, answer, nil)))
			}
		}
		return &r.Account, nil
	}
}
