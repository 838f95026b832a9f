package whatwg

import "unicode/utf8"

// The shortcut's one pass is an automaton that accepts a host of plain labels,
// and a path, query and fragment that the parser would copy or percent-encode. A byte's row holds
// the next state for every state, six bits each, so that a step is one lookup
// and one shift, with no branch to mispredict.

// A state is the position of its six bits in a row.
type state uint8

const (
	unsure       state = 6 * iota // no byte leads out of it
	labelStart                    // of a host
	inLabel                       // that starts with a letter or has a hyphen, and so is no number
	afterHyphen                   // in such a label
	inDigitLabel                  // which must not be the last
	segmentStart
	inDots // the segment so far is only dots
	inSegment
	inQuery
	inFragment
)

// A row's top bits are flags for the bytes that need a closer look.
const (
	sawPercent   = 1 << 63
	sawTolerated = 1 << 62 // a validation error; if sawEncodable is set too, only a possible one
	sawDelimiter = 1 << 61 // "?" or "#"
	sawEncodable = 1 << 60 // in some percent-encode set
)

var rows = func() (table [256]uint64) {
	const tolerated = "[]|\\^{}` \"<>"
	encodable := "^{}` \"<>'"
	for c := utf8.RuneSelf; c < len(table); c++ {
		encodable += string([]byte{byte(c)})
	}
	// These start the characters beyond ASCII of which some are no URL code points.
	const leadBytesToCheck = "\xC2\xEF\xF0\xF1\xF2\xF3\xF4"
	plain := alphanumeric + "!$&()*+,-:;=@_~%[]|" + encodable
	// on adds a transition on each of the bytes, to one state from the others.
	on := func(bytes string, to state, from ...state) {
		for _, c := range []byte(bytes) {
			for _, s := range from {
				table[c] |= uint64(to) << s
			}
		}
	}
	on(lowercase, inLabel, labelStart)
	on(digits, inDigitLabel, labelStart)
	on(lowercase+digits, inLabel, inLabel, afterHyphen)
	on(lowercase+digits, inDigitLabel, inDigitLabel)
	on("-", afterHyphen, inLabel, inDigitLabel)
	on(".", labelStart, inLabel, inDigitLabel)

	on("/", segmentStart, inLabel, segmentStart, inSegment)
	on(".", inDots, segmentStart, inDots)
	on(".", inSegment, inSegment)
	on(plain, inSegment, segmentStart, inDots, inSegment)
	on("?", inQuery, segmentStart, inSegment)
	on(plain+`./?\`, inQuery, inQuery)
	on("#", inFragment, segmentStart, inSegment, inQuery, inFragment)
	on(plain+`./?\`, inFragment, inFragment)

	for flag, bytes := range map[uint64]string{
		sawPercent: "%", sawTolerated: tolerated + leadBytesToCheck, sawEncodable: encodable, sawDelimiter: "?#",
	} {
		for _, c := range []byte(bytes) {
			table[c] |= flag
		}
	}
	return table
}()

// accepts runs the automaton over s, and returns the flags of its bytes.
func (start state) accepts(s string) (saw uint64, ok bool) {
	now := uint64(start)
	for i := range len(s) {
		now = rows[s[i]] >> (now & stateMask) // the bits above the state's mean nothing
		saw |= rows[s[i]]
	}
	const accepting = 1<<segmentStart | 1<<inSegment | 1<<inQuery | 1<<inFragment
	return saw, uint64(1)<<(now&stateMask)&accepting != 0
}

const stateMask = 1<<6 - 1
