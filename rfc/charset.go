package rfc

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
		for ; i+4 <= len(s); i += 4 {
			if w := s[i : i+4]; charsets[w[0]]&charsets[w[1]]&charsets[w[2]]&charsets[w[3]]&set == 0 {
				break
			}
		}
		i = set.skip(s, i)
		if !isPctEncoded(s, i) {
			return i
		}
		i += len("%00")
	}
}

func isPctEncoded(s string, i int) bool {
	return i+2 < len(s) && s[i] == '%' && hexdig.has(s[i+1]) && hexdig.has(s[i+2])
}

func isAlpha(c byte) bool { return (c|0x20)-'a' < 26 }

func isDigit(c byte) bool { return c-'0' < 10 }

// at reports whether s has the byte c at offset i.
func at(s string, i int, c byte) bool { return i < len(s) && s[i] == c }
