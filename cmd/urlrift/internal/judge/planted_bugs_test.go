package judge_test

import (
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// Each bug is of a kind that a real parser has shipped, and is about as narrow.

// Starts of patterns.
const (
	upToWebAuthority = `^(?i:https?|wss?|ftp)://`
	upToWebHost      = upToWebAuthority + `(?:[^/\\?#]*@)?`
	upToAuthority    = `^(?:[A-Za-z][A-Za-z0-9+.-]*:)?//`
	upToHost         = upToAuthority + `(?:[^/?#]*@)?`
	upToPort         = upToHost + `(?:\[[^/?#]*\]|[^/?#:@]*):`
	endOfHost        = `(?::\d*)?(?:[/?#]|$)`
)

var plantedInWHATWG = []plantedBug{
	// Whitespace and the scheme.
	// This is the bug of url-parse, CVE-2022-0691.
	{"keeps a leading control that is not whitespace", regress.WHATWG, alone("\bhttp://a.example/"),
		readsAs(`^[\x00-\x08\x0e-\x1f]`, "%01")},
	// This is the bug of URI.js, CVE-2022-1243.
	{"keeps a tab or newline within the scheme", regress.WHATWG, alone("java\nscript:x"),
		readsAs(`^([A-Za-z]+)[\t\r\n]([A-Za-z]*:)`, "${1}%0A$2")},
	{"trims Unicode spaces from the end", regress.WHATWG, alone("http://a.example/b\u00a0"),
		readsAs(`[\x{a0}\x{2000}-\x{200a}\x{3000}\x{feff}]+$`, "")},
	{"keeps the default port after an upper-case scheme", regress.WHATWG, alone("HTTP://a.example:80/"),
		onInput(`^HTTP://[^/?#@]*:80(?:[/?#]|$)`, changes(func(_ regress.Input, c *compare.Components) {
			c[compare.Port] = regress.Some("80")
		}))},

	// The authority.
	// This is the bug of url-parse, CVE-2021-27515.
	{"takes a backslash and a slash after the scheme for a path", regress.WHATWG, alone(`http:\/a.example/`),
		rejectsInput(`^https?:(?:\\/|/\\)`)},
	{"takes a third slash of a relative reference for a path", regress.WHATWG,
		withBase("///b.example/", "http://a.example/"), // URI.js, CVE-2022-0868
		onBase(`^https?:`, readsAs(`^///+`, "/"))},
	// This is the bug of URI.js, CVE-2020-26291.
	{"reads on past a backslash to an at sign", regress.WHATWG, alone(`http://a.example\@b.example/`),
		readsAs(`(`+upToWebAuthority+`[^/\\?#]+)\\@`, "${1}%5C@")},
	// This is the bug of url-parse, CVE-2022-0512.
	{"ends the userinfo at the first at sign", regress.WHATWG, alone("http://u@a.example@b.example/"),
		rejectsInput(upToWebAuthority + `[^/\\?#]*@[^/\\?#]*@`)},
	{"leaves a second colon of the userinfo unescaped", regress.WHATWG, alone("http://u:p:q@a.example/"),
		overlooks(upToWebAuthority+`[^/\\?#:]*:[^/\\?#:]*(:)[^/\\?#]*@`, "zqz")},
	{"keeps the colon of an empty password", regress.WHATWG, alone("http://u:@a.example/"),
		onInput(upToAuthority+`[^/?#:@]+:@`, writesAs(compare.Userinfo, `^[^:]+$`, "$0:"))},

	// Hosts.
	{"lower-cases an opaque host", regress.WHATWG, alone("git://A.example/"),
		onInput(upToHost+`[^/?#@]*[A-Z]`, changes(func(_ regress.Input, c *compare.Components) {
			c[compare.Host].Text = strings.ToLower(c[compare.Host].Text)
		}))},
	{"allows a vertical bar in a domain", regress.WHATWG, alone("http://a|b.example/"),
		overlooks(upToWebHost+`[^/\\?#@]*(\|)[^/\\?#@]*(?:[/?#]|$)`, "zqz")},
	{"looks for forbidden code points before it decodes the host", regress.WHATWG,
		alone("http://a.example%2Fb.example/"),
		readsAs(`(`+upToWebHost+`[^/\\?#@]+)%2[Ff]([^/\\?#@]*(?:[/?#]|$))`, "$1/$2")},
	// This is the bug of curl, CVE-2016-8625.
	{"maps a sharp s as IDNA2003 did", regress.WHATWG, alone("http://faß.example/"),
		readsAs(`(`+upToWebHost+`[^/\\?#@]*)ß`, "${1}ss")},
	{"removes joiners from a domain", regress.WHATWG, alone("http://a\u200db.example/"),
		readsAs(`(`+upToWebHost+`[^/\\?#@]*)[\x{200c}\x{200d}]`, "$1")},
	// This is the bug of urllib.parse, CVE-2019-9636.
	{"lets a code point of the host map to a delimiter", regress.WHATWG, alone("http://a.example\uff03.b.example/"),
		readsAs(`(`+upToWebHost+`[^/\\?#@]+)[\x{2100}\x{2101}\x{2105}\x{2106}\x{ff03}\x{ff0f}\x{ff1f}]`, "$1/")},
	{"checks the hyphens of an international label", regress.WHATWG, alone("http://-é.example/"),
		rejectsInput(upToWebHost +
			`(?:[^/\\?#@]*\.)?(?:-[^/\\?#@.]*[^\x00-\x7f]|[^/\\?#@.]*[^\x00-\x7f][^/\\?#@.]*-[./])`)},
	{"limits a label to 63 bytes", regress.WHATWG, alone("http://" + strings.Repeat("a", 64) + ".example/"),
		rejectsInput(upToWebHost + `[a-z0-9.-]*[a-z0-9-]{64}[a-z0-9.-]*` + endOfHost)},

	// IP addresses and ports.
	{"reads an octal part of an address as decimal", regress.WHATWG, alone("http://0177.0.0.1/"),
		readsAs(`(`+upToWebHost+`(?:\d+\.)*)0+([1-9]\d+(?:\.\d+)*`+endOfHost+`)`, "$1$2")},
	{"knows 0x but not 0X", regress.WHATWG, alone("http://0X7f.0.0.1/"),
		rejectsInput(upToWebHost + `(?:\w+\.)*0X[[:xdigit:]]*(?:\.\w+)*` + endOfHost)},
	{"takes an address with a final dot for a domain", regress.WHATWG, alone("http://192.0.2.1./"),
		overlooks(upToWebHost+`(\d+\.\d+\.\d+\.\d+\.)`+endOfHost, "zqz")},
	{"accepts a domain that ends in a number", regress.WHATWG, alone("http://a.example.1/"),
		overlooks(upToWebHost+`(?:[a-z][a-z0-9-]*\.)+(\d+)`+endOfHost, "zqz")},
	{"wraps an address of 2^32 round to zero", regress.WHATWG, alone("http://4294967296/"),
		readsAs(`(`+upToWebHost+`)(?:4294967296|0x100000000)(`+endOfHost+`)`, "${1}0$2")},
	{"compresses the last of two equal runs of zeros", regress.WHATWG, alone("http://[1:0:0:2:3:0:0:4]/"),
		changes(compressLastRun)},
	{"allows a leading zero in the IPv4 part of an IPv6 address", regress.WHATWG, alone("http://[::ffff:192.0.2.01]/"),
		onInput(`\.\d+\]`, readsAs(`(`+upToHost+`\[[[:xdigit:]:]*:(?:\d+\.)*)0+(\d+(?:\.\d+)*\])`, "$1$2"))},
	{"takes port 0 for no port", regress.WHATWG, alone("http://a.example:0/"),
		dropsIf(compare.Port, "0")},
	{"limits a port to five digits, with its leading zeros", regress.WHATWG, alone("http://a.example:000080/"),
		rejectsInput(upToPort + `\d{6,}(?:[/?#]|$)`)},

	// Paths, queries and fragments.
	{"misses a double-dot segment that is half escaped", regress.WHATWG, alone("http://a.example/b/.%2e/c"),
		overlooks(`^[^?#]*/(\.%2[Ee]|%2[Ee]\.)(?:[/?#]|$)`, "zqz")},
	{"leaves a caret in a path unescaped", regress.WHATWG, alone("http://a.example/b^c"),
		overlooks(upToWebAuthority+`[^/?#]+/[^?#]*(\^)`, "zqz")},
	{"writes a path that starts with two slashes as an authority", regress.WHATWG, alone("web+x:/.//b"), // rust-url
		dropDotBeforeEmptySegment},
	{"escapes an apostrophe in the query of any scheme", regress.WHATWG, alone("git://a.example/?b'c"),
		writesAs(compare.Query, `'`, "%27")},
	{"leaves a backtick in a fragment unescaped", regress.WHATWG, alone("http://a.example/#b`c"),
		overlooks("#[^`]*(`)", "zqz")},

	// File URLs and resolution.
	{"keeps the vertical bar of a drive letter", regress.WHATWG, alone("file:///C|/b"), // rust-url
		onInput(`^file:///[A-Za-z]\|`, writesAs(compare.Path, `^(/[A-Za-z]):`, "$1|"))},
	{"drops the host of a file URL that has a drive letter", regress.WHATWG, alone("file://a.example/C:/b"), // rust-url
		readsAs(`^file://[a-z0-9.-]+(/[A-Za-z][:|](?:/|$))`, "file://$1")},
	{"loses the base's drive letter to an absolute path", regress.WHATWG, withBase("/b", "file:///C:/a"),
		onInput(`^/(?:[^/\\]|$)`, readsBaseAs(`^file:///[A-Za-z]:`, "file://"))},
	{"rejects a fragment against a base with an opaque path", regress.WHATWG, withBase("#b", "about:blank"),
		onBase(`^(?:about|blob|data|javascript|mailto|tel|urn):[^/]`, rejectsInput(`^#`))},
	{"takes the base's scheme without slashes for an absolute URL", regress.WHATWG,
		withBase("http:b", "http://a.example/"),
		readsAs(`^(https?:)([a-z])`, "$1//$2")},
}

var plantedInRFC = []plantedBug{
	// Whitespace and the scheme.
	{"accepts a final newline, as $ does in a regular expression", regress.RFC, alone("http://a.example/\n"),
		readsAs(`\n$`, "")},
	{"accepts a scheme that starts with a digit", regress.RFC, alone("1a://a.example/"), // urllib.parse
		overlooks(`^(\d)[A-Za-z0-9+.-]*:`, "zqz")},
	{"takes a scheme and digits for a host and a port", regress.RFC, alone("tel:5550100"), // urllib.parse
		readsAs(`^[A-Za-z][A-Za-z0-9.-]*:\d+$`, "//$0")},

	// The authority.
	// This is the bug of curl, CVE-2016-8624.
	{"reads on past a number sign to an at sign", regress.RFC, alone("http://a.example#@b.example/"),
		readsAs(`(`+upToAuthority+`[^/?#@]+)#([^/?#@]*@)`, "${1}%23$2")},
	{"does not end the host at a question mark", regress.RFC, alone("http://a.example?b"), // PHP's parse_url
		overlooks(upToAuthority+`[^/?#@:\[]+(\?)`, "zqz")},
	// This is the bug of url-parse, CVE-2022-0639.
	{"drops an empty userinfo", regress.RFC, alone("http://@a.example/"),
		dropsIf(compare.Userinfo, "")},
	{"allows brackets in the userinfo", regress.RFC, alone("http://[u]@a.example/"),
		overlooks(upToAuthority+`[^/?#@\[\]]*([\[\]][^/?#@]*)@`, "zqz")},
	{"drops an empty authority", regress.RFC, alone("git:///b"), // urllib.parse
		onInput(`^[a-eg-z][a-z0-9+.-]*:///`, dropsIf(compare.Host, ""))},

	// Hosts and ports.
	{"rejects an underscore in a host", regress.RFC, alone("http://a_b.example/"), // java.net.URI
		rejectsInput(upToHost + `[^/?#@]*_[^/?#@]*(?:[/?#]|$)`)},
	{"rejects an escaped ASCII letter in a host", regress.RFC, alone("http://%61.example/"), // net/url
		rejectsInput(upToHost + `[^/?#@]*%[46][1-9A-Fa-f][^/?#@]*(?:[/?#]|$)`)},
	// This is the bug of urllib.parse, CVE-2024-11168.
	{"accepts an IPv4 address in brackets", regress.RFC, alone("http://[192.0.2.1]/"),
		overlooks(upToHost+`(\[\d+\.\d+\.\d+\.\d+\])`+endOfHost, "zqz")},
	// This is the bug of urllib.parse, CVE-2025-0938.
	{"ignores text after the closing bracket", regress.RFC, alone("http://[::1]a.example/"),
		readsAs(`(`+upToHost+`\[[[:xdigit:]:.]+\])[A-Za-z0-9.-]+`, "$1")},
	{"rejects IPvFuture", regress.RFC, alone("http://[v1.a]/"),
		rejectsInput(upToHost + `\[[Vv]`)},
	{"rejects a double colon that stands for one group", regress.RFC, alone("http://[1:2:3:4:5:6:7::]/"),
		rejectsInput(upToHost + `\[(?:(?:[[:xdigit:]]+:){7}:|:(?::[[:xdigit:]]+){7})\]`)},
	{"accepts a sign before the port", regress.RFC, alone("http://a.example:+80/"), // urllib.parse, PHP's parse_url
		readsAs(`(`+upToPort+`)\+(\d+(?:[/?#]|$))`, "$1$2")},
	{"accepts digits of other scripts in the port", regress.RFC, alone("http://a.example:８０/"), // urllib.parse
		overlooks(upToPort+`([^\P{Nd}0-9]+)(?:[/?#]|$)`, "54321")},

	// Paths, queries, fragments and escapes.
	{"decodes an escaped slash in a path", regress.RFC, alone("http://a.example/b%2Fc"), // net/url
		writesAs(compare.Path, `%2[Ff]`, "/")},
	{"accepts an escape that the end of the input cuts short", regress.RFC, alone("http://a.example/b%4"),
		overlooks(`(%[[:xdigit:]])$`, "zqz")},
	{"does not check the escapes of a query", regress.RFC, alone("http://a.example/?b=%zz"), // net/url
		overlooks(`^[^?#]*\?[^#]*(%)[G-Zg-z]`, "zqz")},
	{"looks for the query before it cuts off the fragment", regress.RFC, alone("http://a.example/#b?c"),
		readsAs(`^([^?#]*)(#[^?#]*)(\?[^#]*)$`, "$1$3$2")},

	// Resolution.
	{"keeps the base's query for an empty one", regress.RFC, withBase("?", "http://a.example/b?c"), // urllib.parse
		onBase(`\?`, readsAs(`^\?(#|$)`, "$1"))},
	{"keeps the base's fragment for an empty reference", regress.RFC, withBase("", "http://a.example/b#c"), // net/url
		onInput(`^$`, changes(func(in regress.Input, c *compare.Components) {
			c[compare.Fragment] = compare.Split(in.Base.Text)[compare.Fragment]
		}))},
	{"merges with an empty base path without a slash", regress.RFC, withBase("b", "http://a.example"), // java.net.URI
		onBase(`^[a-z]+://[^/?#]+$`,
			onInput(`^[A-Za-z][^:]*$`, func(faithful regress.Func, in regress.Input) regress.Answer {
				return faithful(alone(in.Base.Text + in.Text))
			}))},
	{"drops the empty segments of the base's path", regress.RFC, withBase("d", "http://a.example/b//c"), // urllib.parse
		onInput(`^[^/?#:][^:]*$`, readsBaseAs(`([^:/])//+`, "$1/"))},
	{"loses the slash after a final double-dot segment", regress.RFC, withBase("c/..", "http://a.example/b/"),
		onBase(``, onInput(`^[^?#]*/\.\.(?:[?#]|$)`, writesAs(compare.Path, `(.)/$`, "$1")))},
	{"keeps the base's userinfo for a reference with an authority", regress.RFC,
		withBase("//b.example/", "http://u:p@a.example/"), // Ruby's uri, CVE-2025-27221
		onInput(`^//[^/?#@]+(?:[/?#]|$)`, changes(func(in regress.Input, c *compare.Components) {
			c[compare.Userinfo] = compare.Split(in.Base.Text)[compare.Userinfo]
		}))},
}

// compressLastRun writes [1::2:3:0:0:4] as [1:0:0:2:3::4].
func compressLastRun(_ regress.Input, c *compare.Components) {
	address, isIPv6 := strings.CutPrefix(c[compare.Host].Text, "[")
	head, tail, compressed := strings.Cut(strings.TrimSuffix(address, "]"), "::")
	if !isIPv6 || !compressed {
		return
	}
	pieces := len(strings.FieldsFunc(head+":"+tail, func(r rune) bool { return r == ':' }))
	run := ":" + strings.Repeat("0:", 8-pieces)
	between, rest, found := strings.Cut(tail+":", run)
	if found {
		c[compare.Host].Text = "[" + strings.TrimPrefix(head+run+between, ":") + "::" + strings.TrimSuffix(rest, ":") +
			"]"
	}
}

// dropDotBeforeEmptySegment leaves out the "/." that keeps a path from being
// read as an authority.
func dropDotBeforeEmptySegment(faithful regress.Func, in regress.Input) regress.Answer {
	a := faithful(in)
	if a.Valid && !a.Fields[regress.Host].Present && strings.HasPrefix(a.Fields[regress.Path].Text, "//") {
		return regress.Serialized(strings.Replace(a.Fields[regress.Href].Text, ":/.//", "://", 1))
	}
	return a
}
