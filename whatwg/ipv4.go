package whatwg

import (
	"errors"
	"strconv"
	"strings"
)

// endsInANumber is the standard's checker.
func endsInANumber(domain string) bool {
	domain = strings.TrimSuffix(domain, ".")
	last := domain[strings.LastIndexByte(domain, '.')+1:]
	if last == "" || !digit.has(last[0]) {
		return false
	}
	_, _, ok := ipv4Number(last)
	return ok || digit.hasAll(last)
}

// ipv4Number reports whether the IPv4 number parser accepts a lowercase part.
func ipv4Number(part string) (digits string, radix int, ok bool) {
	switch {
	case strings.HasPrefix(part, "0x"):
		digits, radix = part[len("0x"):], 16
	case len(part) > 1 && part[0] == '0':
		digits, radix = part[len("0"):], 8
	default:
		digits, radix = part, 10
	}
	radixDigits := "0123456789abcdef"[:radix]
	return digits, radix, part != "" && strings.Trim(digits, radixDigits) == ""
}

// [ipv4-numbers] The library reads parts with strconv, which takes signs and
// calls a huge number no number. Such parts are swapped for ones that fail in
// the right way.
func (h *hostState) beforeIPv4(address string) string {
	const (
		nonNumeric = "09" // 9 is no octal digit
		outOfRange = 1 << 32
	)
	address, endsInDot := strings.CutSuffix(address, ".")
	parts := strings.Split(address, ".")
	if len(parts) < 4 {
		h.errors.add(IPv4TooFewParts)
	}
	for i, part := range parts {
		digits, radix, ok := ipv4Number(part)
		if !ok {
			parts[i] = nonNumeric
			continue
		}
		if _, err := strconv.ParseUint(digits, radix, 32); errors.Is(err, strconv.ErrRange) {
			radixPrefix := strings.TrimSuffix(part, digits)
			parts[i] = radixPrefix + strconv.FormatUint(outOfRange, radix)
		}
	}
	if endsInDot {
		parts = append(parts, "")
	}
	return strings.Join(parts, ".")
}
