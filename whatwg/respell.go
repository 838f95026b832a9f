package whatwg

import (
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/whatwg/internal/domain"
)

// recogniseRespelled gives the shortcut a second try at an http(s) URL: without what the parser
// strips, with its scheme and host in lowercase, without a default port, and with "/" for "\".
func (u *URL) recogniseRespelled(input string, base *Base) bool {
	l := Cut(input, base)
	defaultPort, isHTTP := httpPorts[l.Scheme]
	if !isHTTP || !utf8.ValidString(input) {
		return false
	}
	text, path := l.Text, l.Text[l.PathStart:l.PathEnd]
	if host := text[l.AuthorityStart:l.HostEnd]; text[l.AfterScheme:l.AuthorityStart] == "//" && domain.IsASCII(host) {
		port := text[l.HostEnd:l.PathStart]
		if port == defaultPort {
			port = ""
		}
		text = l.Scheme + "://" + strings.ToLower(host) + port + strings.ReplaceAll(path, `\`, "/") + text[l.PathEnd:]
	}
	*u = URL{}
	if text == input || !u.recognise(text, base) {
		return false
	}
	if len(l.Text) < len(input) {
		u.errors.add(InvalidURLUnit)
	}
	if strings.Contains(path, `\`) {
		u.errors.add(InvalidReverseSolidus)
	}
	return true
}

var httpPorts = map[string]string{"http": ":" + httpPort, "https": ":" + httpsPort}
