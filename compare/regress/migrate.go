package regress

import (
	"iter"
	"slices"

	"github.com/urlrift/urlrift/compare"
)

// An Impact is what a change of parser does to one input.
type Impact string

// The impacts. An input that is not skipped gets the first that holds.
const (
	NoAnswer       Impact = "no-answer" // a fault on either side
	NewlyRejected  Impact = "newly-rejected"
	NewlyAccepted  Impact = "newly-accepted"
	HostChanged    Impact = "host-changed" // or the scheme or port
	PathChanged    Impact = "path-changed"
	ContentChanged Impact = "content-changed" // the severity content
	Respelled      Impact = "respelled"
	Unchanged      Impact = "unchanged"
	Skipped        Impact = "skipped" // by either parser, and so not compared
)

// A Move is one input under both parsers.
type Move struct {
	Input   Input    `json:"case"`
	Impact  Impact   `json:"impact"`
	Changes []Change `json:"changes"`
	Error   string   `json:"error,omitempty"` // of the parser that gave no reading
}

// A Migration is what a change of parser does to some inputs.
type Migration struct {
	Total int `json:"total"`
	// Impacts has a group for every impact, in the order of the constants.
	Impacts []ImpactGroup `json:"impacts"`
	// Compared lists "valid" and the fields that both parsers gave for any input.
	Compared []Field `json:"compared"`
}

// An ImpactGroup is the inputs with one impact.
type ImpactGroup struct {
	Impact   Impact `json:"impact"`
	Count    int    `json:"count"`
	Examples []Move `json:"examples"` // the first few distinct ones; none of the unchanged
}

const impactExamples = 5

// Migrate finds what changes when to takes the place of from. If each is not
// nil, it gets every move.
func Migrate(from, to Parser, inputs iter.Seq[Input], each func(Move) error) (m Migration, err error) {
	impacts := []Impact{
		NoAnswer, NewlyRejected, NewlyAccepted, HostChanged, PathChanged, ContentChanged, Respelled, Unchanged, Skipped,
	}
	for _, impact := range impacts {
		m.Impacts = append(m.Impacts, ImpactGroup{Impact: impact, Examples: []Move{}})
	}
	compared := fieldSet{}
	err = eachTrial(inputs, []Parser{from, to}, func(t *trial) error {
		move := moveOf(t)
		compared.add(t.answers[0], t.answers[1])
		g := &m.Impacts[slices.Index(impacts, move.Impact)]
		g.Count++
		m.Total++
		known := slices.ContainsFunc(g.Examples, func(e Move) bool { return e.Input.Text == move.Input.Text })
		if !known && move.Impact != Unchanged && len(g.Examples) < impactExamples {
			g.Examples = append(g.Examples, move)
		}
		if each == nil {
			return nil
		}
		return each(move)
	})
	if err != nil {
		return Migration{}, err
	}
	m.Compared = compared.list()
	return m, nil
}

func moveOf(t *trial) Move {
	before, after := t.answers[0], t.answers[1]
	m := Move{Input: t.input, Changes: append([]Change{}, changes(before, after)...)}
	switch {
	case t.isRefused():
		m.Impact, m.Error = NoAnswer, "refused: "+before.Error
	case before.Skip || after.Skip:
		m.Impact = Skipped
	case before.Fault != "":
		m.Impact, m.Error = NoAnswer, before.Error
	case after.Fault != "":
		m.Impact, m.Error = NoAnswer, after.Error
	case len(m.Changes) == 0:
		m.Impact = Unchanged
	case !after.Valid:
		m.Impact, m.Error = NewlyRejected, after.Error
	case !before.Valid:
		m.Impact, m.Error = NewlyAccepted, before.Error
	case m.Changes[0].Severity == compare.SeverityDestination:
		m.Impact = HostChanged
	case m.Changes[0].Severity == compare.SeverityPath:
		m.Impact = PathChanged
	case m.Changes[0].Severity == compare.SeverityContent:
		m.Impact = ContentChanged
	default:
		m.Impact = Respelled
	}
	return m
}
