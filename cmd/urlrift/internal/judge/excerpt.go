package judge

import (
	"regexp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// excerptOf shortens each long text of a drift, so that an example of every group fits in memory.
func excerptOf(d regress.Drift) regress.Drift {
	d.Input.Text, d.Input.Base.Text, d.Error = startOf(d.Input.Text), startOf(d.Input.Base.Text), startOf(d.Error)
	d.Changes = slices.Clone(d.Changes)
	for i := range d.Changes {
		clipAtDifference(&d.Changes[i].Old.Text, &d.Changes[i].New.Text)
	}
	return d
}

func startOf(text string) string {
	text, _, _ = clip(text, 0, 0)
	return text
}

// clipAtDifference keeps the part of two texts where they start to differ.
func clipAtDifference(a, b *string) {
	start, _ := screen.DifferingSpan(*a, *b)
	*a, _, _ = clip(*a, min(start, len(*a)), 0)
	*b, _, _ = clip(*b, min(start, len(*b)), 0)
}

var dottedName = regexp.MustCompile(`[a-z]\.[a-z]{2}`)

// complexity scores how hard an input is to read: its length, plus extra points for odd characters and
// shapes. The input with the lowest score is a group's example.
func complexity(in regress.Input) int {
	const (
		forPunctuation = 4
		forUnprintable = 8
		forBase        = 10
		forDivergence  = 50 // everyday links are those on which the frames agree
		forOtherScheme = 25 // a reader knows what to expect of http
		forNoName      = 20 // a reader finds the host in "http://@@a.example", but not in "http://@@"
	)
	sum := 0
	for _, c := range in.Text + in.Base.Text {
		sum++
		switch {
		case c < ' ' || c > '~':
			sum += forUnprintable
		case !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789./", c):
			sum += forPunctuation
		}
	}
	if in.Compare().Outcome != compare.Agree {
		sum += forDivergence
	}
	if in.Base.Present {
		sum += forBase
	}
	if !strings.Contains(strings.ToLower(in.Text+in.Base.Text), "http") {
		sum += forOtherScheme
	}
	if !dottedName.MatchString(in.Text + in.Base.Text) {
		sum += forNoName
	}
	return sum
}
