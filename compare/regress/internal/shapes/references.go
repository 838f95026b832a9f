package shapes

import "slices"

// everyKind has one reference for each branch of resolution (RFC 3986, section 5.2).
var everyKind = split(" a ../a . /a //b.example ?q ? #f # https://b.example/a")

// moreReferences has further references for each branch of resolution.
var moreReferences = slices.Concat(everyKind, split(
	"a/ a/b ./ ./a .. ../ ../.. ../../a ../../../../a a/.. "+
		"a/./b a/../b a//b .//a ..//a ./a:b a/b:c ;p a;p a?q a#f a?q#f a? a#",
	"/ /. /.. /../a /a/../b /a//b /.//a /?q /a#f ?q#f ?# a?b/../c a#b/../c a?u=http://b.example/ a%2Fb %2e%2e/a",
	"// /// ///a //b.example/ //b.example/a/../b //b.example?q //b.example#f //b.example:81 //other@b.example "+
		"//a.example //@b.example",
	"http://b.example http://a.example/a http://b.example/a/../b app:a app:/a/../b mailto:user@b.example "+
		"b.example:81 b.example/a",
))

// escapedReferences have escapes that resolution must leave alone.
var escapedReferences = split(
	"a%20b ../a%2fb /a%2Fb%25 a%2F../b %7Ea%41 a?b=%2B+%26#%2F ?a=%2B+%26 #%2F%20%25 //us%40er@b.example/a%2Fb",
)

// Bases each have one thing that a reference must inherit as it is, or must drop.
var Bases = split(
	"http://a.example http://a.example/ http://a.example?old http://a.example#old http://a.example/dir/ "+
		"http://a.example/page",
	"http://a.example/dir/page?old=1&b=2 http://a.example/dir/page#old http://a.example/dir/page? "+
		"http://a.example/dir/page#",
	"http://a.example/dir/page?old=/x/y http://a.example/dir/page#/x/y?z http://a.example/dir/page?a=%26+%2b%20#%23",
	"http://a.example/dir/page?# http://a.example/dir/page?a?b@c:81 http://a.example?old=/x/y http://a.example#/x/y "+
		"http://a.example/.dir/v1.2/page.html",
	"http://a.example/d%2Fir/pa%2Fge http://a.example/d%20ir/%c3%a9/page http://a.example/%7Ed%41/%2541/page "+
		"http://a.example/d%3Fi%23r/page",
	"http://a.example/dir;p=1/page;q=2 http://a.example/dir//page http://a.example//dir/page http://a.example/dir//",
	"http://a.example/a/../dir/./page http://a.example/dir/sub/.. http://a.example/dir/. "+
		"http://a.example/dir/%2e%2e/page http://a.example/C:/d@r/page",
	"http://user:pass@a.example/dir/page http://us%40er:p%3Ass@a.example/dir/page http://@a.example/dir/page",
	"http://a.example:81/dir/page http://a.example:80/dir/page http://a.example:/dir/page "+
		"http://[2001:db8::1]:81/dir/page HTTP://A.Example/Dir/Page",
	"https://user@a.example:8443/dir/page http://192.0.2.1:0/dir/page git+ssh://%61.example/dir/page "+
		"file://localhost/dir/page",
	"https://a.example/dir/page wss://a.example/dir/page ftp://a.example/dir/page;type=i file:///dir/page?old#old "+
		"file://a.example/dir/page file:/dir/page file:///",
	"s3://bucket/dir/page app://a.example app:// app:///dir/page app:/dir/page app:/.//dir/page app: "+
		"app:dir/page?old#old",
	"urn:example:a mailto:user@a.example?subject=old about:blank data:text/plain,a#old blob:https://a.example/id",
	// One standard or both reject these.
	`http://a.example/d|r/é/page http://a.example\dir\page http:a.example/dir/page http://a.example:65536/ http:// `+
		`/dir/page //a.example/dir/page`,
)

func references() []Input {
	return slices.Concat(
		against(moreReferences, "http://a.example/a/b/page?old#old", "http://user:pass@a.example:81",
			"app://user@a.example:81/a/b/page?old#old", "app:/dir/page", "app:dir/page"),
		against(slices.Concat(moreReferences, escapedReferences),
			"https://a.example/a%2fb/c%20d+%25/p%3Fge?a=%2B+%26&b=2#%2F%20"),
		against(escapedReferences, plainBase),
		against(everyKind, Bases...),
		alone(moreReferences),
	)
}
