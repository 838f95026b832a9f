package study

import (
	"fmt"

	"github.com/urlrift/urlrift/compare"
)

// Differences has one input of each severity, and then some surprises.
func Differences() (lessons []Lesson) {
	for _, d := range []struct{ input, result, rfc, whatwg, remark string }{
		{
			"HTTP://a.example:80", "differ, spelling", "scheme HTTP, host a.example, port 80",
			"scheme http, host a.example, path /",
			"RFC 3986 keeps what was written, and WHATWG normalizes as it parses. Both name the same thing.",
		},
		{
			"http://a.example/?n=O'Hara", "differ, content", "scheme http, host a.example, path /, query n=O'Hara",
			"scheme http, host a.example, path /, query n=O%27Hara",
			"To RFC 3986 a reserved character and its escape are not the same, so no normalization closes this gap. " +
				"A signature over the query breaks.",
		},
		{
			"http://a.example/?a[]=1", "whatwg-only, verdict", "scheme http, host a.example, path /, query a[]=1",
			"scheme http, host a.example, path /, query a[]=1",
			"WHATWG keeps it as it is, and a strict server turns it away.",
		},
		{
			"http://a.example/public/%2e%2e/admin", "differ, path",
			"scheme http, host a.example, path /public/%2e%2e/admin", "scheme http, host a.example, path /admin",
			"A rule for /public matches one reading, and the other is outside it.",
		},
		{
			`http://a.example\@b.example/`, "whatwg-only, destination",
			`scheme http, userinfo a.example\, host b.example, path /`,
			"scheme http, host a.example, path /@b.example/",
			"The grammar rejects it, but parsers that do not validate find another host than WHATWG does.",
		},
		{
			"localhost:8080/x", "agree, none", "scheme localhost, path 8080/x", "scheme localhost, path 8080/x",
			"A surprise on which both agree: the scheme is localhost, and there is no host. " +
				"Address bars guess http://, and parsers do not.",
		},
		{
			"http://0x7f.1/", "differ, destination", "scheme http, host 0x7f.1, path /",
			"scheme http, host 127.0.0.1, path /",
			"To RFC 3986 this is a name to look up. To WHATWG it is the loopback address.",
		},
		{
			"http://a.example:80@b.example/", "agree, none",
			"scheme http, userinfo a.example:80, host b.example, path /",
			"scheme http, userinfo a.example:80, host b.example, path /",
			"Both agree, and a check that the string starts with http://a.example is still fooled. " +
				"Agreement is not safety.",
		},
		{
			"x://A.example:80", "agree, none", "scheme x, host A.example, port 80", "scheme x, host A.example, port 80",
			"WHATWG lowercases domains, drops default ports and fills empty paths only for its six special schemes.",
		},
	} {
		example := compare.Example{Input: d.input}
		r := example.Compare()
		byRFC, byWHATWG := r.Readings()
		label := "RFC 3986"
		if !byRFC.Valid {
			label = "lenient split"
		}
		lessons = append(lessons, Lesson{example, []Fact{
			{Parsing, "outcome, severity", fmt.Sprintf("%s, %s", r.Outcome, r.Severity), d.result},
			{Parsing, label, components(byRFC.Components), d.rfc},
			{Parsing, "WHATWG", components(byWHATWG.Components), d.whatwg},
		}, d.remark})
	}
	return lessons
}
