package accesslog

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// These patterns recognize a server by the default format of its log.
var (
	envoyLine    = regexp.MustCompile(`^\[\d{4}-\d\d-\d\dT[\d:.]+Z?\] "`)
	traefikTail  = regexp.MustCompile(`" \d+ "[^"]*" "[^"]*" \d+ms$`)
	commonLog    = regexp.MustCompile(`\[\d\d/\w+/\d{4}:[^\]]*\] "$`)
	loadBalancer = regexp.MustCompile(`^(\w+ )?\d{4}-\d\d-\d\dT[\d:.]+Z \S+ \S+:\d+ \S+ (-?[\d.]+ ){3}`)
	s3Operation  = regexp.MustCompile(`^[^"]* (REST|WEBSITE)\.[A-Z]+\.[A-Z_]+ \S+ "`)
	// haproxyCLFTail matches the status, the size, two empty fields, the port, the time, three names and five timers.
	haproxyCLFTail = regexp.MustCompile(`^ -?\d+ \+?\d+( "-?"){2} \d+ \d+( "[^"]*"){3}( [+-]?\d+){5} `)
	// haproxyCounts matches the counts of connections and queues, which stand before HAProxy's request line.
	haproxyCounts = regexp.MustCompile(` \d+/\d+/\d+/\d+/\+?\d+ \d+/\d+ `)
)

func escapesNothing(line string) bool {
	return envoyLine.MatchString(line) || traefikTail.MatchString(line) || s3Operation.MatchString(line)
}

// isOfHAProxy knows HAProxy's own format by what stands before the request, and its "clf" by what follows.
func (f quotedField) isOfHAProxy(line string) bool {
	return haproxyCounts.MatchString(line[:f.offset]) || haproxyCLFTail.MatchString(f.after)
}

// unescaper returns what undoes the escapes of the server that wrote a line.
func (f quotedField) unescaper(line string) func(string) string {
	asWritten := func(text string) string { return text }
	switch {
	case !strings.ContainsAny(f.text, `#\`):
		return asWritten
	case f.isOfHAProxy(line):
		return unescapeHAProxy
	case escapesNothing(line), !isApacheEscaped(f.text):
		return asWritten
	}
	// In a request that succeeded, a "\n" is more likely a backslash and a letter than an escape. A request
	// with a real control character has no version, or Apache refuses it.
	mayHaveControl := commonLog.MatchString(line[:f.offset]) && (f.status() >= 400 || otherEscape.MatchString(f.text))
	if !mayHaveControl && strings.Contains(f.text, " HTTP/") && hasControlEscape(f.text) {
		return asWritten
	}
	return unescapeApache
}

// otherEscape matches an escape, such as \x22, which proves that the server escapes its log.
var otherEscape = regexp.MustCompile(`\\[x"\\]`)

var listenerPort = regexp.MustCompile(`^(\w+://(?:\[[^\]]*\]|[^/?#:]*)):\d+`)

// withoutListenerPort drops the port that an AWS load balancer adds to every request.
func withoutListenerPort(target, line string) string {
	if strings.HasPrefix(target, "/") || !loadBalancer.MatchString(line) {
		return target
	}
	if listenerPort.FindString(target)+"*" == target {
		return "*"
	}
	return listenerPort.ReplaceAllString(target, "$1")
}

// isCut reports whether a server has cut short a request line that has no version.
func (f quotedField) isCut(line string) bool {
	const uriTooLong, nearHAProxysLimit = 414, 1000
	return f.status() == uriTooLong ||
		len(line) >= nearHAProxysLimit && (f.isUnclosed || f.isOfHAProxy(line))
}

// cutEnd matches what is left of the version, or of the log's escape, where a line was cut.
var cutEnd = regexp.MustCompile(`( H?T?T?P?|\\x[[:xdigit:]]?|#[[:xdigit:]]?)$`)

var cutEscape = regexp.MustCompile(`%[[:xdigit:]]?$`)

// withoutCutCharacter drops an incomplete escape or UTF-8 character from the end of a target that was cut
// short.
func withoutCutCharacter(target string) string {
	for start := max(len(target)-utf8.UTFMax+1, 0); start < len(target); start++ {
		if utf8.RuneStart(target[start]) && !utf8.FullRuneInString(target[start:]) {
			return target[:start]
		}
	}
	return cutEscape.ReplaceAllString(target, "")
}
