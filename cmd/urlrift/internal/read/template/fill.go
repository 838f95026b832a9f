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

var (
	beforePort    = regexp.MustCompile(`//([^/?#]*@)?(\[[^/?#]*\]|[^/?#:@\[]*):$`)
	afterPort     = regexp.MustCompile(`//([^/?#]*@)?(\[[^/?#]*\](:\d+)?|[^/?#:@\[]*:\d+)$`)
	beforeAddress = regexp.MustCompile(`//([^/?#]*@)?\[$`)
)

// Fill returns what a link may come to: one text, or enough to write each branch of its conditions.
func Fill(link string) (all []Filled) {
	const mostTexts, mostBytes = 64, 4 << 20
	placeholders := Placeholders(link)
	o := outlineOf(link, placeholders)
	for i, b := range o.branches {
		if (i == 0 || i != b.first) && len(all) < mostTexts && len(all)*len(link) < mostBytes {
			all = append(all, fill(link, placeholders, o, o.writtenWith(i)))
		}
	}
	return all
}

func fill(link string, placeholders []Span, o outline, isWritten []bool) Filled {
	var text strings.Builder
	f := Filled{link: link}
	current, at := 0, 0
	for i, p := range placeholders {
		whole, value := withTrimmedSpace(link, p, at), ""
		if isWritten[current] {
			text.WriteString(link[at:whole.Start])
		} else {
			whole.Start = at
		}
		if isWritten[current] && o.statements[i] == writesValue {
			value = valueFor(i, text.String(), link[p.End:])
		}
		f.pieces = append(f.pieces, piece{whole, Span{text.Len(), text.Len() + len(value)}})
		text.WriteString(value)
		current, at = o.after[i], whole.End
	}
	text.WriteString(link[at:])
	f.Text = text.String()
	return f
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

var madeUpWord = regexp.MustCompile(`zq\d+qz`)

// HasValue reports whether a part of a filled text has a word that stands for a placeholder.
func HasValue(part string) bool { return strings.Contains(part, "zq") && madeUpWord.MatchString(part) }

// StartsWithValue reports whether a filled text starts with such a word.
func StartsWithValue(text string) bool { return strings.HasPrefix(text, "zq") && HasValue(text) }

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
