package judge

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

const excerptLength = 4 << 10

// excerptOf shortens each text of a drift that is longer than excerptLength, so that an example of every
// group fits in memory. From a changed value it keeps the part where old and new differ.
func excerptOf(d regress.Drift) regress.Drift {
	d.Input.Text = excerpt(d.Input.Text, 0)
	d.Input.Base.Text = excerpt(d.Input.Base.Text, 0)
	d.Error = excerpt(d.Error, 0)
	d.Changes = slices.Clone(d.Changes)
	for i := range d.Changes {
		c := &d.Changes[i]
		if max(len(c.Old.Text), len(c.New.Text)) <= excerptLength {
			continue
		}
		difference, _ := screen.DifferingSpan(c.Old.Text, c.New.Text)
		from := max(difference-excerptLength/2, 0)
		c.Old.Text, c.New.Text = excerpt(c.Old.Text, from), excerpt(c.New.Text, from)
	}
	return d
}

// excerpt copies about excerptLength bytes from an offset, with "…" for what it leaves out.
func excerpt(text string, from int) string {
	for from > 0 && !utf8.RuneStart(text[from]) {
		from--
	}
	part := strings.Clone(startOf(text[from:]))
	if from+len(part) < len(text) {
		part += "…"
	}
	if from > 0 {
		part = "…" + part
	}
	return part
}

// startOf returns about the first excerptLength bytes of a text. It cuts between two characters.
func startOf(text string) string {
	for i := range text {
		if i >= excerptLength {
			return text[:i]
		}
	}
	return text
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
