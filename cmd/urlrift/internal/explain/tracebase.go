package explain

import (
	"strings"

	"github.com/urlrift/urlrift/compare"
)

// relativeState names the state that starts on a reference to the base.
func (t *trace) relativeState() string {
	switch {
	case t.base.HasOpaquePath():
		return "no scheme state"
	case t.isFile():
		return "file state"
	}
	return "relative state"
}

// noAuthority says why the input has no authority, and what it has in its place.
func (t *trace) noAuthority() {
	switch {
	case t.cut.Relative:
		t.fromBase()
	case t.isFile():
		t.set(compare.Host, "file state", `no "//" follows, so the host is empty`, "")
	case t.cut.OpaquePath:
		t.add(compare.Path, "scheme state", `no "/" follows, so the path is opaque: it has no segments`, absent)
	default:
		t.add(compare.Host, "path or authority state", `only one "/" follows, so there is no host`, absent)
	}
}

// fromBase takes those components of the base that stay in the URL.
func (t *trace) fromBase() {
	if t.hasOwnScheme() && !t.isFile() {
		t.add(compare.Host, "special relative or authority state", `the scheme is the base's and no "//" follows, so the rest is relative`, absent)
	}
	path := t.writtenPath()
	state := t.relativeState()
	if t.startsWithSlash(path) {
		state = strings.Replace(state, " state", " slash state", 1)
	}
	take := func(c compare.Component, get func() (string, bool)) {
		if value, ok := get(); ok {
			t.set(c, state, "take the base's "+c.String(), value)
		}
	}
	take(compare.Userinfo, t.base.Userinfo)
	take(compare.Host, t.base.Host)
	take(compare.Port, t.base.Port)
	if t.startsWithSlash(path) {
		t.keepBaseDrive(state)
		return
	}
	t.set(compare.Path, state, "take the base's path", t.base.Path())
	if path != "" {
		t.shortenBasePath(state)
	} else if t.cut.PathEnd == t.cut.QueryEnd {
		take(compare.Query, t.base.Query)
	}
}

func (t *trace) baseSegments() []string { return strings.Split(t.base.Path(), "/")[1:] }

func (t *trace) keepBaseDrive(state string) {
	if !t.isFile() || t.startsWithDriveLetter() {
		return
	}
	if first := t.baseSegments()[0]; isNormalizedDriveLetter(first) {
		t.segments = []string{first}
		t.add(compare.Path, state, "start the path with the base's Windows drive letter", present(first))
	}
}

func (t *trace) shortenBasePath(state string) {
	if t.isFile() && t.startsWithDriveLetter() {
		t.add(compare.Path, state, "the input starts with a Windows drive letter, so drop all of that path", absent)
		return
	}
	t.segments = t.baseSegments()
	action, dropped := t.shorten()
	t.add(compare.Path, state, action, dropped)
}
