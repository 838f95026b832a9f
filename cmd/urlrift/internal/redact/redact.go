// Package redact masks passwords, and the values in queries and fragments. It
// puts one "*" for each byte, so offsets and spans stay true.
package redact

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/rfc"
)

const authorityEnds = `/\?#`

// Connection strings have passwords in other places: "//h;user=u;password=p".
var namedPassword = regexp.MustCompile(`(?i);(?:password|pwd)=([^;]*)`)

// Text masks a URL by its text alone, and so also a password that no parser
// would find. In doubt it masks too much.
func Text(s string) string {
	masked := []byte(s)
	start, end := password(s)
	fill(masked[start:end])
	for _, span := range namedPassword.FindAllStringSubmatchIndex(s, -1) {
		fill(masked[span[2]:span[3]])
	}
	// The password may hold a "?" or "#", and then the query starts after it.
	for _, from := range []int{0, end} {
		if i := strings.IndexAny(s[from:], "?#"); i >= 0 {
			maskValues(masked[from+i+1:], s[from+i+1:])
		}
	}
	return string(masked)
}

func fill(b []byte) {
	for i := range b {
		b[i] = '*'
	}
}

func stars(s string) string { return strings.Repeat("*", len(s)) }

// password returns the span from the first colon after the scheme to the "@"
// that ends the userinfo, or an empty one.
func password(s string) (start, end int) {
	head := indexAny(s, "?#")
	from := afterScheme(s[:head])
	if strings.HasPrefix(s[from:], "[") && !strings.Contains(s[from:from+indexAny(s[from:], authorityEnds)], "@") {
		from += indexAny(s[from:head], "]")
	}
	start = from + indexAny(s[from:head], ":") + 1
	if start <= head && strings.Contains(s[from:start], "/") {
		// The colon is in the path, and counts only in a URL that is nested there.
		from = min(from+indexOf(s[from:head], "://")+len("://"), head)
		start = from + indexAny(s[from:head], ":") + 1
	}
	if start > head {
		return 0, 0
	}
	// An "@" after a "?" or "#" counts too, unless it is in a value, as that of
	// an email address would be, and the authority makes sense without it.
	reach := head + indexAny(s[head:], "=")
	afterDigits := strings.TrimLeft(s[start:], "0123456789")
	isPort := len(afterDigits) < len(s[start:]) && indexAny(afterDigits, authorityEnds) == 0
	if !isPort && !strings.Contains(s[start:reach], "@") {
		reach += indexAny(s[reach:], "@")
		reach += indexAny(s[reach:], authorityEnds)
	}
	end = max(start, strings.LastIndexByte(s[:reach], '@'))
	if isPort && s[end-1] == '/' && indexAny(s, "@") == end {
		return 0, 0 // "//h:8443/@name"
	}
	return start, end
}

// afterScheme skips a scheme and its slashes, unless the scheme could be the
// user name in "user:password@host".
func afterScheme(s string) int {
	start := 0
	if colon := strings.IndexByte(s, ':'); colon >= 0 && indexAny(s, authorityEnds) > colon {
		scheme, _ := rfc.Split(strings.Map(withoutWhitespace, s[:colon+1])).Scheme()
		if rfc.DefaultPort(scheme) != "" || scheme == "mailto" || strings.HasPrefix(s[colon:], "://") {
			start = colon + 1
		} else if inner := indexOf(s, "://"); inner < indexAny(s, "@") && inner < indexAny(s, authorityEnds) {
			start = inner + 1 // jdbc:postgresql://
		}
	}
	return len(s) - len(strings.TrimLeft(s[start:], "/\\\t\r\n"))
}

func withoutWhitespace(c rune) rune {
	if c <= ' ' {
		return -1
	}
	return c
}

// indexOf and indexAny are len(s) where there is none.
func indexOf(s, part string) int {
	before, _, _ := strings.Cut(s, part)
	return len(before)
}

func indexAny(s, characters string) int {
	if i := strings.IndexAny(s, characters); i >= 0 {
		return i
	}
	return len(s)
}

// twoByteRun is Japanese text in an ISO-2022-JP query. Its bytes can be "&" and "=".
var twoByteRun = regexp.MustCompile(`%1B\$B.*?%1B\([BJ]`)

