package compare

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/rfc"
	"github.com/urlrift/urlrift/whatwg"
)

// A subject is an input or a base as the detectors see it: cut as WHATWG cuts
// it. A detector says what WHATWG does to a piece that RFC 3986 would not do to
// the same piece. So when the frames cut differently, that is one cause however
// many components it shifts.
type subject struct {
	whatwg.Layout
	in   Place
	raw  string
	base *Base // nil for a base, and for an input without one

	url      whatwg.URL
	readHost string                 // url's
	failure  whatwg.ValidationError // zero when WHATWG accepts

	odd      []character
	drives   *driveEvents // once walked
	current  CauseID      // whose detector is running
	suspects []suspect
}

// A suspect is a finding that has yet to be shown to act on the result.
type suspect struct {
	Finding
	effect
	moves componentSet // the components that it can make differ
	// RFC violations between these offsets of Layout.Text are its doing.
	reachStart, reachEnd int
}

// An effect is the set of severities, above spelling, that a suspect can bring about.
type effect uint8

const (
	respells  effect = 0
	alters    effect = 1 << SeverityContent
	rejects   effect = 1 << SeverityVerdict
	reroutes  effect = 1 << SeverityPath
	redirects effect = 1 << SeverityDestination
	recuts           = alters | reroutes | redirects
)

// maxSuspects caps one cause in one component. It is above rfc.MaxViolations so
// that each listed violation keeps its suspect.
const maxSuspects = rfc.MaxViolations + 8

// examine runs every detector that applies.
func (s *subject) examine() []suspect {
	skipped := whenAccepted
	if s.failure == 0 {
		skipped = whenRejected
		s.findOddCharacters()
	}
	s.readHost, _ = s.url.Host()
	for _, f := range families {
		if !f.applies(s) {
			continue
		}
		for i := range f.causes {
			if cause := &f.causes[i]; cause.when != skipped {
				s.current = cause.ID
				cause.detect(s)
			}
		}
	}
	if !slices.ContainsFunc(s.suspects, func(other suspect) bool { return other.moves&authoritySet == authoritySet }) {
		return s.suspects
	}
	// The frames find different authorities, so how WHATWG spells its own is moot.
	return slices.DeleteFunc(s.suspects, func(other suspect) bool {
		return other.effect == respells && (other.moves&authoritySet != 0 || other.Start == other.End)
	})
}

// add records the running detector's cause at Text[start:end]. The result may
// be amended until the next call.
func (s *subject) add(c Component, start, end int, e effect) *suspect {
	rawStart, rawEnd := s.InputSpan(start, end)
	added := s.addRaw(c, rawStart, rawEnd, e)
	added.reachStart, added.reachEnd = min(added.reachStart, start), max(added.reachEnd, end)
	return added
}

// addRaw is add for a span of the text as written. Spans that touch are joined.
func (s *subject) addRaw(c Component, start, end int, e effect) *suspect {
	if n := len(s.suspects); n > 0 {
		last := &s.suspects[n-1]
		alike := func(other *suspect) bool { return other.ID == s.current && other.Component == c }
		if alike(last) && last.End >= start {
			last.End, last.effect = end, last.effect|e
			return last
		}
		if n >= maxSuspects && alike(&s.suspects[n-maxSuspects]) {
			last.effect |= e
			return last
		}
	}
	s.suspects = append(s.suspects, suspect{
		Finding: Finding{ID: s.current, Component: c, In: s.in, Start: start, End: end},
		effect:  e, moves: c.set(), reachStart: len(s.Text),
	})
	return &s.suspects[len(s.suspects)-1]
}

func (s *subject) addHost(e effect) { s.add(Host, s.HostStart, s.HostEnd, e) }

func (s *subject) userinfo() string {
	return s.Text[s.AuthorityStart:max(s.HostStart-1, s.AuthorityStart)]
}
func (s *subject) host() string { return s.Text[s.HostStart:s.HostEnd] }
func (s *subject) port() string { return s.Text[min(s.HostEnd+1, s.PathStart):s.PathStart] }
func (s *subject) path() string { return s.Text[s.PathStart:s.PathEnd] }
func (s *subject) isFile() bool { return s.Scheme == "file" }

// hasDomain reports whether the host goes through the domain parser.
func (s *subject) hasDomain() bool {
	return s.Special && s.HostStart < s.HostEnd && s.Text[s.HostStart] != '['
}

func (s *subject) isSlash(i int) bool {
	return i < len(s.Text) && (s.Text[i] == '/' || s.Special && s.Text[i] == '\\')
}

// segments yields the start and end of each segment of a path that is a list.
func (s *subject) segments(yield func(start, end int) bool) {
	start := s.PathStart
	if s.OpaquePath || start == s.PathEnd {
		return
	}
	if s.isSlash(start) {
		start++
	}
	for end := start; end <= s.PathEnd; end++ {
		if end == s.PathEnd || s.isSlash(end) {
			if !yield(start, end) {
				return
			}
			start = end + 1
		}
	}
}

// A character is one that RFC 3986 does not allow in the component where WHATWG
// has it.
type character struct {
	component  Component
	start, end int
	first      byte
	invalid    bool // not UTF-8
}

func (s *subject) findOddCharacters() {
	s.findOddIn(Userinfo, s.AuthorityStart, s.HostStart-1)
	if !strings.HasPrefix(s.host(), "[") {
		s.findOddIn(Host, s.HostStart, s.HostEnd)
	}
	s.findOddIn(Path, s.PathStart, s.PathEnd)
	s.findOddIn(Query, s.PathEnd+1, s.QueryEnd)
	s.findOddIn(Fragment, s.QueryEnd+1, len(s.Text))
}

func (s *subject) findOddIn(c Component, start, end int) {
	var runs [utf8.RuneSelf + 2]uint8 // for each ASCII character, the other ones, and broken bytes
	previous := -1
	for i := start; i < end; i++ {
		first := s.Text[i]
		if inGrammar[first] || isEscape(s.Text[:end], i) {
			continue
		}
		_, size := utf8.DecodeRuneInString(s.Text[i:end])
		kind := min(int(first), utf8.RuneSelf)
		if first >= utf8.RuneSelf && !s.isWhole(i, size) {
			kind++
		}
		// The last character of an opaque path can be escaped where its like are kept.
		last := s.OpaquePath && i == s.PathEnd-1 && first == ' '
		switch n := len(s.odd); {
		case kind == previous && s.odd[n-1].end == i && !last:
			s.odd[n-1].end += size
		case runs[kind] < maxSuspects || last:
			runs[kind]++
			previous = kind
			s.odd = append(s.odd, character{c, i, i + size, first, kind > utf8.RuneSelf})
		}
		i += size - 1
	}
}

// isWhole is false of a broken UTF-8 sequence, even one that the removal of a tab
// has joined up.
func (s *subject) isWhole(i, size int) bool {
	start, end := s.InputSpan(i, i+size)
	return size > 1 && end-start == size
}

// eachCharacter makes a detector of a test on odd characters.
func eachCharacter(matches func(*subject, character) bool) func(*subject) {
	return func(s *subject) {
		for _, c := range s.odd {
			if !matches(s, c) {
				continue
			}
			if added := s.add(c.component, c.start, c.end, rejects|alters); !s.escapes(c) {
				added.moves = 0
			}
		}
	}
}

// addEach records each byte of Text[start:end] that is one of set.
func (s *subject) addEach(c Component, start, end int, set string, e effect) {
	for start < end {
		i := strings.IndexAny(s.Text[start:end], set)
		if i < 0 {
			return
		}
		s.add(c, start+i, start+i+1, e)
		start += i + 1
	}
}
