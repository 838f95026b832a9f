package judge

import (
	"fmt"
	"iter"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress"
)

// Snapshot is the judge of snapshot, which has no findings, and yields the parts of a baseline.
func Snapshot(p *parsers.Parser) run.Judge[*run.Judgement, *run.Account] { return &snapshot{parser: p} }

type snapshot struct {
	parser     *parsers.Parser
	firstFault []string // the message of the first fault, which the summary shows as a hint
}

func (s *snapshot) Judge(inputs iter.Seq[regress.Input], yield func(*run.Judgement) error) error {
	for part, err := range regress.SnapshotParts(s.parser.Parser, inputs) {
		if err != nil {
			return maskError(err, redact.Redactor{})
		}
		s.parser.Sign(part)
		unrecorded := part
		for in, answer := range part.All() {
			if answer.Fault != "" && s.firstFault == nil {
				s.firstFault = []string{
					fmt.Sprintf("%s: %s: %s", in.Source, answer.Fault, redact.Credentials.Message(answer.Error)),
				}
			}
			j := ofAnswer(regress.Drift{Input: in}, answer)
			j.Part, unrecorded = unrecorded, nil
			if err := yield(&j); err != nil {
				return err
			}
		}
	}
	return nil
}

func (*snapshot) Add(*run.Judgement) error { return nil }

func (s *snapshot) Summary(a *run.Account) (*run.Account, run.Coverage) {
	return a, run.Coverage{Hints: s.firstFault}
}
