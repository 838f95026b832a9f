package known

import (
	"slices"
	"sort"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
)

// A maskedIndex finds the masked entries that stand for an input. The entries of one shape are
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

// add takes the entries in the order of their input and base.
func (index maskedIndex) add(e *storedEntry) {
	s := shapeOf(&e.Entry)
	index[s] = append(index[s], maskedEntry{e.Input.Text + e.Input.Base.Text, e})
}

func (index maskedIndex) entriesFor(found *Entry) (matches []*storedEntry) {
	candidates, in := index[shapeOf(found)], found.Input
	if candidates == nil {
		return nil
	}
	for _, e := range narrow(candidates, in.Text+in.Base.Text, 0) {
		if redact.StandsFor(e.Input.Text, in.Text) && redact.StandsFor(e.Input.Base.Text, in.Base.Text) {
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
