package whatwg

import "strings"

// What the shortcut cannot take whole, it can still shorten for the library.

// plainFailure recognises the commonest failure: no scheme, and no base.
func (l *Layout) plainFailure(base *Base) error {
	if base != nil || l.AfterScheme > 0 || len(l.Text) < len(l.input) {
		return nil
	}
	return &Failure{Cause: MissingSchemeNonRelativeURL, errors: 1 << MissingSchemeNonRelativeURL}
}

// abridged returns the text less two things that the library need not read: a
// domain, which beforeHost parses in any case, and a tail that it would copy.
func (l *Layout) abridged() (text, domain, tail string) {
	end := l.copiedFrom()
	if !l.Special || l.HostStart == l.HostEnd || l.Text[l.HostStart] == '[' {
		return l.Text[:end], "", l.Text[end:]
	}
	return l.Text[:l.HostStart] + acceptedDomain + l.Text[l.HostEnd:end], l.Text[l.HostStart:l.HostEnd], l.Text[end:]
}

// copiedFrom goes back over a plain fragment, a plain query and plain segments,
// which the parser only appends to what it has made of the rest.
func (l *Layout) copiedFrom() int {
	start := len(l.Text)
	take := func(from state, delimiter, end int) bool {
		if delimiter == end {
			return true
		}
		saw, ok := from.accepts(l.Text[delimiter+1 : end])
		if ok = ok && (from != segmentStart || saw&sawPercent == 0); ok {
			start = delimiter + 1
		}
		return ok
	}
	if take(inFragment, l.QueryEnd, len(l.Text)) && take(inQuery, l.PathEnd, l.QueryEnd) && l.Special && l.Scheme != "file" {
		for end := l.PathEnd; ; {
			slash := strings.LastIndexByte(l.Text[:end], '/')
			if slash < l.PathStart || !take(segmentStart, slash, end) {
				break
			}
			end = slash
		}
	}
	return start
}
