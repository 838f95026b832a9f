package rfc

import "math/bits"

// A charset is a union of the character classes of Appendix A.
type charset uint8

// Each of these is one bit, so that a run of bytes can be tested with AND.
const (
	hexdig      charset = 1 << iota
	unreserved          // ALPHA / DIGIT / "-" / "." / "_" / "~"
	inScheme            // ALPHA / DIGIT / "+" / "-" / "."
	inRegName           // unreserved / sub-delims
	inUserinfo          // reg-name / ":"
	inSegmentNC         // reg-name / "@"
	inPath              // pchar / "/"
	inQuery             // pchar / "/" / "?", which is also a fragment's
)

var charsets = func() (table [256]charset) {
	const (
		digit       = "0123456789"
		alpha       = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
		unreserveds = alpha + digit + "-._~"
		subDelims   = "!$&'()*+,;="
		pchar       = unreserveds + subDelims + ":@"
	)
	for set, members := range map[charset]string{
		hexdig:      digit + "ABCDEFabcdef",
		unreserved:  unreserveds,
		inScheme:    alpha + digit + "+-.",
		inRegName:   unreserveds + subDelims,
		inUserinfo:  unreserveds + subDelims + ":",
		inSegmentNC: unreserveds + subDelims + "@",
		inPath:      pchar + "/",
		inQuery:     pchar + "/?",
	} {
		for _, c := range []byte(members) {
			table[c] |= set
		}
	}
	return table
}()

func (set charset) has(c byte) bool { return charsets[c]&set != 0 }

// skip returns the end of the run of set's characters that starts at s[i].
func (set charset) skip(s string, i int) int {
	for i < len(s) && set.has(s[i]) {
		i++
	}
	return i
}

// skipEncoded is skip for the rules that also allow pct-encoded.
func (set charset) skipEncoded(s string, i int) int {
	for {
		i = set.skipLong(s, i)
		if !isPctEncoded(s, i) {
			return i
		}
		i += len("%00")
	}
}

// skipLong is skip for long runs. It takes eight bytes a step, since the branch
// that ends a loop costs more than the lookups past the end of the run.
func (set charset) skipLong(s string, i int) int {
	if len(s) < 8 {
		return set.skip(s, i)
	}
	for ; i < len(s); i += 8 {
		from := min(i, len(s)-8) // the last step overlaps the one before
		w := s[from : from+8]
		shared := charsets[w[0]] & charsets[w[1]] & charsets[w[2]] & charsets[w[3]] & charsets[w[4]] & charsets[w[5]] &
			charsets[w[6]] & charsets[w[7]]
		if shared&set != 0 {
			continue
		}
		// Each byte of found holds the classes of one byte of w, the first lowest.
		found := uint64(charsets[w[0]]) | uint64(charsets[w[1]])<<8 |
			uint64(charsets[w[2]])<<16 | uint64(charsets[w[3]])<<24 |
			uint64(charsets[w[4]])<<32 | uint64(charsets[w[5]])<<40 |
			uint64(charsets[w[6]])<<48 | uint64(charsets[w[7]])<<56
		setInEveryByte := uint64(set) * 0x0101010101010101
		overlapBits := 8 * (i - from) & 63 // the mask spares the shift a range check
		outsideSet := (setInEveryByte &^ found) >> overlapBits
		if outsideSet != 0 {
			return i + bits.TrailingZeros64(outsideSet)/8
		}
	}
	return len(s)
}

func isPctEncoded(s string, i int) bool {
	return i+2 < len(s) && s[i] == '%' && hexdig.has(s[i+1]) && hexdig.has(s[i+2])
}

func isAlpha(c byte) bool { return 'a' <= c && c <= 'z' || isCapital(c) }

func isCapital(c byte) bool { return 'A' <= c && c <= 'Z' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// at reports whether s has the byte c at offset i.
func at(s string, i int, c byte) bool { return i < len(s) && s[i] == c }
