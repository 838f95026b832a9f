package compare

import (
	"strings"
	"unicode/utf8"
)

// A disallowedRun is characters of one kind, side by side, that RFC 3986 does not
// allow in the component where WHATWG has them. Each ASCII character is a kind,
// all other characters are one, and bytes that are not UTF-8 are one.
type disallowedRun struct {
	component  Component
	start, end int
	first      byte
	notUTF8    bool
}

// The kinds of run beyond ASCII.
const (
	kindNonASCII = utf8.RuneSelf + iota
	kindNotUTF8
	kindCount
)

func (d *detection) findDisallowed() {
	d.findDisallowedIn(Userinfo, d.AuthorityStart, d.HostStart-1)
	if !strings.HasPrefix(d.host(), "[") {
		d.findDisallowedIn(Host, d.HostStart, d.HostEnd)
	}
	d.findDisallowedIn(Path, d.PathStart, d.PathEnd)
	d.findDisallowedIn(Query, d.PathEnd+1, d.QueryEnd)
	d.findDisallowedIn(Fragment, d.QueryEnd+1, len(d.Text))
}

func (d *detection) findDisallowedIn(c Component, start, end int) {
	var runCounts [kindCount]uint8
	previousKind := -1
	for i := start; i < end; i++ {
		first := d.Text[i]
		if inGrammar[first] || isEscape(d.Text[:end], i) {
			continue
		}
		kind, size := d.kindAt(i, end)
		d.hasDisallowedASCII = d.hasDisallowedASCII || first < utf8.RuneSelf
		// Of the spaces in "x:a  ?q", WHATWG escapes only the last, so that is a run of its own.
		endsOpaquePath := d.OpaquePath && i == d.PathEnd-1 && first == ' '
		last := len(d.disallowed) - 1
		switch {
		case kind == previousKind && d.disallowed[last].end == i && !endsOpaquePath:
			d.disallowed[last].end += size
		case runCounts[kind] < maxCandidates || endsOpaquePath:
			runCounts[kind]++
			previousKind = kind
			d.disallowed = append(d.disallowed, disallowedRun{c, i, i + size, first, kind == kindNotUTF8})
		}
		i += size - 1
	}
}

func (d *detection) kindAt(i, end int) (kind, size int) {
	if d.Text[i] < utf8.RuneSelf {
		return int(d.Text[i]), 1
	}
	_, size = utf8.DecodeRuneInString(d.Text[i:end])
	// "\xC3\t\xA9" is not UTF-8, though it looks so once the tab is removed.
	writtenStart, writtenEnd := d.InputSpan(i, i+size)
	if size == 1 || writtenEnd-writtenStart != size {
		return kindNotUTF8, size
	}
	return kindNonASCII, size
}

// eachDisallowed makes a detector that adds each run that matches.
func eachDisallowed(matches func(*detection, disallowedRun) bool) func(*detection) {
	return func(d *detection) {
		for _, run := range d.disallowed {
			if !matches(d, run) {
				continue
			}
			added := d.add(run.component, run.start, run.end, canCauseVerdict|canCauseContent)
			if !d.escapes(run) {
				added.affects = 0
			}
		}
	}
}
