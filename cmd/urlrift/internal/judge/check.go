package judge

import (
	"maps"
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
	"github.com/urlrift/urlrift/compare/regress"
)

// A Check is what came of running a baseline's inputs again.
type Check struct {
	Path     string
	Old, New *regress.Baseline // for their labels
	Total    int
	Skipped  int // then or now
	Compared []regress.Field
	Drifts   *DriftLog // without the accepted ones
	Groups   []DriftGroup
	*run.Account

	// unlabelled has the new entries of --update, whose groups are known only at the end.
	unlabelled map[*store.Entry]regress.Class
}

// Recheck is the judge of check. Its result for an input is the drift that is not
// accepted, which may be none. It gets its parser once the baseline has said what it
// records, and gives no verdict before it has met any damage to that.
func Recheck(path string, open func(recorded *regress.Baseline) (*parsers.Parser, error)) run.Judge[regress.Drift, *Check] {
	return func(r *run.Run, stream run.Stream[regress.Drift]) (*Check, error) {
		file, err := r.OpenBaseline(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		c := &Check{Path: path, Drifts: NewDriftLog(r.Redactor, r.AtExit), Account: &r.Account, unlabelled: map[*store.Entry]regress.Class{}}
		var p *parsers.Parser
		for part, err := range regress.ReadBaselineParts(file, path) {
			if err == nil && p == nil {
				p, err = open(part)
			}
			if err == nil {
				err = c.addPart(r, part, p, stream)
			}
			if err != nil {
				return nil, err
			}
		}
		c.finish()
		return c, nil
	}
}

func (c *Check) addPart(r *run.Run, old *regress.Baseline, p *parsers.Parser, stream run.Stream[regress.Drift]) error {
	drifts, current, err := old.Check(p.Parser)
	if err != nil {
		return hideProgramOutput(r, err)
	}
	c.Old, c.New = old, p.Labels()
	fields, skipped := old.ComparedWith(current)
	c.Total += old.Len()
	c.Skipped += skipped
	c.Compared = parsers.Union(c.Compared, fields)

	byInput := map[regress.Input]regress.Drift{} // an input's Source makes it unique
	for _, d := range drifts {
		byInput[d.Input] = d
	}
	recorded := maps.Collect(old.All())
	for in, answer := range current.All() {
		d := byInput[in]
		d.Input = in
		if c.New.Parser != c.Old.Parser { // it never gave the fields that the other did
			d.Changes = slices.DeleteFunc(d.Changes, isLost)
		}
		j := ofAnswer(in, answer, d.Changes)
		if len(j.Findings) > 0 && r.Gate.Allow.IsSet() {
			for _, cause := range in.Compare().Causes() {
				j.Findings[0].Causes = append(j.Findings[0].Causes, cause.ID)
			}
		}
		if len(j.Findings) > 0 && c.Old.Parser != regress.BothFrames && !slices.ContainsFunc(d.Changes, isLost) {
			j.Findings[0].Allowed = r.Gate.Allow.HasNormalization() && regress.SameWhenNormalized(recorded[in], answer)
		}
		if len(j.Findings) == 0 && !answer.Skip {
			c.Drifts.AddSteady(in, answer.Valid)
		}
		if recorded[in].Skip && r.Baseline == "" {
			j.Gap = run.Skipped
		}
		if err := c.addInput(r, &j, d, stream); err != nil {
			return err
		}
	}
	return r.Record(c.New, current)
}

func isLost(c regress.Change) bool { return c.Lost }

func (c *Check) addInput(r *run.Run, j *run.Judgement, d regress.Drift, stream run.Stream[regress.Drift]) error {
	count(r, j)
	switch {
	case len(j.Findings) == 0, j.Known:
		d.Changes = nil
	default:
		class, err := c.Drifts.Add(d)
		if err != nil {
			return err
		}
		if entry := j.Findings[0].Recorded; entry != nil {
			c.unlabelled[entry] = class
		}
	}
	if stream.Append == nil {
		return nil
	}
	return stream.Put(r.Redactor.Drift(d))
}

func (c *Check) finish() {
	if c.Old.Parser == c.New.Parser && c.Old.AdapterRevision != c.New.AdapterRevision {
		c.Hints = append(c.Hints, "The "+c.New.Parser+" adapter has changed since this baseline was recorded, which may show as drift; --update takes its answers.")
	}
	c.Groups = c.Drifts.Groups()
	for entry, class := range c.unlabelled {
		entry.Label = c.Drifts.classes[class].Label
	}
}