// maskValues keeps the names in name=value pairs. A bare word is masked whole,
// as is one that only ends in "=", which may be base64, and a name that looks
// like a route or a URL.
func maskValues(masked []byte, s string) {
	if strings.Contains(s, "%1B$B") {
		s = twoByteRun.ReplaceAllStringFunc(s, stars)
	}
	inFragment := false
	for start := 0; start < len(s); {
		separators := "&#"
		if inFragment {
			separators = "&"
		}
		end := start + indexAny(s[start:], separators)
		if name, value, _ := strings.Cut(s[start:end], "="); strings.Trim(value, "=") != "" && !strings.ContainsAny(name, `/\?:@";{`) {
			start += len(name) + 1
		}
		fill(masked[start:end])
		inFragment = inFragment || strings.HasPrefix(s[end:], "#")
		start = end + 1
	}
}

func values(s string) string {
	masked := []byte(s)
	maskValues(masked, s)
	return string(masked)
}

// Record is r's record with every field masked. Its text is all UTF-8, so its
// JSON has no input_base64.
func Record(r *compare.Result) compare.Record {
	rec := r.Record()
	input := Text(r.Input)
	rec.Input = printable(input[:len(rec.Input)])
	byRFC, byWHATWG := misplacedPassword(r.Input, r.Base)
	base := ""
	if r.Base != nil {
		base = Text(r.Base.String())
		rec.Base.Text = printable(base[:len(rec.Base.Text)])
		baseRFC, baseWHATWG := misplacedPassword(r.Base.String(), nil)
		byRFC, byWHATWG = append(byRFC, baseRFC...), append(byWHATWG, baseWHATWG...)
	}
	maskReading(&rec.RFC.Reading, byRFC, &rec.RFC.Normalized)
	maskReading(&rec.WHATWG.Reading, byWHATWG, &rec.Portable)
	rec.WHATWG.Origin.Text = Text(rec.WHATWG.Origin.Text)
	inHostOrPort := slices.Contains(byWHATWG, compare.Host) || slices.Contains(byWHATWG, compare.Port)
	inOpaquePath := len(byWHATWG) > 0 && r.WHATWG.HasOpaquePath() // a blob: URL takes its origin from there
	if inHostOrPort || inOpaquePath {
		rec.WHATWG.Origin.Text = stars(rec.WHATWG.Origin.Text)
	}
	for i, d := range rec.Differences {
		rec.Differences[i].RFC, rec.Differences[i].WHATWG = rec.RFC.Components[d.Component], rec.WHATWG.Components[d.Component]
	}
	for i := range rec.RFC.Errors {
		e, masked := &rec.RFC.Errors[i], input
		if e.In == compare.InBase {
			masked = base
		}
		if e.Offset < len(masked) && masked[e.Offset] == '*' {
			e.Message, e.Hint = "a masked character is not allowed here", ""
		} else if e.Rule == "path-noscheme" && e.Hint != "" && input != r.Input {
			e.Hint = "put ./ in front" // it would quote the input
		}
	}
	return rec
}

// printable puts "?" for each byte that is not UTF-8.
func printable(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	out := []byte(s)
	for i, c := range s {
		if c == '\ufffd' && !strings.HasPrefix(s[i:], "\ufffd") {
			out[i] = '?'
		}
	}
	return string(out)
}

// misplacedPassword lists the components, other than the userinfo, in which each
// frame has put part of the password.
func misplacedPassword(text string, base *compare.Base) (byRFC, byWHATWG []compare.Component) {
	start, end := password(text)
	if start == end {
		return nil, nil
	}
	overlapping := func(pieces []compare.Piece) (list []compare.Component) {
		for _, p := range pieces {
			recognised := p.Component == compare.Userinfo && p.Start < start
			if !recognised && p.Start < end && start < p.End {
				list = append(list, p.Component)
			}
		}
		return list
	}
	rfcCut, whatwgCut := compare.Compare(text, base).Cuts()
	return overlapping(rfcCut), overlapping(whatwgCut)
}

// maskReading also masks another spelling of the whole reading.
func maskReading(r *compare.Reading, withPassword []compare.Component, respelled *compare.Value) {
	c := &r.Components
	if name, secret, ok := strings.Cut(c[compare.Userinfo].Text, ":"); ok {
		c[compare.Userinfo].Text = name + ":" + stars(secret)
	}
	c[compare.Query].Text, c[compare.Fragment].Text = values(c[compare.Query].Text), values(c[compare.Fragment].Text)
	for i := range c {
		if namedPassword.MatchString(c[i].Text) {
			c[i].Text = Text(c[i].Text)
		}
	}
	// Resolution and escaping can move a password within another component, so a
	// component that holds any of it is masked whole.
	for _, component := range withPassword {
		c[component].Text = stars(c[component].Text)
	}
	for _, whole := range []*compare.Value{&r.Href, &r.RequestTarget, respelled} {
		whole.Text = Text(whole.Text)
		if len(withPassword) > 0 {
			whole.Text = stars(whole.Text)
		}
	}
}
