package judge

import (
	"io"
	"iter"
	"maps"
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/compare/regress/known"
)

// A Drift is the result for one input of a baseline. Its value has changes only if the input has drifted,
// and the drift is neither allowed nor known.
type Drift = Judged[regress.Drift]

// A Check is the judge of check, and its summary.
type Check struct {
	Path     string
	Old, New *regress.Baseline // the last part of each baseline, which names its parser and version
	Total    int
	Skipped  int // inputs that the parser skipped when recorded, or skips now
	Compared []regress.Field
	Drifts   *DriftLog
	Groups   []DriftGroup
	*run.Account

	baseline io.Reader
	open     func(recorded *regress.Baseline) (*parsers.Parser, error)
	options  run.Options
}

// Recheck returns the judge of check, which takes its inputs from a baseline. It calls open for the parser
// once it has read the baseline's header.
func Recheck(
	baseline io.Reader, path string, open func(*regress.Baseline) (*parsers.Parser, error),
	o run.Options, log *DriftLog,
) run.Judge[*Drift, *Check] {
	return &Check{Path: path, Drifts: log, baseline: baseline, open: open, options: o}
}

// Judge implements [run.Judge].
func (c *Check) Judge(_ iter.Seq[regress.Input], yield func(*Drift) error) error {
	var p *parsers.Parser
	for part, err := range regress.ReadBaselineParts(c.baseline, c.Path) {
		if err == nil && p == nil {
			p, err = c.open(part)
		}
		if err == nil {
			err = c.judgePart(part, p, yield)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *Check) judgePart(old *regress.Baseline, p *parsers.Parser, yield func(*Drift) error) error {
	drifts, current, err := old.Check(p.Parser)
	if err != nil {
		return maskError(err, c.options.Redactor)
	}
	p.Sign(current)
	c.Old, c.New = old, current
	fields, skipped := old.ComparedWith(current)
	c.Total += old.Len()
	c.Skipped += skipped
	c.Compared = parsers.Union(c.Compared, fields)

	byInput := map[regress.Input]regress.Drift{} // an input's Source makes it unique
	for _, d := range drifts {
		byInput[d.Input] = d
	}
	recorded, unrecorded := maps.Collect(old.All()), current
	for in, answer := range current.All() {
		d := byInput[in]
		d.Input = in
		result := c.judgeDrift(d, recorded[in], answer)
		result.Part, unrecorded = unrecorded, nil
		if err := yield(result); err != nil {
			return err
		}
	}
	return nil
}

func (c *Check) judgeDrift(d regress.Drift, before, now regress.Answer) *Drift {
	if c.New.Parser != c.Old.Parser { // another parser need not give the fields that the recorded one gave
		d.Changes = slices.DeleteFunc(d.Changes, isLost)
	}
	j := ofAnswer(d, now)
	if before.Skip && j.Gap != run.Fault && c.options.Baseline == "" {
		j.Gap = run.Skipped
	}
	if len(d.Changes) == 0 && !now.Skip {
		c.Drifts.grouper.AddUnaffected(d.Input, now.Valid)
	}
	// No cause accounts for a field that a parser no longer gives, or for a frame that now reads another host.
	isOfFrames := c.Old.Parser == regress.BothFrames
	isInexcusable := slices.ContainsFunc(d.Changes, isLost) || isOfFrames && d.Severity() == compare.SeverityDestination
	if len(d.Changes) > 0 && len(c.options.Gate.Allow) > 0 && !isInexcusable {
		f := &j.Findings[0]
		for _, cause := range j.Frames.Causes() {
			f.ExplainedBy = append(f.ExplainedBy, cause.ID)
		}
		if !isOfFrames {
			f.Answers = []regress.Answer{before, now}
		}
	}
	return &Drift{Judgement: j, Value: d}
}

func isLost(c regress.Change) bool { return c.Lost }

// Add implements [run.Judge].
func (c *Check) Add(result *Drift) error {
	if result.Known {
		result.Value.Changes = nil
	}
	plain := result.Value
	result.Value = maskDrift(c.options.Redactor, plain)
	if len(plain.Changes) == 0 {
		return nil
	}
	return c.Drifts.Add(plain, result.Value)
}

// Summary implements [run.Judge].
func (c *Check) Summary(a *run.Account) (_ *Check, coverage run.Coverage) {
	c.Account, c.Groups = a, c.Drifts.Groups()
	if c.Old.Parser == regress.BothFrames {
		coverage.Parsers = []string{known.BothFrames}
	}
	if c.Old.Parser == c.New.Parser && c.Old.AdapterRevision != c.New.AdapterRevision {
		const hint = " adapter has changed since this baseline was recorded, which may show as drift; " +
			"--update takes its answers."
		coverage.Hints = []string{"The " + c.New.Parser + hint}
	}
	return c, coverage
}
