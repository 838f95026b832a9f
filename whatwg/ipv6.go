package whatwg

import "strings"

// [ipv6-brackets] The library strips any number of brackets, so inner ones are
// swapped for another stray character.
func (h *hostState) beforeIPv6(host string) string {
	inner, closed := strings.CutSuffix(host[1:], "]")
	if !closed {
		return host
	}
	if reachesLeadingZero(inner) {
		h.errors.add(IPv6PieceLeadingZero)
	}
	if strings.ContainsAny(inner, "[]") {
		return "[" + strings.NewReplacer("[", "!", "]", "!").Replace(inner) + "]"
	}
	return host
}

// reachesLeadingZero reports whether the IPv6 parser gets past a piece with a
// leading zero. It does in "01:x", and fails too soon in "x:01".
func reachesLeadingZero(address string) bool {
	if at(address, 0, ':') && !at(address, 1, ':') {
		return false
	}
	// One empty piece stands for "::", and counts among the eight.
	pieces := strings.Split(strings.TrimPrefix(address, ":"), ":")
	compressed := false
	for i, piece := range pieces[:min(len(pieces), 8)] {
		malformed := len(piece) > 4 || !hexDigit.hasAll(piece)
		beforeFinalColon := i == len(pieces)-2 && pieces[i+1] == ""
		switch {
		case malformed, beforeFinalColon, piece == "" && compressed:
			return false
		case piece == "":
			compressed = true
		case len(piece) > 1 && piece[0] == '0':
			return true
		}
	}
	return false
}
