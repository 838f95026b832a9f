package output

import (
	"bytes"
	"compress/gzip"
	"slices"

	"github.com/urlrift/urlrift/compare"
)

// GitHub's code scanning takes this many results in a run, and a file of 10 MB gzipped. The rest of that
// size is for the rules and the fingerprints.
const (
	maxSARIFResults = 25_000
	maxSARIFGzipped = 9_000_000
)

// rankOf returns a letter that is the later in ASCII, the more a result matters. A warning gets A for spelling,
// B for no severity, and C to F for the graver severities. An error gets the same letter in lowercase.
func rankOf(l level, severity compare.Severity) byte {
	rank := "BACDEF"[severity]
	if l == levelError {
		rank += 'a' - 'A'
	}
	return rank
}

// gravestResults keeps the results of the highest ranks, and of equal ones the first.
type gravestResults struct {
	kept []rankedResult
	seen int
}

type rankedResult struct {
	rank   byte
	number int
	text   string
}

// add takes lines that each start with a rank.
func (g *gravestResults) add(lines []byte) error {
	for line := range bytes.Lines(lines) {
		g.seen++
		g.kept = append(g.kept, rankedResult{line[0], g.seen, string(bytes.TrimSpace(line[1:]))})
		if len(g.kept) > maxSARIFResults*9/8 {
			g.keepGravest()
		}
	}
	return nil
}

func (g *gravestResults) keepGravest() {
	slices.SortStableFunc(g.kept, func(a, b rankedResult) int { return int(b.rank) - int(a.rank) })
	g.kept = slices.Delete(g.kept, min(maxSARIFResults, len(g.kept)), len(g.kept))
}

// keepWhatFits applies both of GitHub's limits, and puts the results back in order.
func (g *gravestResults) keepWhatFits() {
	g.keepGravest()
	var size bytes.Buffer
	zipper := gzip.NewWriter(&size)
	g.kept = slices.DeleteFunc(g.kept, func(r rankedResult) bool {
		_, _ = zipper.Write([]byte(r.text)) // a buffer cannot fail
		return size.Len() > maxSARIFGzipped
	})
	slices.SortFunc(g.kept, func(a, b rankedResult) int { return a.number - b.number })
}
