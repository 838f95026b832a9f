package explain

import (
	"fmt"
	"strings"

	"github.com/urlrift/urlrift/compare"
)

// parseBase reports whether the parser goes on to the input.
func (t *trace) parseBase() bool {
	const state = "API URL parser"
	if !t.base.Valid() {
		t.doubtUnicodeTables(state)
		t.addForWhole(state, fmt.Sprintf("failure: the base is no URL (%s), so the input is not read", t.result.Failure()), absent)
		return false
	}
	if href := t.base.String(); href != t.result.Base.String() {
		t.addForWhole(state, "parse the base first, which makes it", present(href))
	}
	return true
}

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
		t.leadingBackslash("file state")
	case t.cut.OpaquePath:
		t.add(compare.Path, "scheme state", `no "/" follows, so the path is opaque: it has no segments`, absent)
	default:
		t.add(compare.Host, "path or authority state", `only one "/" follows, so there is no host`, absent)
	}
}

// fromBase takes components of the base, and drops those that the input replaces.
func (t *trace) fromBase() {
	if t.hasOwnScheme() {
		state := "special relative or authority state"
		if t.isFile() {
			state = "file state"
		}
		t.add(compare.Host, state, `the scheme is the base's and no "//" follows, so the rest is relative`, absent)
	}
	state := t.relativeState()
	if t.startsWithSlash(t.writtenPath()) {
		t.leadingBackslash(state)
		t.afterOneSlash()
		return
	}
	t.takeBaseAuthority(state)
	t.set(compare.Path, state, "take the base's path", t.base.Path())
	t.takeFromBase(compare.Query, state, t.base.Query)
	switch {
	case t.writtenPath() != "":
		t.dropBaseQuery(state, "a path follows")
		t.shortenBasePath(state)
	case t.cut.PathEnd < t.cut.QueryEnd:
		t.dropBaseQuery(state, `"?" follows`)
	}
}

func (t *trace) afterOneSlash() {
	state := "relative slash state"
	if t.isFile() {
		state = "file slash state"
	}
	t.add(compare.Host, state, "no second slash follows, so the input has no authority", absent)
	t.takeBaseAuthority(state)
	t.keepBaseDrive(state)
}

func (t *trace) takeBaseAuthority(state string) {
	t.takeFromBase(compare.Userinfo, state, t.base.Userinfo)
	t.takeFromBase(compare.Host, state, t.base.Host)
	t.takeFromBase(compare.Port, state, t.base.Port)
}

func (t *trace) takeFromBase(c compare.Component, state string, get func() (string, bool)) {
	if value, ok := get(); ok {
		t.set(c, state, "take the base's "+c.String(), value)
	}
}

func (t *trace) dropBaseQuery(state, reason string) {
	if t.url[compare.Query].Present {
		t.url[compare.Query] = absent
		t.add(compare.Query, state, reason+", so drop the base's query", absent)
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
		t.add(compare.Path, state, "the input starts with a Windows drive letter, so drop the base's path", absent)
		return
	}
	t.segments = t.baseSegments()
	action, dropped := t.shorten()
	t.add(compare.Path, state, action, dropped)
}
