package whatwg

import (
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/whatwg/internal/domain"
)

// recogniseRespelled gives the shortcut a second try at an http(s) URL: without what the parser
// strips, with its scheme and host in lowercase, and without a default port.
func (u *URL) recogniseRespelled(input string, base *Base) bool {
	l := Cut(input, base)
	defaultPort, isHTTP := httpPorts[l.Scheme]
	if !isHTTP || !utf8.ValidString(input) {
		return false
	}
	text := l.Text
	if host := text[l.AuthorityStart:l.HostEnd]; text[l.AfterScheme:l.AuthorityStart] == "//" && domain.IsASCII(host) {
		port := text[l.HostEnd:l.PathStart]
		if port == defaultPort {
			port = ""
		}
		text = l.Scheme + "://" + strings.ToLower(host) + port + text[l.PathStart:]
	}
	*u = URL{}
	if text == input || !u.recognise(text, base) {
		return false
	}
	if len(l.Text) < len(input) {
		u.errors.add(InvalidURLUnit)
	}
	return true
}

var httpPorts = map[string]string{"http": ":80", "https": ":443"}
