package rfc_test

import (
	"slices"
	"strings"
)

// This is Appendix A, rule for rule, on a matcher that tries every
// alternative. It shares nothing with the parser, and is its oracle.

// A rule returns every offset at which a match that starts at s[i] can end.
type rule func(s string, i int) []int

func between(lo, hi byte) rule {
	return func(s string, i int) []int {
		if i < len(s) && lo <= s[i] && s[i] <= hi {
			return []int{i + 1}
		}
		return nil
	}
}

func lit(text string) rule {
	return func(s string, i int) []int {
		if end := i + len(text); end <= len(s) && strings.EqualFold(s[i:end], text) {
			return []int{end}
		}
		return nil
	}
}

func oneOf(characters string) rule {
	var rules []rule
	for _, c := range characters {
		rules = append(rules, lit(string(c)))
	}
	return alt(rules...)
}

func alt(rules ...rule) rule {
	return func(s string, i int) (ends []int) {
		for _, r := range rules {
			ends = append(ends, r(s, i)...)
		}
		return ends
	}
}

func (r rule) fromEach(s string, starts []int) (ends []int) {
	for _, start := range starts {
		ends = append(ends, r(s, start)...)
	}
	slices.Sort(ends)
	return slices.Compact(ends)
}

func seq(rules ...rule) rule {
	return func(s string, i int) []int {
		ends := []int{i}
		for _, r := range rules {
			ends = r.fromEach(s, ends)
		}
		return ends
	}
}

func repeat(least, most int, r rule) rule {
	return func(s string, i int) (ends []int) {
		for n, reached := 0, []int{i}; n <= most && len(reached) > 0; n, reached = n+1, r.fromEach(s, reached) {
			if n >= least {
				ends = append(ends, reached...)
			}
		}
		return ends
	}
}

const unbounded = 1 << 30

func star(r rule) rule         { return repeat(0, unbounded, r) }
func plus(r rule) rule         { return repeat(1, unbounded, r) }
func opt(rules ...rule) rule   { return repeat(0, 1, seq(rules...)) }
func times(n int, r rule) rule { return repeat(n, n, r) }

func (r rule) matches(s string) bool { return slices.Contains(r(s, 0), len(s)) }

var (
	alpha  = alt(between('A', 'Z'), between('a', 'z'))
	digit  = between('0', '9')
	hexdig = alt(digit, oneOf("ABCDEF"))

	uri          = seq(scheme, lit(":"), hierPart, opt(lit("?"), query), opt(lit("#"), fragment))
	hierPart     = alt(seq(lit("//"), authority, pathAbempty), pathAbsolute, pathRootless, pathEmpty)
	uriReference = alt(uri, relativeRef)
	absoluteURI  = seq(scheme, lit(":"), hierPart, opt(lit("?"), query))
	relativeRef  = seq(relativePart, opt(lit("?"), query), opt(lit("#"), fragment))
	relativePart = alt(seq(lit("//"), authority, pathAbempty), pathAbsolute, pathNoscheme, pathEmpty)
	scheme       = seq(alpha, star(alt(alpha, digit, oneOf("+-."))))
	authority    = seq(opt(userinfo, lit("@")), host, opt(lit(":"), port))
	userinfo     = star(alt(unreserved, pctEncoded, subDelims, lit(":")))
	host         = alt(ipLiteral, ipv4Address, regName)
	port         = star(digit)
	ipLiteral    = seq(lit("["), alt(ipv6Address, ipvFuture), lit("]"))
	ipvFuture    = seq(lit("v"), plus(hexdig), lit("."), plus(alt(unreserved, subDelims, lit(":"))))
	ipv6Address  = alt(
		seq(times(6, h16Colon), ls32),
		seq(lit("::"), times(5, h16Colon), ls32),
		seq(opt(h16), lit("::"), times(4, h16Colon), ls32),
		seq(opt(repeat(0, 1, h16Colon), h16), lit("::"), times(3, h16Colon), ls32),
		seq(opt(repeat(0, 2, h16Colon), h16), lit("::"), times(2, h16Colon), ls32),
		seq(opt(repeat(0, 3, h16Colon), h16), lit("::"), h16Colon, ls32),
		seq(opt(repeat(0, 4, h16Colon), h16), lit("::"), ls32),
		seq(opt(repeat(0, 5, h16Colon), h16), lit("::"), h16),
		seq(opt(repeat(0, 6, h16Colon), h16), lit("::")),
	)
	h16         = repeat(1, 4, hexdig)
	h16Colon    = seq(h16, lit(":"))
	ls32        = alt(seq(h16Colon, h16), ipv4Address)
	ipv4Address = seq(decOctet, times(3, seq(lit("."), decOctet)))
	decOctet    = alt(
		digit,
		seq(between('1', '9'), digit),
		seq(lit("1"), digit, digit),
		seq(lit("2"), between('0', '4'), digit),
		seq(lit("25"), between('0', '5')),
	)
	regName      = star(alt(unreserved, pctEncoded, subDelims))
	pathAbempty  = star(seq(lit("/"), star(pchar)))
	pathAbsolute = seq(lit("/"), opt(plus(pchar), pathAbempty))
	pathNoscheme = seq(plus(alt(unreserved, pctEncoded, subDelims, lit("@"))), pathAbempty)
	pathRootless = seq(plus(pchar), pathAbempty)
	pathEmpty    = times(0, pchar)
	pchar        = alt(unreserved, pctEncoded, subDelims, oneOf(":@"))
	query        = star(alt(pchar, oneOf("/?")))
	fragment     = star(alt(pchar, oneOf("/?")))
	pctEncoded   = seq(lit("%"), hexdig, hexdig)
	unreserved   = alt(alpha, digit, oneOf("-._~"))
	subDelims    = oneOf("!$&'()*+,;=")
)
