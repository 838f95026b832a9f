package rfc

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A diagnosis checks each component of the lenient split by itself, which lets
// it go on after a violation where the parser has to stop.
type diagnosis struct {
	input      string
	lead       int // bytes of input before ref's text
	ref        Reference
	violations []Violation
}

func diagnose(input string, p Production) *SyntaxError {
	d := diagnosis{input: input, violations: make([]Violation, 0, 2)}
	s := strings.TrimLeftFunc(input, isSpaceOrControl)
	leadingBlanks := len(input) - len(s)
	for i := range leadingBlanks {
		d.add(i, ruleURIReference, "")
	}
	d.lead = leadingBlanks
	if p == RelativeRef {
		d.ref = cut(s, 0)
	} else {
		d.ref = cut(s, schemeEnd(s))
	}
	r := &d.ref
	if r.schemeEnd == 0 {
		d.missingScheme(p)
	}
	if r.hostStart > 0 {
		d.authority()
	}
	d.characters(r.pathStart, r.pathEnd, inPath, ruleSegment)
	d.characters(r.pathEnd+1, r.queryEnd, inQuery, ruleQuery)
	if p == AbsoluteURI && r.queryEnd < len(s) {
		d.add(r.queryEnd, ruleAbsoluteURI, "an absolute-URI has no fragment")
	}
	d.characters(r.queryEnd+1, len(s), inQuery, ruleFragment)

	slices.SortStableFunc(d.violations, func(a, b Violation) int { return cmp.Compare(a.Offset, b.Offset) })
	return &SyntaxError{d.violations[:min(len(d.violations), MaxViolations)]}
}

// full leaves room for the two violations that missingScheme adds out of order.
func (d *diagnosis) full() bool { return len(d.violations) >= MaxViolations+2 }

func (d *diagnosis) add(offset int, rule Rule, reason string) {
	if !d.full() {
		d.violations = append(d.violations, Violation{
			Offset: d.lead + offset, Rule: rule, input: d.input, reason: reason,
		})
	}
}

// missingScheme reports a colon in the first segment twice: what stands before
// it is no scheme, and a relative reference cannot have it (section 4.2).
func (d *diagnosis) missingScheme(p Production) {
	s := d.ref.text[:d.ref.pathEnd]
	colon := strings.IndexByte(s[:find(s, 0, '/')], ':')
	needsScheme := p == URI || p == AbsoluteURI
	if colon < 0 {
		if needsScheme {
			d.add(0, ruleScheme, "a URI starts with a scheme and a colon")
		}
		return
	}
	switch {
	case p == RelativeRef: // no scheme is wanted
	case !isAlpha(s[0]):
		d.add(0, ruleScheme, "a scheme must start with a letter")
	default:
		d.add(inScheme.skip(s, 0), ruleScheme, "")
	}
	if !needsScheme {
		d.add(colon, rulePathNoscheme, "a colon is not allowed in the first segment of a relative reference")
	}
}

func (d *diagnosis) authority() {
	r := &d.ref
	d.characters(r.authorityStart(), r.hostStart-1, inUserinfo, ruleUserinfo)
	if at(r.text, r.hostStart, '[') {
		closed := d.ipLiteral()
		if !closed {
			return // its colons start no port
		}
	} else {
		d.characters(r.hostStart, r.hostEnd, inRegName, ruleRegName)
	}
	for i := r.hostEnd + 1; i < r.pathStart; i++ {
		if !isDigit(r.text[i]) {
			d.add(i, rulePort, "")
			break
		}
	}
}

func (d *diagnosis) ipLiteral() (closed bool) {
	start := d.ref.hostStart + 1
	inner, rest, closed := strings.Cut(d.ref.text[start:d.ref.hostEnd], "]")
	switch {
	case !closed:
		d.add(start-1, ruleIPLiteral, `the "[" of an IP literal is never closed`)
	case !startsIPvFuture(inner):
		if offset, reason := ipv6Flaw(inner); reason != "" {
			d.add(start+offset, ruleIPv6Address, reason)
		}
	case !isIPvFuture(inner):
		d.add(start, ruleIPvFuture, `an IPvFuture is "v", hexadecimal digits, a dot and an address`)
	}
	if rest != "" {
		d.add(d.ref.hostEnd-len(rest), ruleHost, "only a port may follow an IP literal")
	}
	return closed
}

// characters reports each character between start and end that set lacks.
func (d *diagnosis) characters(start, end int, set charset, rule Rule) {
	for i := start; i < end && !d.full(); {
		s := d.ref.text[:end]
		i = set.skipEncoded(s, i)
		if i == end {
			return
		}
		if s[i] == '%' {
			d.add(i, rulePctEncoded, `a "%" must be followed by two hexadecimal digits`)
		} else {
			d.add(i, rule, "")
		}
		_, size := utf8.DecodeRuneInString(s[i:])
		i += size
	}
}
