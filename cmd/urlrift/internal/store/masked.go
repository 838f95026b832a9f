package store

import (
	"slices"
	"sort"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/redact"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A maskedIndex finds the masked entries that stand for an input. Those of one shape are
// sorted by their text, so that a search narrows them down a byte at a time.
type maskedIndex map[shape][]maskedEntry

// A shape is what masking leaves alone.
type shape struct {
	length, baseLength int
	hasBase            bool
	cause              compare.CauseID
}

type maskedEntry struct {
	text string // the input and then the base
	*storedEntry
}

func shapeOf(e *Entry) shape {
	return shape{len(e.Input.Text), len(e.Input.Base.Text), e.Input.Base.Present, e.Cause}
}

// newMaskedIndex takes entries that are sorted by input and base.
func newMaskedIndex(entries []*storedEntry) maskedIndex {
	index := maskedIndex{}
	for _, e := range entries {
		s := shapeOf(&e.Entry)
		index[s] = append(index[s], maskedEntry{e.Input.Text + e.Input.Base.Text, e})
	}
	return index
}

func (index maskedIndex) matching(found *Entry) (matches []*storedEntry) {
	candidates := index[shapeOf(found)]
	if candidates == nil {
		return nil
	}
	for _, e := range narrow(candidates, found.Input.Text+found.Input.Base.Text, 0) {
		if masks(e.Input.Text, found.Input.Text) && masks(e.Input.Base.Text, found.Input.Base.Text) {
			matches = append(matches, e.storedEntry)
		}
	}
	return matches
}

// narrow takes entries whose texts are the same before an offset. It leaves out most of
// those that, from there on, have a byte that is neither the text's nor a "*".
func narrow(entries []maskedEntry, text string, offset int) []maskedEntry {
	if len(entries) <= 1 {
		return entries
	}
	first, last := entries[0].text, entries[len(entries)-1].text
	for ; offset < len(text) && first[offset] == last[offset]; offset++ {
		if first[offset] != text[offset] && first[offset] != '*' {
			return nil
		}
	}
	if offset == len(text) {
		return entries
	}
	with := func(c byte) []maskedEntry {
		start := sort.Search(len(entries), func(i int) bool { return entries[i].text[offset] >= c })
		end := sort.Search(len(entries), func(i int) bool { return entries[i].text[offset] > c })
		return narrow(entries[start:end], text, offset+1)
	}
	if text[offset] == '*' {
		return with('*')
	}
	return slices.Concat(with(text[offset]), with('*'))
}

// fits reports whether masked is text with a "*" for some bytes.
func fits(masked, text string) bool { return regress.Masking{Redacted: true}.Fits(masked, text) }

// unmasks takes two maskings of one text, and reports whether the later shows a byte that
// the earlier hides.
func unmasks(earlier, later string) bool { return !fits(later, earlier) }

// hidesASecret tells "?k=***" from a literal "*", as in "?q=*" or "/**/".
func hidesASecret(masked string) bool {
	filled := strings.ReplaceAll(masked, "*", "x")
	return strings.Contains(masked, "**") && masks(masked, filled)
}

// masks reports whether masked is input with "*" for whole passwords or values. That
// covers what any release has masked, and keeps "//*.example/?q=a*" to itself.
func masks(masked, input string) bool {
	if !fits(masked, input) {
		return false
	}
	if (regress.Masking{Redacted: true}).StandsFor(masked, input) || masked == redact.Text(input) || masked == redact.Passwords(input) {
		return true
	}
	return redact.MayEndInUserinfo(input) && masked == redact.Start(input) // a link that was cut short
}
