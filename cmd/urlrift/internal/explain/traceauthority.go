package explain

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/rfc"
	"github.com/urlrift/urlrift/whatwg"
)

// authority reports whether the parser goes on.
func (t *trace) authority() bool {
	t.slashes()
	if t.isFile() {
		return t.fileHost()
	}
	cut := &t.cut
	t.add(compare.Host, "authority state", "the authority ends "+t.endOfAuthority(), present(cut.Text[cut.AuthorityStart:cut.PathStart]))
	hasAtSign := cut.HostStart > cut.AuthorityStart
	if hasAtSign {
		t.userinfo(cut.Text[cut.AuthorityStart : cut.HostStart-1])
	}
	if t.result.Failure() == whatwg.HostMissing {
		state := "host state"
		if hasAtSign && cut.HostStart == cut.PathStart {
			state = "authority state"
		}
		t.fail(compare.Host, state)
		return false
	}
	host := cut.Text[cut.HostStart:cut.HostEnd]
	if cut.HostEnd == cut.PathStart {
		t.set(compare.Host, "host state", "take the host", host)
		return t.parseHost(host)
	}
	t.set(compare.Host, "host state", `take the host, up to ":"`, host)
	return t.parseHost(host) && t.port(cut.Text[cut.HostEnd+1:cut.PathStart])
}

// slashes says what starts the authority.
func (t *trace) slashes() {
	slashes := t.cut.Text[t.cut.AfterScheme:t.cut.AuthorityStart]
	state := t.stateOfSlashes(strings.HasPrefix(slashes, "//"))
	taken := len("//")
	switch {
	case strings.HasPrefix(slashes, "//"):
		t.add(compare.Host, state, `"//" starts the authority`, absent)
	case state == specialAuthoritySlashesState:
		t.add(compare.Host, state, `no "//" follows, but a special scheme has an authority all the same`, absent)
		taken = 0
	default:
		t.add(compare.Host, state, `"\" counts as "/", and two slashes start the authority`, present(slashes[:taken]))
	}
	if ignored := slashes[taken:]; ignored != "" {
		t.add(compare.Host, "special authority ignore slashes state", "skip slashes and backslashes", present(ignored))
	}
}

const specialAuthoritySlashesState = "special authority slashes state"

// stateOfSlashes names the state that settles that an authority follows.
func (t *trace) stateOfSlashes(twoForwardSlashes bool) string {
	baseScheme, _ := t.base.Scheme()
	switch {
	case t.isFile():
		return "file slash state"
	case !t.hasOwnScheme():
		return "relative slash state"
	case !t.cut.Special:
		return "path or authority state"
	case t.cut.Scheme != baseScheme:
		return specialAuthoritySlashesState
	case twoForwardSlashes:
		return "special relative or authority state"
	}
	return "relative slash state"
}

func (t *trace) endOfAuthority() string {
	rest := t.cut.Text[t.cut.PathStart:]
	switch {
	case rest == "":
		return "with the input"
	case rest[0] == '\\':
		return `at "\", as the scheme is special`
	}
	return fmt.Sprintf(`at "%c"`, rest[0])
}

func (t *trace) userinfo(written string) {
	const state = "authority state"
	t.set(compare.Userinfo, state, `take the userinfo, up to the last "@"`, written)
	if strings.Contains(written, "@") {
		written = strings.ReplaceAll(written, "@", "%40")
		t.set(compare.Userinfo, state, `write each earlier "@" as "%40"`, written)
	}
	username, password, hasColon := strings.Cut(written, ":")
	if hasColon {
		t.add(compare.Userinfo, state, `the first ":" ends the username`, present(username))
	}
	encoder := t.newEncoder(compare.Userinfo, state, userinfoSet)
	userinfo := encoder.encode(username)
	if password != "" {
		userinfo += ":" + encoder.encode(password)
	}
	encoder.finish()
	switch {
	case userinfo == "":
		t.url[compare.Userinfo] = absent
		t.add(compare.Userinfo, state, "username and password are empty, so there is no userinfo", absent)
	case hasColon && password == "":
		t.set(compare.Userinfo, state, `the password is empty, so its ":" is left out`, userinfo)
	default:
		t.update(compare.Userinfo, state, userinfo)
	}
}

// port reports whether the parser goes on.
func (t *trace) port(written string) bool {
	const state = "port state"
	if written == "" {
		t.add(compare.Port, state, `nothing follows the ":", so there is no port`, absent)
		return true
	}
	t.set(compare.Port, state, "take the port", written)
	if t.failsInPort() {
		t.fail(compare.Port, state)
		return false
	}
	number := cmp.Or(strings.TrimLeft(written, "0"), "0")
	if number != written {
		t.set(compare.Port, state, "read it as a decimal number", number)
	}
	if number == rfc.DefaultPort(t.cut.Scheme) { // both frames have the same ones
		t.url[compare.Port] = absent
		t.add(compare.Port, state, "it is the scheme's default port, so drop it", absent)
	}
	return true
}

func (t *trace) failsInPort() bool {
	failure := t.result.Failure()
	return failure == whatwg.PortInvalid || failure == whatwg.PortOutOfRange
}

// fileHost reports whether the parser goes on.
func (t *trace) fileHost() bool {
	const state = "file host state"
	written := t.cut.Text[t.cut.HostStart:t.cut.HostEnd]
	if path := t.writtenPath(); path != "" && !t.startsWithSlash(path) {
		t.set(compare.Host, state, "a Windows drive letter starts the path here, so the host is empty", "")
		return true
	}
	t.set(compare.Host, state, "the host ends "+t.endOfAuthority(), written)
	if !t.parseHost(written) {
		return false
	}
	if t.url[compare.Host].Text == "localhost" {
		t.set(compare.Host, state, `"localhost" becomes the empty host`, "")
	}
	return true
}
