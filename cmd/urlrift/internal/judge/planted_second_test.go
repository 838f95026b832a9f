package judge_test

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A second set of bugs, written without sight of probe's inputs or its grouper.

var secondInWHATWG = []plantedBug{
	// The scheme and the userinfo.
	{"keeps the case of the scheme", regress.WHATWG, alone("Https://a.example/"),
		changes(func(in regress.Input, c *compare.Components) {
			written, _, found := strings.Cut(strings.TrimSpace(in.Text), ":")
			if found && strings.EqualFold(written, c[compare.Scheme].Text) {
				c[compare.Scheme].Text = written
			}
		})},
	{"still gives gopher a default port", regress.WHATWG, alone("gopher://a.example:70/"),
		changes(func(_ regress.Input, c *compare.Components) {
			if c[compare.Scheme].Text == "gopher" && c[compare.Port].Text == "70" {
				c[compare.Port] = compare.Value{}
			}
		})},
	{"drops a password that has no user name", regress.WHATWG, alone("redis://:p@a.example/"),
		changes(func(_ regress.Input, c *compare.Components) {
			if strings.HasPrefix(c[compare.Userinfo].Text, ":") {
				c[compare.Userinfo] = compare.Value{}
			}
		})},
	{"escapes the percent signs of the userinfo again", regress.WHATWG, alone("http://u%40v:p@a.example/"),
		secondReplacesIn(upToAuthority+`([^/\\?#]*)@`, "%", "%25")},

	// Hosts.
	{"does not take an ideographic full stop for a dot", regress.WHATWG, alone("http://a\u3002example/"),
		rejectsInput(upToWebHost + `[^/\\?#@]*[\x{3002}\x{ff61}][^/\\?#@]*(?:[/\\?#]|$)`)},
	{"gives an international domain back in Unicode", regress.WHATWG, alone("http://bücher.example/"),
		changes(func(in regress.Input, c *compare.Components) {
			written := compare.Split(in.Text)[compare.Host].Text
			if strings.Contains(c[compare.Host].Text, "xn--") && !strings.ContainsAny(written, "%\\\t\r\n") &&
				strings.ContainsFunc(written, func(r rune) bool { return r > 0x7f }) {
				c[compare.Host].Text = strings.ToLower(written)
			}
		})},
	{"strips the final dot of a domain", regress.WHATWG, alone("http://a.example./"),
		writesAs(compare.Host, `([^.])\.$`, "$1")},
	{"accepts an empty host before a port if the scheme is not special", regress.WHATWG, alone("git://:9418/b"),
		func(faithful regress.Func, in regress.Input) regress.Answer {
			if secondIsSpecial(compare.Split(in.Text)[compare.Scheme].Text) {
				return faithful(in)
			}
			return overlooks(`^[A-Za-z][A-Za-z0-9+.-]*://():\d+(?:[/?#]|$)`, "zqz")(faithful, in)
		}},

	// IP addresses and ports.
	{"takes an address of two or three parts for a domain", regress.WHATWG, alone("http://127.1/"),
		overlooks(upToWebHost+`(\d+(?:\.\d+){1,2})`+endOfHost, "zqz")},
	{"reads a part with a leading zero and an 8 or a 9 as decimal", regress.WHATWG, alone("http://192.0.2.09/"),
		readsAs(`(`+upToWebHost+`(?:\d+\.)*)0+((?:[1-7][0-7]*)?[89]\d*(?:\.\d+)*`+endOfHost+`)`, "$1$2")},
	{"compresses a single zero group", regress.WHATWG, alone("http://[1:2:3:0:5:6:7:8]/"),
		writesAs(compare.Host, `^(\[(?:[[:xdigit:]]+:)+?)0((?::[[:xdigit:]]+)+\])$`, "$1$2")},
	{"accepts a zone after an IPv6 address", regress.WHATWG, alone("http://[fe80::1%25eth0]/"),
		readsAs(`(`+upToHost+`\[[[:xdigit:]:.]+)%[^\]/?#]+\]`, "$1]")},
	{"wraps a port round at 16 bits", regress.WHATWG, alone("http://a.example:65617/"),
		editsInput(upToPort+`(\d{5,})(?:[/\\?#]|$)`, func(digits string) string {
			var port uint16
			for _, digit := range digits {
				port = 10*port + uint16(digit-'0')
			}
			return strconv.Itoa(int(port))
		})},

	// Paths, queries and fragments.
	{"collapses repeated slashes in a path", regress.WHATWG, alone("http://a.example/b//c"),
		writesAs(compare.Path, `//+`, "/")},
	{"turns the backslashes of a query into slashes", regress.WHATWG, alone(`http://a.example/?b\c`),
		onInput(upToWebAuthority, writesAs(compare.Query, `\\`, "/"))},
	{"escapes a space in an opaque path", regress.WHATWG, alone("data:text/plain,b c"),
		writesAs(compare.Path, ` `, "%20")},
	{"cuts the fragment off at a second number sign", regress.WHATWG, alone("http://a.example/#b#c"),
		writesAs(compare.Fragment, `#.*`, "")},
	{"escapes each half of a surrogate pair on its own", regress.WHATWG, alone("http://a.example/\U0001F600"),
		editsInput(upToAuthority+`[^/?#]*([/?#](?s:.*))`, func(rest string) string {
			return secondAstral.ReplaceAllString(rest, "\ufffd\ufffd")
		})},

	// File URLs and resolution.
	{"keeps localhost as the host of a file URL", regress.WHATWG, alone("file://localhost/b"),
		onInput(`^(?i:file://localhost)(?:[/\\?#]|$)`, writesAs(compare.Host, `^$`, "localhost"))},
	{"keeps the base's query for a reference with a path", regress.WHATWG, withBase("d", "http://a.example/b?c"),
		onBase(`^[^#]*\?`,
			onInput(`^/?[^/\\?#:\x00-\x20][^?:]*$`, changes(func(in regress.Input, c *compare.Components) {
				c[compare.Query] = faithfulTo(regress.WHATWG)(alone(in.Base.Text)).Fields[regress.Query]
			})))},
}

