package compare

import (
	"strings"

	"github.com/urlrift/urlrift/rfc"
)

// authorityCauses are about the userinfo and the port.
func authorityCauses() []Cause {
	return []Cause{{
		ID:     "second-at-sign",
		Title:  "More than one @ in the authority",
		RFC:    rfcDoes("3.2.1", "Allows no @ inside the userinfo."),
		WHATWG: whatwgDoes("authority-state", "Takes the last @ as the delimiter, and writes the others as %40."),
		Matters: "Parsers that cut at the first @ connect to another host. " +
			"An email address or a password usually brings in the extra @.",
		Advice:     "Write %40 for each @ in the authority but the last.",
		Examples:   inputs("http://u@v@a.example/"),
		LookAlikes: inputs("http://u@a.example/@v", "http://u%40v@a.example/"),
		detect: func(d *detection) {
			d.addEach(Userinfo, d.AuthorityStart, d.HostStart-1, "@", canCauseVerdict|canCauseContent)
		},
	}, {
		ID:    "empty-credentials",
		Title: "An empty userinfo or password",
		RFC:   rfcDoes("3.2.1", "Keeps the @ and the colon as written."),
		WHATWG: whatwgDoes("concept-url-serializer",
			"Drops the @ of empty credentials, and the colon of an empty password."),
		Matters:    "One client sends empty credentials and another sends none.",
		Advice:     "Leave out the colon before an empty password, and the @ too if the user name is empty.",
		Examples:   inputs("http://@a.example/", "http://u:@a.example/"),
		LookAlikes: inputs("http://:p@a.example/", "http://u:p:@a.example/"),
		detect: func(d *detection) {
			if d.HostStart == d.AuthorityStart {
				return
			}
			if name, password, hasColon := strings.Cut(d.userinfo(), ":"); password == "" && (name == "" || hasColon) {
				d.add(Userinfo, d.AuthorityStart+len(name), d.HostStart, canCauseContent)
			}
		},
	}, {
		ID:         "userinfo-escaped",
		Title:      "A second colon, a ; or an = in the userinfo",
		RFC:        rfcDoes("3.2.1", "Allows these characters, and distinguishes them from their escapes."),
		WHATWG:     whatwgDoes("userinfo-percent-encode-set", "Writes these characters as %3A, %3B and %3D."),
		Matters:    "A client that does not decode the credentials sends another password.",
		Advice:     "In the userinfo, write %3B for ;, %3D for = and %3A for each colon but the first.",
		Examples:   inputs("http://u:p:q@a.example/", "http://u:cGFzcw==@a.example/"),
		LookAlikes: inputs("http://u:p@a.example/;a=b", "http://u!:p+@a.example/"),
		detect: func(d *detection) {
			name, _, _ := strings.Cut(d.userinfo(), ":")
			colon := d.AuthorityStart + len(name)
			d.addEach(Userinfo, d.AuthorityStart, colon, ";=", canCauseContent)
			d.addEach(Userinfo, colon+1, d.HostStart-1, ":;=", canCauseContent)
		},
	}, {
		ID:         "default-port",
		Title:      "The scheme's default port written out",
		RFC:        rfcDoes("6.2.3", "Keeps the port. Only scheme-based normalization removes it."),
		WHATWG:     whatwgDoes("port-state", "Drops the port."),
		Matters:    "Signatures, cache keys and registered redirect addresses that are compared as text stop matching.",
		Advice:     "Leave out the port and its colon.",
		Examples:   inputs("http://a.example:80/", "wss://a.example:443/"),
		LookAlikes: inputs("https://a.example:80/", "http://a.example/:80", "x://h:80/"),
		detect: func(d *detection) {
			if port := d.port(); port != "" && portNumber("", port) == rfc.DefaultPort(d.Scheme) {
				d.add(Port, d.HostEnd, d.PathStart, spellingOnly)
			}
		},
	}, {
		ID:         "port-spelling",
		Title:      "An empty port, or one with leading zeros",
		RFC:        rfcDoes("3.2.3", "Keeps the port as written, even if it is empty."),
		WHATWG:     whatwgDoes("port-state", "Drops leading zeros, and drops an empty port."),
		Matters:    "The same port has several spellings, and a comparison of text tells them apart.",
		Advice:     "Write the port without leading zeros. If there is no port, leave out the colon.",
		Examples:   inputs("http://a.example:/", "http://a.example:08080/"),
		LookAlikes: inputs("http://a.example:0/", "http://a.example:8080/"),
		detect: func(d *detection) {
			if port := d.port(); d.HostEnd < d.PathStart && (port == "" || len(port) > 1 && port[0] == '0') {
				d.add(Port, d.HostEnd, d.PathStart, spellingOnly)
			}
		},
	}, {
		ID:         "port-range",
		Title:      "A port above 65535",
		RFC:        rfcDoes("3.2.3", "Allows any number of digits."),
		WHATWG:     whatwgDoes("port-out-of-range", "Rejects a port above 65535."),
		Matters:    "No such port exists, and a client that wraps the number around reaches another service.",
		Advice:     "Correct the port.",
		Examples:   inputs("http://a.example:65536/"),
		LookAlikes: inputs("http://a.example:65535/", "http://a.example:000080/"),
		when:       whenRejected,
		detect: func(d *detection) {
			number := strings.TrimLeft(d.port(), "0")
			tooBig := len(number) > len("65535") || len(number) == len("65535") && number > "65535"
			if tooBig && strings.Trim(number, "0123456789") == "" {
				d.add(Port, d.HostEnd+1, d.PathStart, canCauseVerdict)
			}
		},
	}}
}
