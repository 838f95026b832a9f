package template

import (
	"fmt"
	"regexp"
	"strings"
)

// A Filled is a link with an ordinary value in place of each placeholder.
type Filled struct {
	Text string
	link string
	// pieces has what was replaced or left out, in order.
	pieces []piece
}

type piece struct{ written, filled Span }

// These match the statements of a condition or a loop, which write nothing themselves.
var (
	startsBranch = regexp.MustCompile(`^(\{\{|\{%|<%|<\?php|\[%)[-~#^\s]*(?i:if|unless|for|with|range|each|case|foreach)\b`)
	nextBranch   = regexp.MustCompile(`^(\{\{|\{%|<%|<\?php|\[%)[-~\s}]*(?i:else|elif|elsif|elseif|when)\b`)
	endsBranch   = regexp.MustCompile(`^(\{\{|\{%|<%|<\?php|\[%)[-~\s]*((?i:end)\w*[-~;\s]*[%}?]|/\w|\})`)

	beforePort    = regexp.MustCompile(`//([^/?#]*@)?(\[[^/?#]*\]|[^/?#:@\[]*):$`)
	afterPort     = regexp.MustCompile(`//([^/?#]*@)?(\[[^/?#]*\](:\d+)?|[^/?#:@\[]*:\d+)$`)
	beforeAddress = regexp.MustCompile(`//([^/?#]*@)?\[$`)
)

// Fill returns what a link may come to: one text, or one for each branch of a condition.
func Fill(link string) (all []Filled) {
	const mostBranches = 8
	placeholders := Placeholders(link)
	for branch := range mostBranches {
		filled, hasLaterBranch := fillBranch(link, placeholders, branch)
		all = append(all, filled)
		if !hasLaterBranch {
			break
		}
	}
	return all
}

func fillBranch(link string, placeholders []Span, wanted int) (f Filled, hasLaterBranch bool) {
	const outside = -1
	var text strings.Builder
	f.link = link
	replace := func(written Span, value string) {
		f.pieces = append(f.pieces, piece{written, Span{text.Len(), text.Len() + len(value)}})
		text.WriteString(value)
	}
	branch, at := outside, 0
	for i, p := range placeholders {
		tag, whole := link[p.Start:p.End], withTrimmedSpace(link, p, at)
		isWritten := branch == outside || branch == wanted
		if isWritten {
			text.WriteString(link[at:whole.Start])
		} else {
			whole.Start = at
		}
		value := ""
		switch {
		case startsBranch.MatchString(tag):
			branch = 0
		case nextBranch.MatchString(tag):
			branch++
			hasLaterBranch = hasLaterBranch || branch > wanted
		case endsBranch.MatchString(tag):
			branch = outside
		case isWritten && !strings.HasPrefix(tag, "{# "):
			value = valueFor(i, text.String(), link[p.End:])
		}
		replace(whole, value)
		at = whole.End
	}
	text.WriteString(link[at:])
	f.Text = text.String()
	return f, hasLaterBranch
}

// withTrimmedSpace adds the whitespace that "{{-" and "-}}" remove, but none before from.
func withTrimmedSpace(link string, p Span, from int) Span {
	tag := link[p.Start:p.End]
	if len(tag) < len("{{--}}") {
		return p
	}
	if strings.ContainsAny(tag[2:3], "-~") {
		p.Start = from + len(strings.TrimRight(link[from:p.Start], " \t\r\n"))
	}
	if strings.ContainsAny(tag[len(tag)-3:len(tag)-2], "-~") {
		p.End = len(link) - len(strings.TrimLeft(link[p.End:], " \t\r\n"))
	}
	return p
}

// valueFor is one that suits the place of the nth placeholder, and can be found again.
func valueFor(n int, before, after string) string {
	const longestAuthority = 300
	word := fmt.Sprintf("zq%dqz", n)
	switch {
	case before == "" && strings.HasPrefix(after, "://"):
		return "https"
	case len(before) > longestAuthority:
	case beforePort.MatchString(before):
		return "54321"
	case afterPort.MatchString(before):
		return "/" + word
	case beforeAddress.MatchString(before):
		return "2001:db8::1"
	}
	return word
}

// Written returns where a span of the text stands in the link. It is not around the
// placeholders if it lies within the value of one, or at its edge.
func (f *Filled) Written(start, end int) (written Span, isAround bool) {
	written, isAround = Span{start, end}, true
	for _, p := range f.pieces {
		shift := p.written.End - p.filled.End
		if start >= p.filled.End {
			written.Start = start + shift
		} else if start > p.filled.Start {
			written.Start = p.written.Start
		}
		if end > p.filled.Start {
			written.End = max(end+shift, p.written.End)
		}
		if p.filled.Start < p.filled.End && p.filled.Start <= start && end <= p.filled.End {
			isAround = false
		}
	}
	written.End = max(written.End, written.Start)
	return written, isAround
}

// Restore puts the placeholders back into another spelling of the text. That fails if
// one wrote nothing, or if its value is no longer there.
func (f *Filled) Restore(spelling string) (restored string, ok bool) {
	var text strings.Builder
	for _, p := range f.pieces {
		value := f.Text[p.filled.Start:p.filled.End]
		before, after, found := strings.Cut(spelling, value)
		if value == "" || !found {
			return "", false
		}
		text.WriteString(before + f.link[p.written.Start:p.written.End])
		spelling = after
	}
	return text.String() + spelling, true
}