var secondInRFC = []plantedBug{
	// The scheme and the userinfo.
	{"rejects a plus sign in a scheme", regress.RFC, alone("git+ssh://a.example/b"),
		rejectsInput(`^[A-Za-z][A-Za-z0-9.-]*\+[A-Za-z0-9+.-]*:`)},
	{"takes a scheme of one letter for a drive", regress.RFC, alone("c:/b"),
		readsAs(`^[A-Za-z]:`, "file:///$0")},
	{"accepts an empty scheme", regress.RFC, alone("://a.example/"),
		readsAs(`^://`, "//")},
	{"cuts the password off at a second colon", regress.RFC, alone("http://u:p:q@a.example/"),
		writesAs(compare.Userinfo, `^([^:]*:[^:]*):.*`, "$1")},
	{"accepts an at sign within the userinfo", regress.RFC, alone("http://u@v:p@a.example/"),
		overlooks(upToAuthority+`[^/?#@]*(@(?:[^/?#]*@)?)[^/?#@]*@`, "zqz")},

	// Hosts and ports.
	{"ends the host at a semicolon", regress.RFC, alone("http://a.example;b.example/"),
		readsAs(`(`+upToHost+`[^/?#@:;\[]+)(;[^/?#@]*(?:[/?#]|$))`, "$1/$2")},
	{"rejects a dotted number that is no address, though it is a name", regress.RFC, alone("http://192.0.2.256/"),
		rejectsInput(upToHost + `(?:\d+\.)*(?:25[6-9]|2[6-9]\d|[3-9]\d\d|[1-9]\d{3,})(?:\.\d+)*` + endOfHost)},
	{"leaves the brackets off an IP literal", regress.RFC, alone("http://[2001:db8::1]/"),
		writesAs(compare.Host, `^\[(.*)\]$`, "$1")},
	{"accepts two double colons in an address", regress.RFC, alone("http://[1::2::3]/"),
		overlooks(upToHost+`(\[[[:xdigit:]:]*::[[:xdigit:]][[:xdigit:]:]*::[[:xdigit:]:]*\])`+endOfHost, "zqz")},
	{"rejects upper-case digits in an IPv6 address", regress.RFC, alone("http://[2001:DB8::1]/"),
		rejectsInput(upToHost + `\[[[:xdigit:]:.]*[A-F][[:xdigit:]:.]*\]`)},
	{"rejects an empty port", regress.RFC, alone("http://a.example:/"),
		rejectsInput(upToPort + `(?:[/?#]|$)`)},
	{"ignores letters after the digits of a port", regress.RFC, alone("http://a.example:80b/"),
		readsAs(`(`+upToPort+`\d+)[A-Za-z][^/?#@]*([/?#]|$)`, "$1$2")},

	// Paths, queries, fragments and escapes.
	{"drops the parameters of the last segment", regress.RFC, alone("http://a.example/b;c=d"),
		writesAs(compare.Path, `;[^/]*$`, "")},
	{"lets any non-ASCII character through in a path", regress.RFC, alone("http://a.example/é"),
		secondOverlooksAll(compare.Path, `[^\x00-\x7f]`)},
	{"accepts brackets in a query", regress.RFC, alone("http://a.example/?b[]=c"),
		secondOverlooksAll(compare.Query, `[\[\]]`)},
	{"starts the query at the last question mark", regress.RFC, alone("http://a.example/b?c?d"),
		changes(func(_ regress.Input, c *compare.Components) {
			if i := strings.LastIndexByte(c[compare.Query].Text, '?'); i >= 0 {
				c[compare.Path].Text += "?" + c[compare.Query].Text[:i]
				c[compare.Query].Text = c[compare.Query].Text[i+1:]
			}
		})},
	{"drops an empty fragment", regress.RFC, alone("http://a.example/b#"),
		dropsIf(compare.Fragment, "")},

	// Resolution.
	{"drops the base's last segment for a reference that is only a query", regress.RFC,
		withBase("?d", "http://a.example/b/c"),
		onBase(``, onInput(`^\?`, writesAs(compare.Path, `/[^/]+$`, "/")))},
	{"leaves the dot segments of an absolute-path reference", regress.RFC, withBase("/b/../c", "http://a.example/d"),
		onBase(``, onInput(`^/[^/]`, changes(func(in regress.Input, c *compare.Components) {
			c[compare.Path] = compare.Split(in.Text)[compare.Path]
		})))},
	{"loses the base's port", regress.RFC, withBase("c", "http://a.example:8080/b"),
		readsBaseAs(`(`+upToHost+`(?:\[[^/?#]*\]|[^/?#:@]*)):\d+([/?#]|$)`, "$1$2")},
}

