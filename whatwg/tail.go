package whatwg

import "strings"

// The library takes a hundred nanoseconds a byte, and most URLs that it must repair
// start plainly. So it gets only the tail, behind this stand-in for the start.
const plainStandIn = "http://h/"

// parseTail parses an http(s) URL whose start, up to a slash of its path, the
// shortcut recognises. It reports false for any other.
func parseTail(input string) (u URL, ok bool) {
	plainEnd := 0
	for plainEnd < len(input) && isPlainBeforeQuery(input[plainEnd]) {
		plainEnd++
	}
	head := input[:strings.LastIndexByte(input[:plainEnd], '/')+1]
	tail := input[len(head):]
	var start URL
	if !start.recognise(head, nil) || start.href != head || mayRemoveSegment(tail) {
		return URL{}, false
	}
	end, err := parseWithLibrary(plainStandIn+tail, nil)
	if err != nil {
		return URL{}, false
	}
	u = start
	u.href = head + end.href[len(plainStandIn):]
	shift := int32(len(head) - len(plainStandIn))
	u.pathEnd, u.queryEnd = end.pathEnd+shift, end.queryEnd+shift
	u.errors |= end.errors
	return u, true
}

func isPlainBeforeQuery(c byte) bool { return rows[c] != 0 && rows[c]&sawDelimiter == 0 }

// mayRemoveSegment reports whether a tail may have a "..", which would reach into the
// start. Its dots may be escaped, or parted by a tab or newline.
func mayRemoveSegment(tail string) bool {
	return strings.Contains(tail, "..") || strings.Contains(tail, "%2e") || strings.Contains(tail, "%2E") || strings.ContainsAny(tail, "\t\n\r")
}
