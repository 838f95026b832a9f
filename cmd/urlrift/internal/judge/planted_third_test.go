package judge_test

import (
	"net/netip"
	"regexp"
	"strconv"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A third set of bugs, written without sight of probe's inputs or its grouper.

var thirdInWHATWG = []plantedBug{
	// Whitespace, the scheme and the userinfo.
	{"does not trim spaces from the end", regress.WHATWG, alone("http://a.example/b "),
		editsInput(`[^ ]( +)$`, func(spaces string) string { return strings.Repeat("%20", len(spaces)) })},
	{"requires slashes after a special scheme", regress.WHATWG, alone("https:a.example/b"),
		func(faithful regress.Func, in regress.Input) regress.Answer {
			if !in.Base.Present && thirdWithoutSlashes.MatchString(in.Text) {
				return regress.Answer{Error: "invalid URL"}
			}
			return faithful(in)
		}},
	{"leaves an equals sign in the userinfo unescaped", regress.WHATWG, alone("http://u:cA==@a.example/"),
		onInput(upToAuthority+`[^/?#]*=[^/?#]*@`, writesAs(compare.Userinfo, `%3D`, "="))},

	// Hosts.
	{"does not decode the escapes of a domain", regress.WHATWG, alone("http://%61.example/"),
		rejectsInput(upToWebHost + `[^/\\?#@]*%[^/\\?#@]*(?:[/\\?#]|$)`)},
	{"rejects an empty label", regress.WHATWG, alone("http://a..example/"),
		rejectsInput(upToWebHost + `(?:[^/\\?#@]*\.)?\.[^/\\?#@]*(?:[/\\?#]|$)`)},
	{"rejects a code point that a domain should ignore", regress.WHATWG, alone("http://a\u00adb.example/"),
		rejectsInput(upToWebHost +
			`[^/\\?#@]*[\x{ad}\x{34f}\x{200b}\x{2060}\x{fe00}-\x{fe0f}\x{feff}][^/\\?#@]*(?:[/\\?#]|$)`)},
	{"lower-cases a capital sigma at the end of a label to a final sigma", regress.WHATWG,
		alone("http://ΟΔΟΣ.example/"),
		readsAs(`(`+upToWebHost+`[^/\\?#@]*\pL)Σ([.:/\\?#]|$)`, "${1}ς$2")},
	{"reads an opaque host as an IPv4 address", regress.WHATWG, alone("git://0x7f.1/b"),
		changes(func(_ regress.Input, c *compare.Components) {
			if host := c[compare.Host].Text; host != "" && host[0] >= '0' && host[0] <= '9' {
				read := faithfulTo(regress.WHATWG)(alone("http://" + host + "/")).Fields[regress.Host].Text
				if _, err := netip.ParseAddr(read); err == nil {
					c[compare.Host].Text = read
				}
			}
		})},

	// IP addresses and ports.
	{"rejects a bare 0x as a part of an address", regress.WHATWG, alone("http://127.0x.0.1/"),
		rejectsInput(upToWebHost + `(?:\d\w*\.)*0[Xx](?:\.\d\w*)*\.?` + endOfHost)},
	{"keeps the low byte of an address part that is too large", regress.WHATWG, alone("http://192.0.2.257/"),
		editsInput(upToWebHost+`((?:\d{1,9}\.){3}\d{1,9})`+endOfHost, func(address string) string {
			parts := strings.Split(address, ".")
			for i, part := range parts {
				if n, _ := strconv.Atoi(part); n > 255 && part[0] != '0' {
					parts[i] = strconv.Itoa(n % 256)
				}
			}
			return strings.Join(parts, ".")
		})},
	{"writes an IPv4-mapped address with dots", regress.WHATWG, alone("http://[::ffff:c000:201]/"),
		changes(func(_ regress.Input, c *compare.Components) {
			address, err := netip.ParseAddr(strings.Trim(c[compare.Host].Text, "[]"))
			if err == nil && address.Is4In6() {
				c[compare.Host].Text = "[" + address.String() + "]"
			}
		})},
	{"drops port 443 whatever the scheme", regress.WHATWG, alone("http://a.example:443/"),
		dropsIf(compare.Port, "443")},

	// Paths, queries and fragments.
	{"turns a backslash into a slash in the path of any scheme", regress.WHATWG, alone(`git://a.example/b\c`),
		onInput(upToAuthority, writesAs(compare.Path, `\\`, "/"))},
	{"decodes an escaped dot anywhere in a path", regress.WHATWG, alone("http://a.example/b%2ec"),
		writesAs(compare.Path, `%2[Ee]`, ".")},
	{"gives a slash to an empty path whatever the scheme", regress.WHATWG, alone("git://a.example"),
		changes(func(_ regress.Input, c *compare.Components) {
			if c[compare.Host].Present && c[compare.Path].Text == "" {
				c[compare.Path].Text = "/"
			}
		})},
	{"writes a space in a query as a plus sign", regress.WHATWG, alone("http://a.example/?b c"),
		editsInput(`^[^?#]*\?([^#]*(?:#|[^#\x00-\x20]))`, func(query string) string {
			return strings.ReplaceAll(query, " ", "+")
		})},
	{"leaves non-ASCII characters of a fragment unescaped", regress.WHATWG, alone("http://a.example/#é"),
		changes(func(in regress.Input, c *compare.Components) {
			_, written, _ := strings.Cut(in.Text, "#")
			for _, r := range written {
				if r > 0x7f {
					c[compare.Fragment].Text = strings.Replace(c[compare.Fragment].Text,
						thirdEscaped(string(r)), string(r), 1)
				}
			}
		})},

	// File URLs and resolution.
	{"lets a double-dot segment remove a drive letter", regress.WHATWG, alone("file:///C:/../b"),
		readsAs(`^((?i:file):/+)[A-Za-z][:|][/\\]\.\.(?:[/\\]|$)`, "$1")},
	{"resolves a path against a base with an opaque path", regress.WHATWG, withBase("c", "mailto:b@a.example"),
		onInput(`^[^#:][^:]*$`, readsBaseAs(`^((?i:about|blob|data|javascript|mailto|tel|urn):)([^/])`, "$1/$2"))},
	{"takes any reference with a colon in it for an absolute URL", regress.WHATWG,
		withBase("/b?c=12:30", "http://a.example/"),
		onInput(`:`, func(faithful regress.Func, in regress.Input) regress.Answer {
			if thirdScheme.MatchString(in.Text) {
				return faithful(in)
			}
			return faithful(alone(in.Text))
		})},
}

var thirdInRFC = []plantedBug{
	// Whitespace, the scheme and the userinfo.
	{"skips leading spaces", regress.RFC, alone(" http://a.example/"),
		readsAs(`^ +`, "")},
	{"accepts an underscore in a scheme", regress.RFC, alone("my_app://a.example/"),
		overlooks(`^[A-Za-z][A-Za-z0-9+.-]*(_(?:[\w+.-]*_)?)[A-Za-z0-9+.-]*:`, "zqz")},
	{"rejects a scheme with nothing after it", regress.RFC, alone("about:"),
		rejectsInput(`^[A-Za-z][A-Za-z0-9+.-]*:(?:#|$)`)},
	{"decodes the escapes of the userinfo", regress.RFC, alone("http://u%3Av@a.example/"),
		changes(func(_ regress.Input, c *compare.Components) {
			c[compare.Userinfo].Text = thirdASCIIEscape.ReplaceAllStringFunc(c[compare.Userinfo].Text,
				func(escape string) string {
					n, _ := strconv.ParseUint(escape[1:], 16, 8)
					return string(rune(n))
				})
		})},
	{"looks for the at sign past the end of the authority, in the path", regress.RFC, alone("http://a.example/@b"),
		overlooks(upToAuthority+`[^/?#@\[]+(/(?:[^?#@]*/)?)[^/?#@]*@`, "zqz")},

	// Hosts and ports.
	{"rejects a name whose last label starts with a digit", regress.RFC, alone("http://a.1b/"),
		rejectsInput(upToHost + `(?:[A-Za-z0-9-]+\.)+\d+[A-Za-z-][A-Za-z0-9-]*\.?` + endOfHost)},
	{"accepts a backslash in a host", regress.RFC, alone(`http://a.example\b/`),
		overlooks(upToHost+`[^/?#@:\\]*(\\(?:[^/?#@:]*\\)?)[^/?#@:\\]*`+endOfHost, "zqz")},
	{"accepts five digits in a group of an IPv6 address", regress.RFC, alone("http://[12345::1]/"),
		overlooks(upToHost+`\[(?:[[:xdigit:]:]*:)?([[:xdigit:]]{5})(?::[[:xdigit:]:.]*)?\]`, "fbdc")},
	{"rejects an IPv6 address that ends in an IPv4 address", regress.RFC, alone("http://[::ffff:192.0.2.1]/"),
		rejectsInput(upToHost + `\[[[:xdigit:]:]*:\d+\.[\d.]*\]`)},
	{"takes the host up to the last colon, with the colons before it", regress.RFC, alone("http://a.example:80:81/"),
		overlooks(upToHost+`[^/?#@:\[]*(:(?:[^/?#@]*:)?)[^/?#@:\]]*:\d*(?:[/?#]|$)`, "zqz")},
	{"holds the port in a signed 16-bit number", regress.RFC, alone("http://a.example:49152/"),
		func(faithful regress.Func, in regress.Input) regress.Answer {
			a := faithful(in)
			if _, err := strconv.ParseInt("0"+a.Fields[regress.Port].Text, 10, 16); a.Valid && err != nil {
				return regress.Answer{Error: "invalid port"}
			}
			return a
		}},

	// Paths, queries, fragments and escapes.
	{"rejects a tilde in a path", regress.RFC, alone("http://a.example/~b"),
		func(faithful regress.Func, in regress.Input) regress.Answer {
			if strings.Contains(compare.Split(in.Text)[compare.Path].Text, "~") {
				return regress.Answer{Error: "invalid path"}
			}
			return faithful(in)
		}},
	{"knows only upper-case digits in an escape", regress.RFC, alone("http://a.example/b%c3%a9"),
		rejectsInput(`%(?:[a-f][[:xdigit:]]|[[:xdigit:]][a-f])`)},
	{"leaves the query in a rootless path", regress.RFC, alone("mailto:b@a.example?subject=c"),
		onInput(`^[A-Za-z][A-Za-z0-9+.-]*:[^/?#]`, changes(func(_ regress.Input, c *compare.Components) {
			if c[compare.Query].Present {
				c[compare.Path].Text += "?" + c[compare.Query].Text
				c[compare.Query] = compare.Value{}
			}
		}))},
	{"gives an equals sign to a query key that has no value", regress.RFC, alone("http://a.example/?b&c=d"),
		changes(func(_ regress.Input, c *compare.Components) {
			pairs := strings.Split(c[compare.Query].Text, "&")
			for i, pair := range pairs {
				if pair != "" && !strings.Contains(pair, "=") {
					pairs[i] += "="
				}
			}
			c[compare.Query].Text = strings.Join(pairs, "&")
		})},
	{"does not check the characters of a fragment", regress.RFC, alone("http://a.example/#b c"),
		overlooks(`(?s)^[^#]*#(.+)$`, "zqz")},

	// Resolution.
	{"keeps the double-dot segments that climb above the root", regress.RFC, withBase("../../c", "http://a.example/b"),
		onBase(upToAuthority, onInput(`^\.\./`, changes(func(in regress.Input, c *compare.Components) {
			depth := max(strings.Count(compare.Split(in.Base.Text)[compare.Path].Text, "/")-1, 0)
			for rest, up := strings.CutPrefix(in.Text, "../"); up; rest, up = strings.CutPrefix(rest, "../") {
				if depth--; depth < 0 {
					c[compare.Path].Text = "/.." + c[compare.Path].Text
				}
			}
		})))},
	{"takes any segment that starts with two dots for a double-dot segment", regress.RFC,
		withBase("..d/e", "http://a.example/b/c/"),
		onBase(``, editsInput(`^([^?#:]*)(?:[?#]|$)`, func(path string) string {
			return thirdDotsFirst.ReplaceAllString(path, "$1..")
		}))},
	{"finds the base's last slash in its query", regress.RFC, withBase("e", "http://a.example/b?c/d"),
		onBase(`^[^?#]*\?[^#]*/`,
			onInput(`^[^/?#:][^:]*$`, func(faithful regress.Func, in regress.Input) regress.Answer {
				base, _, _ := strings.Cut(in.Base.Text, "#")
				if a := faithful(in); !a.Valid {
					return a
				}
				return faithful(alone(base[:strings.LastIndexByte(base, '/')+1] + in.Text))
			}))},
	{"resolves only against a base whose scheme it knows", regress.RFC, withBase("c", "s3://a.example/b"),
		func(faithful regress.Func, in regress.Input) regress.Answer {
			a := faithful(in)
			if a.Valid && in.Base.Present && !thirdKnownScheme.MatchString(in.Base.Text) &&
				!thirdScheme.MatchString(in.Text) {
				return faithful(alone(in.Text))
			}
			return a
		}},
}

var (
	thirdScheme         = regexp.MustCompile(`^[\x00-\x20]*[A-Za-z][A-Za-z0-9+.\t\r\n-]*:`)
	thirdKnownScheme    = regexp.MustCompile(`^(?i:https?|wss?|s?ftp|file|gopher|imap|nntp|rtsp|svn):`)
	thirdWithoutSlashes = regexp.MustCompile(`^(?i:https?|wss?|ftp):[^/\\\t\r\n]`)
	thirdASCIIEscape    = regexp.MustCompile(`%[0-7][[:xdigit:]]`)
	thirdDotsFirst      = regexp.MustCompile(`(^|/)\.\.[\w.~-]+`)
)

// thirdEscaped percent-encodes every byte of text.
func thirdEscaped(text string) string {
	const digits = "0123456789ABCDEF"
	var escaped []byte
	for _, b := range []byte(text) {
		escaped = append(escaped, '%', digits[b>>4], digits[b&15])
	}
	return string(escaped)
}
