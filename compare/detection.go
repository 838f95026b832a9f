package compare

import (
	"slices"
	"strings"

	"github.com/urlrift/urlrift/whatwg"
)

// A detection is the run of the causes' detectors over one input or base, cut as
// WHATWG cuts it. A detector says what WHATWG does to a piece that RFC 3986 would
// not do to the same piece. So when the frames cut differently, that is one cause
// however many components it shifts.
type detection struct {
	whatwg.Layout
	in      Place
	written string // Layout.Text before WHATWG stripped anything
	base    *Base  // nil for a base, and for an input without one

	url        whatwg.URL
	whatwgHost string                 // the host of url
	failure    whatwg.ValidationError // zero when WHATWG accepts

	disallowed         []disallowedRun
	hasDisallowedASCII bool
	quirks             *driveQuirks // nil until asked for
	running            CauseID      // whose detector is running
	candidates         []candidate
}

// detect runs every detector that applies.
func (d *detection) detect() []candidate {
	skipped := whenAccepted
	if d.failure == 0 {
		skipped = whenRejected
		d.findDisallowed()
	}
	d.whatwgHost, _ = d.url.Host()
	for _, f := range families {
		if !f.applies(d) {
			continue
		}
		for i := range f.causes {
			if cause := &f.causes[i]; cause.when != skipped {
				d.running = cause.ID
				cause.detect(d)
			}
		}
	}
	movesAuthority := func(c candidate) bool { return c.affects&authoritySet == authoritySet }
	if !slices.ContainsFunc(d.candidates, movesAuthority) {
		return d.candidates
	}
	// In "http:A.example" RFC 3986 finds no authority, so its capital letter and
	// the empty path after it explain nothing.
	return slices.DeleteFunc(d.candidates, func(c candidate) bool {
		isAboutAuthority := c.affects&authoritySet != 0 || c.Start == c.End
		return c.severities == spellingOnly && isAboutAuthority
	})
}

// add records the running detector's cause at Text[start:end], as affecting that
// component. The candidate may be amended until the next call.
func (d *detection) add(c Component, start, end int, severities severitySet) *candidate {
	writtenStart, writtenEnd := d.InputSpan(start, end)
	added := d.addAsWritten(c, writtenStart, writtenEnd, severities)
	added.violationsStart = min(added.violationsStart, start)
	added.violationsEnd = max(added.violationsEnd, end)
	return added
}

// addAsWritten is add for a span of the text as written. Spans that touch are joined.
func (d *detection) addAsWritten(c Component, start, end int, severities severitySet) *candidate {
	if n := len(d.candidates); n > 0 {
		last := &d.candidates[n-1]
		isAlike := func(other *candidate) bool { return other.ID == d.running && other.Component == c }
		if isAlike(last) && last.End >= start {
			last.End = end
			last.severities |= severities
			return last
		}
		if n >= maxCandidates && isAlike(&d.candidates[n-maxCandidates]) {
			last.severities |= severities
			return last
		}
	}
	d.candidates = append(d.candidates, candidate{
		Finding:         Finding{ID: d.running, Component: c, In: d.in, Start: start, End: end},
		severities:      severities,
		affects:         c.set(),
		violationsStart: len(d.Text),
	})
	return &d.candidates[len(d.candidates)-1]
}

func (d *detection) addHost(severities severitySet) { d.add(Host, d.HostStart, d.HostEnd, severities) }

func (d *detection) userinfo() string {
	return d.Text[d.AuthorityStart:max(d.HostStart-1, d.AuthorityStart)]
}
func (d *detection) host() string { return d.Text[d.HostStart:d.HostEnd] }
func (d *detection) port() string { return d.Text[min(d.HostEnd+1, d.PathStart):d.PathStart] }
func (d *detection) path() string { return d.Text[d.PathStart:d.PathEnd] }
func (d *detection) isFile() bool { return d.Scheme == "file" }

// hasDomain reports whether the host goes through the domain parser.
func (d *detection) hasDomain() bool {
	return d.Special && d.HostStart < d.HostEnd && d.Text[d.HostStart] != '['
}

func (d *detection) isSlash(i int) bool {
	return i < len(d.Text) && (d.Text[i] == '/' || d.Special && d.Text[i] == '\\')
}

// segments yields the start and end of each segment of a path that is a list.
func (d *detection) segments(yield func(start, end int) bool) {
	start := d.PathStart
	if d.OpaquePath || start == d.PathEnd {
		return
	}
	if d.isSlash(start) {
		start++
	}
	for end := start; end <= d.PathEnd; end++ {
		if end == d.PathEnd || d.isSlash(end) {
			if !yield(start, end) {
				return
			}
			start = end + 1
		}
	}
}

// addEach records each byte of Text[start:end] that is one of set.
func (d *detection) addEach(c Component, start, end int, set string, severities severitySet) {
	for start < end {
		i := strings.IndexAny(d.Text[start:end], set)
		if i < 0 {
			return
		}
		d.add(c, start+i, start+i+1, severities)
		start += i + 1
	}
}
