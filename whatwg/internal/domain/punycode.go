package domain

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const acePrefix = "xn--"

// Punycode writes each non-ASCII label of domain as "xn--" and its Punycode
// (RFC 3492).
func Punycode(domain string) string {
	// [long-label] x/net/idna has an encoder, which refuses a long label.
	if IsASCII(domain) {
		return domain
	}
	var out []byte
	for label := range strings.SplitSeq(domain, ".") {
		if IsASCII(label) {
			out = append(out, label...)
		} else {
			out = append(out, acePrefix...)
			out = appendPunycode(out, []rune(label))
		}
		out = append(out, '.')
	}
	return string(out[:len(out)-1])
}

// The parameters of RFC 3492, section 5.
const (
	punyBase, tmin, tmax = 36, 1, 26
	skew, damp           = 38, 700
	initialBias          = 72
	initialN             = 0x80
)

// appendPunycode is RFC 3492, section 6.3.
func appendPunycode(out []byte, label []rune) []byte {
	var pending []rune
	for _, c := range label {
		if c < utf8.RuneSelf {
			out = append(out, byte(c))
		} else {
			pending = append(pending, c)
		}
	}
	basic := len(label) - len(pending)
	if basic > 0 {
		out = append(out, '-')
	}
	slices.Sort(pending)
	n := rune(initialN)
	delta := 0
	bias := initialBias
	handled := basic
	for _, next := range slices.Compact(pending) {
		delta += int(next-n) * (handled + 1)
		for _, c := range label {
			if c < next {
				delta++
			} else if c == next {
				out = appendVariableLength(out, delta, bias)
				handled++
				bias = adapt(delta, handled, handled == basic+1)
				delta = 0
			}
		}
		delta++
		n = next + 1
	}
	return out
}

func appendVariableLength(out []byte, q, bias int) []byte {
	const digits = "abcdefghijklmnopqrstuvwxyz0123456789"
	for k := punyBase; ; k += punyBase {
		t := min(max(k-bias, tmin), tmax)
		if q < t {
			return append(out, digits[q])
		}
		out = append(out, digits[t+(q-t)%(punyBase-t)])
		q = (q - t) / (punyBase - t)
	}
}

// adapt is RFC 3492, section 6.1.
func adapt(delta, points int, first bool) int {
	if first {
		delta /= damp
	} else {
		delta /= 2
	}
	delta += delta / points
	k := 0
	for ; delta > (punyBase-tmin)*tmax/2; k += punyBase {
		delta /= punyBase - tmin
	}
	return k + (punyBase-tmin+1)*delta/(delta+skew)
}
