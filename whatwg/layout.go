package whatwg

import (
	"slices"
	"strings"
)

// A Layout says where the parser cuts an input: which bytes it takes for which
// component, before it decodes, escapes or judges them. An input that fails has
// a layout too. Offsets are into Text:
//
//	http:/\user@example.test:8080/a/b?query#fragment
//	     | |    |           |    |   |     `- QueryEnd
//	     | |    |           |    |   `- PathEnd
//	     | |    |           |    `- PathStart
//	     | |    |           `- HostEnd
//	     | |    `- HostStart
//	     | `- AuthorityStart
//	     `- AfterScheme, 0 when the input has no scheme of its own
//
// Without an authority, all from AfterScheme to PathStart are equal.
type Layout struct {
	// Text is the input less outer spaces and controls, tabs and newlines.
	Text string
	// Scheme is in lowercase, and is the base's when the input has none.
	Scheme string

	Special      bool // Scheme is a special scheme
	HasAuthority bool
	OpaquePath   bool
	// Relative is set when the base supplies more than the scheme.
	Relative bool

	AfterScheme, AuthorityStart, HostStart, HostEnd, PathStart, PathEnd, QueryEnd int

	lead    int     // bytes trimmed from the start of the input
	removed []int32 // for each tab or newline, the offset in Text that follows it
}

// Cut returns the layout of input. The base may be nil.
func Cut(input string, base *Base) (l Layout) {
	l.strip(input)
	s := l.Text
	baseScheme := ""
	if base != nil {
		baseScheme, _ = base.url.Scheme()
	}
	l.Scheme = baseScheme
	if strings.HasPrefix(s, "https:") { // the commonest
		l.Scheme, l.AfterScheme = "https", len("https:")
	} else if end := skip(s, 0, schemeCodePoint); at(s, end, ':') && isAlpha(s[0]) {
		l.Scheme = strings.ToLower(s[:end])
		l.AfterScheme = end + 1
	}
	l.Special = isSpecial(l.Scheme)
	l.QueryEnd = find(s, 0, '#')
	l.PathEnd = find(s[:l.QueryEnd], 0, '?')

	i := l.AfterScheme
	hasOwnScheme := l.AfterScheme > 0
	mayUseBase := !hasOwnScheme || l.Special && l.Scheme == baseScheme
	l.HasAuthority = l.isSlash(i) && l.isSlash(i+1)
	switch {
	case l.Special && l.Scheme != "file" && (l.HasAuthority || !mayUseBase):
		// The special authority states skip any number of slashes, or none.
		l.HasAuthority = true
		for l.isSlash(i) {
			i++
		}
	case l.HasAuthority:
		i += len("//")
	default:
		l.Relative = mayUseBase
		l.OpaquePath = hasOwnScheme && !l.Special && !l.isSlash(i)
	}
	l.AuthorityStart, l.HostStart, l.HostEnd, l.PathStart = i, i, i, i
	if l.HasAuthority {
		l.cutAuthority()
	}
	return l
}

func (l *Layout) cutAuthority() {
	end := skip(l.Text, l.AuthorityStart, notAuthorityDelimiter)
	if l.Scheme != "file" && (end == l.PathEnd || l.isSlash(end)) { // as most are, it is only a host
		l.HostEnd, l.PathStart = end, end
		return
	}
	for end < l.PathEnd && !l.isSlash(end) {
		end++
	}
	switch {
	case l.Scheme != "file":
		l.HostStart, l.HostEnd = cutHost(l.Text[:end], l.AuthorityStart)
		l.PathStart = end
	case !isWindowsDriveLetter(l.Text[l.AuthorityStart:end]):
		// The file host state knows no credentials and no port.
		l.HostEnd, l.PathStart = end, end
	}
}

// cutHost finds the host in the authority s[start:].
func cutHost(s string, start int) (hostStart, hostEnd int) {
	hostStart = start + strings.LastIndexByte(s[start:], '@') + 1
	insideBrackets := false
	for i := hostStart; i < len(s); i++ {
		switch {
		case s[i] == '[':
			insideBrackets = true
		case s[i] == ']':
			insideBrackets = false
		case s[i] == ':' && !insideBrackets:
			return hostStart, i
		}
	}
	return hostStart, len(s)
}

func (l *Layout) isSlash(i int) bool { return at(l.Text, i, '/') || l.Special && at(l.Text, i, '\\') }

// strip sets Text, and notes what it leaves out of the input.
func (l *Layout) strip(input string) {
	start, end := 0, len(input)
	for start < end && input[start] <= ' ' {
		start++
	}
	for start < end && input[end-1] <= ' ' {
		end--
	}
	l.lead = start
	l.Text = input[start:end]
	if notTabOrNewline.hasAll(l.Text) {
		return
	}
	kept := make([]byte, 0, len(l.Text))
	for _, c := range []byte(l.Text) {
		if notTabOrNewline.has(c) {
			kept = append(kept, c)
		} else {
			l.removed = append(l.removed, int32(len(kept)))
		}
	}
	l.Text = string(kept)
}

// InputSpan returns where Text[start:end] stands in the input.
func (l *Layout) InputSpan(start, end int) (inputStart, inputEnd int) {
	if l.removed == nil {
		return l.lead + start, l.lead + end
	}
	offset := func(i int) int {
		removedBefore, _ := slices.BinarySearch(l.removed, int32(i+1))
		return l.lead + removedBefore + i
	}
	if start == end {
		return offset(start), offset(start)
	}
	return offset(start), offset(end-1) + 1
}