var secondAstral = regexp.MustCompile(`[\x{10000}-\x{10ffff}]`)

func secondIsSpecial(scheme string) bool {
	switch strings.ToLower(scheme) {
	case "http", "https", "ws", "wss", "ftp", "file":
		return true
	}
	return false
}

// secondReplacesIn replaces every from within the first group of pattern.
func secondReplacesIn(pattern, from, to string) mistake {
	return editsInput(pattern, func(text string) string { return strings.ReplaceAll(text, from, to) })
}

// secondOverlooksAll accepts an input whose only fault is that a component has
// characters of the class.
func secondOverlooksAll(component compare.Component, class string) mistake {
	re := regexp.MustCompile(class)
	return func(faithful regress.Func, in regress.Input) regress.Answer {
		parts := compare.Split(in.Text)
		text := parts[component].Text
		if !re.MatchString(text) {
			return faithful(in)
		}
		end := len(in.Text)
		for later := component + 1; later <= compare.Fragment; later++ {
			if parts[later].Present {
				end -= 1 + len(parts[later].Text)
			}
		}
		var pairs []string
		masked := re.ReplaceAllStringFunc(text, func(found string) string {
			standIn := "~zq" + strconv.Itoa(len(pairs)) + "z"
			pairs = append(pairs, standIn, found)
			return standIn
		})
		in.Text = in.Text[:end-len(text)] + masked + in.Text[end:]
		return withComponents(faithful(in), func(c *compare.Components) {
			c[component].Text = strings.NewReplacer(pairs...).Replace(c[component].Text)
		})
	}
}
