package explain

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

const ipv4Parser = "IPv4 parser"

// ipv4 leads from a domain, which is "" where it is not known, to its address,
// which is "" where it is rejected.
func (t *trace) ipv4(asciiDomain, address string) {
	t.add(compare.Host, "host parser", "it ends in a number, so it must be an IPv4 address", absent)
	parts, endsInDot := strings.CutSuffix(asciiDomain, ".")
	if endsInDot {
		t.set(compare.Host, ipv4Parser, `drop the last "."`, parts)
	}
	fault := ""
	if parts != "" && t.result.Failure() != whatwg.IPv4TooManyParts {
		fault = t.ipv4Parts(strings.Split(parts, "."))
	}
	if address == "" {
		t.failBecause(compare.Host, ipv4Parser, cmp.Or(fault, t.result.Failure().Meaning()))
		return
	}
	t.set(compare.Host, ipv4Parser, "the address serializes as", address)
}

// ipv4Parts shows the numbers of up to four parts, and says which part is at fault, if one is.
func (t *trace) ipv4Parts(parts []string) (fault string) {
	var numbers []*big.Int
	for i, part := range parts {
		if part == "" {
			return fmt.Sprintf("part %d is empty", i+1)
		}
		prefix, radix, radixName := radixOf(part)
		number, ok := new(big.Int).SetString("0"+part[len(prefix):], radix)
		if !ok {
			return fmt.Sprintf("part %d is no %s number", i+1, radixName)
		}
		if prefix != "" {
			action := fmt.Sprintf("part %d starts with %q: %s for", i+1, prefix, radixName)
			t.add(compare.Host, "IPv4 number parser", action, present(number.String()))
		}
		numbers = append(numbers, number)
	}
	last := len(numbers) - 1
	if i := slices.IndexFunc(numbers[:last], func(n *big.Int) bool { return n.BitLen() > 8 }); i >= 0 {
		return fmt.Sprintf("part %d is over 255", i+1)
	}
	bytesOfLast := 4 - last
	if bytesOfLast > 1 {
		t.add(compare.Host, ipv4Parser, fmt.Sprintf("part %d is the last, so it fills %d bytes", last+1, bytesOfLast), absent)
	}
	if numbers[last].BitLen() > 8*bytesOfLast {
		return fmt.Sprintf("part %d is over %d", last+1, uint64(1)<<(8*bytesOfLast)-1)
	}
	return ""
}

// radixOf is for a part in lowercase.
func radixOf(part string) (prefix string, radix int, name string) {
	switch {
	case strings.HasPrefix(part, "0x"):
		return "0x", 16, "hexadecimal"
	case len(part) > 1 && part[0] == '0':
		return "0", 8, "octal"
	}
	return "", 10, "decimal"
}
