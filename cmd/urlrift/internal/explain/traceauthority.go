package explain

import (
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

const authorityState = "authority state"

func (t *trace) authority() {
	cut := &t.cut
	if !cut.HasAuthority {
		t.noAuthority()
		return
	}
	t.slashes()
	state, stateAtEnd := "host state", authorityState
	if t.isFile() {
		state, stateAtEnd = "file host state", "file host state"
	}
	if strings.HasPrefix(t.writtenPath(), `\`) {
		t.add(compare.Host, stateAtEnd, `the authority ends at "\", as the scheme is special`,
			present(cut.Text[cut.AuthorityStart:cut.PathStart]))
	}
	if cut.HostStart > cut.AuthorityStart {
		t.userinfo(cut.Text[cut.AuthorityStart : cut.HostStart-1])
	}
	host := cut.Text[cut.HostStart:cut.HostEnd]
	switch {
	case t.result.Failure() == whatwg.HostMissing && cut.AuthorityStart < cut.HostStart &&
		cut.HostStart == cut.PathStart:
		t.fail(authorityState)
	case t.result.Failure() == whatwg.HostMissing:
		t.fail(state)
	case t.writtenPath() != "" && !t.pathStartsWithSlash():
		t.add(compare.Host, state, "a Windows drive letter starts the path here, so the host is empty", present(""))
	default:
		t.add(compare.Host, state, "take the host", present(host))
		t.host(host)
	}
	if cut.HostEnd < cut.PathStart && t.reached > compare.Host {
		t.port(cut.Text[cut.HostEnd+1 : cut.PathStart])
	}
}

// noAuthority says what the URL has in place of one.
func (t *trace) noAuthority() {
	switch {
	case t.cut.Relative:
		t.takeBaseAuthority()
	case t.isFile():
		t.add(compare.Host, "file state", `no "//" follows, so the host is empty`, present(""))
	}
}

func (t *trace) takeBaseAuthority() {
	if t.hasOwnScheme() {
		const action = `the scheme is the base's and no "//" follows, so the rest is relative`
		if t.isFile() {
			t.add(compare.Host, "file state", action, absent)
		} else {
			t.add(compare.Host, "special relative or authority state", action, absent)
		}
	}
	for c := compare.Userinfo; c <= compare.Port; c++ {
		t.takeFromBase(c, t.stateThatTakesFromBase())
	}
}

func (t *trace) stateThatTakesFromBase() string {
	switch {
	case !t.pathStartsWithSlash():
		return t.relativeState()
	case t.isFile():
		return "file slash state"
	}
	return "relative slash state"
}

func (t *trace) takeFromBase(c compare.Component, state string) {
	if t.url[c].Present {
		t.add(c, state, "take the base's "+c.String(), t.url[c])
	}
}

// slashes says what starts the authority, if that is not just "//".
func (t *trace) slashes() {
	slashes := t.cut.Text[t.cut.AfterScheme:t.cut.AuthorityStart]
	baseScheme, _ := t.base.Scheme()
	const twoAreSlashes = `"\" counts as "/", and two slashes start the authority`
	ignored := slashes[min(len(slashes), len("//")):]
	switch {
	case strings.HasPrefix(slashes, "//"):
	case t.isFile():
		t.add(compare.Host, "file slash state", twoAreSlashes, present(slashes))
	case t.cut.Scheme == baseScheme:
		t.add(compare.Host, "relative slash state", twoAreSlashes, present(slashes[:len("//")]))
	default:
		t.add(compare.Host, "special authority slashes state",
			`no "//" follows, but a special scheme has an authority all the same`, absent)
		ignored = slashes
	}
	if ignored != "" {
		t.add(compare.Host, "special authority ignore slashes state", "skip slashes and backslashes", present(ignored))
	}
}

func (t *trace) userinfo(written string) {
	t.add(compare.Userinfo, authorityState, `take the userinfo, up to the last "@"`, present(written))
	username, password, hasColon := strings.Cut(written, ":")
	t.escapes(compare.Userinfo, authorityState, userinfoSet, username+password)
	switch {
	case !t.url[compare.Userinfo].Present:
		t.add(compare.Userinfo, authorityState, "username and password are empty, so there is no userinfo", absent)
	case hasColon && password == "":
		t.add(compare.Userinfo, authorityState, `the password is empty, so its ":" is left out`,
			t.url[compare.Userinfo])
	default:
		t.showFinalValue(compare.Userinfo, authorityState, written)
	}
}

func (t *trace) port(written string) {
	const state = "port state"
	if written == "" {
		t.add(compare.Port, state, `nothing follows the ":", so there is no port`, absent)
		return
	}
	t.add(compare.Port, state, "take the port", present(written))
	switch port := t.url[compare.Port]; {
	case t.reached == compare.Port:
		t.fail(state)
	case !port.Present:
		t.add(compare.Port, state, "it is the scheme's default port, so drop it", absent)
	case port.Text != written:
		t.add(compare.Port, state, "read it as a decimal number", port)
	}
}
