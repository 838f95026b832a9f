package output

import (
	"cmp"
	"slices"

	"github.com/urlrift/urlrift/compare"
)

// maxSARIFResults is the most that GitHub's code scanning takes in a run.
const maxSARIFResults = 25_000

// A rank orders results by how much it matters that they are kept.
type rank uint8

const ranksInLevel = rank(compare.SeverityDestination + 1)

// rankOf puts errors above warnings, and what has no severity just above spelling.
func rankOf(l level, severity compare.Severity) rank {
	r := rank(severity)
	switch severity {
	case compare.SeveritySpelling:
		r = 0
	case compare.SeverityNone:
		r = 1
	}
	if l == levelError {
		r += ranksInLevel
	}
	return r
}

// gravestResults keeps the results of the highest ranks, and of equal ones the first.
type gravestResults struct {
	byRank [2 * ranksInLevel][]numberedResult
	seen   int
}

type numberedResult struct {
	number int
	text   string
}

func (g *gravestResults) add(r rank, text []byte) {
	g.seen++
	if g.seen > maxSARIFResults {
		lowest := slices.IndexFunc(g.byRank[:r], func(results []numberedResult) bool { return len(results) > 0 })
		if lowest < 0 {
			return
		}
		last := len(g.byRank[lowest]) - 1
		g.byRank[lowest] = slices.Delete(g.byRank[lowest], last, last+1)
	}
	g.byRank[r] = append(g.byRank[r], numberedResult{g.seen, string(text)})
}

func (g *gravestResults) inOrder() []numberedResult {
	results := slices.Concat(g.byRank[:]...)
	slices.SortFunc(results, func(a, b numberedResult) int { return cmp.Compare(a.number, b.number) })
	return results
}
