package compare

import (
	"strings"
	"unicode/utf8"
)

// characterCauses are about single ASCII characters that stay in their component.
func characterCauses() []Cause {
	return []Cause{{
		ID:    "character-escaped",
		Title: "A character outside the grammar, which WHATWG escapes",
		RFC: rfcDoes("2.1",
			"Rejects a space, a control character or any of \" < > \\ ^ ` { | } unless it is percent-encoded."),
		WHATWG: whatwgDoes("percent-encoded-bytes",
			"Percent-encodes the character in this part of a URL."),
		Matters: "A strict client rejects the link, and a lenient one may send the character raw.",
		Advice: "If the character belongs in the URL, write its escape, such as %20 for a space. " +
			"WHATWG does the same.",
		Examples:   inputs("http://a.example/a b", "http://a.example/{id}", `http://a.example/?q="a"`),
		LookAlikes: inputs("http://a.example/?q={id}", "x:a b"),
		detect: eachDisallowed(func(d *detection, c disallowedRun) bool {
			return d.hasNoCauseOfItsOwn(c) && d.escapes(c)
		}),
	}, {
		ID:    "character-kept",
		Title: "A character outside the grammar, which WHATWG keeps",
		RFC:   rfcDoes("2", "Rejects the character unless it is percent-encoded."),
		WHATWG: whatwgDoes("percent-encoded-bytes",
			"Leaves the character unescaped in this part of a URL."),
		Matters: "Even a URL that WHATWG wrote is rejected by strict servers and libraries.",
		Advice: "If the character belongs in the URL, write its escape, such as %7C for |, " +
			"and check that its reader decodes it. In a domain, an escape does not help.",
		Examples:   inputs("http://a.example/a|b", "http://a.example/?q={id}", `x://h/a\b`),
		LookAlikes: inputs("http://a.example/{id}", `http://a.example/a\b`, "file:///C|/x"),
		detect: eachDisallowed(func(d *detection, c disallowedRun) bool {
			return d.hasNoCauseOfItsOwn(c) && !d.escapes(c)
		}),
	}, {
		ID:    "bracket-outside-host",
		Title: "A square bracket outside an IP literal",
		RFC:   rfcDoes("3.2.2", "Allows brackets only around a host's IP address, as in [::1]."),
		WHATWG: whatwgDoes("query-percent-encode-set",
			"Keeps brackets in a path, query or fragment, and escapes them in the userinfo."),
		Matters:    "Many web frameworks write arrays as a[]=1, and strict servers and libraries reject the request.",
		Advice:     "Write %5B and %5D, except around an IPv6 address, and check that the URL's reader decodes them.",
		Examples:   inputs("http://a.example/?a[]=1", "file:///app/[id].ts"),
		LookAlikes: inputs("http://[::1]/ a", "http:[::1]/"),
		detect: eachDisallowed(func(_ *detection, c disallowedRun) bool {
			return c.first == '[' || c.first == ']'
		}),
	}, {
		ID:         "malformed-escape",
		Title:      "A % without two hexadecimal digits",
		RFC:        rfcDoes("2.1", "Allows % only as the start of an escape."),
		WHATWG:     whatwgDoes("invalid-url-unit", "Notes a validation error, and keeps the %."),
		Matters:    "Decoders disagree: one throws, one keeps it, one eats the next characters.",
		Advice:     "Write %25 for each % that does not start an escape, if it is meant as a percent sign.",
		Examples:   inputs("http://a.example/%zz", "http://a.example/?off=50%"),
		LookAlikes: inputs("http://a.example/%25zz |", "http://a.example/%4\t1"),
		detect:     eachDisallowed(func(_ *detection, c disallowedRun) bool { return c.first == '%' }),
	}, {
		ID:     "second-hash",
		Title:  "A # inside the fragment",
		RFC:    rfcDoes("3.5", "Allows no # after the one that starts the fragment."),
		WHATWG: whatwgDoes("fragment-state", "Keeps the # in the fragment."),
		Matters: "Pages that route by fragment make such links. " +
			"Strict parsers reject them, and some cut at the last #.",
		Advice:     "Write %23 for each # but the first, and check that the fragment's reader decodes it.",
		Examples:   inputs("http://a.example/#a#b"),
		LookAlikes: inputs("http://a.example/#a%23b c"),
		detect:     eachDisallowed(func(_ *detection, c disallowedRun) bool { return c.first == '#' }),
	}}
}

// beyondASCIICauses are about the other characters.
func beyondASCIICauses() []Cause {
	return []Cause{{
		ID:    "non-ascii",
		Title: "A character outside ASCII",
		RFC: rfcDoes("2",
			"Allows only ASCII characters. "+
				"Section 2.5 recommends percent-encoded UTF-8, but only for new schemes."),
		WHATWG: whatwgDoes("c0-control-percent-encode-set",
			"Percent-encodes the character as UTF-8. An http(s), ftp or file query uses the page's encoding."),
		Matters: "The string is not a URI. Some clients reject it, and others choose another encoding.",
		Advice: "Write the escapes that WHATWG gives, as the portable spelling has them. " +
			"In UTF-8 é is %C3%A9, but a query on a page in another encoding needs that encoding's bytes.",
		Examples:   inputs("http://a.example/é", "x://bücher.example/"),
		LookAlikes: inputs("http://bücher.example/", "http://a.example/\xe9"),
		detect: eachDisallowed(func(d *detection, c disallowedRun) bool {
			return c.first >= utf8.RuneSelf && !c.notUTF8 && (c.component != Host || !d.Special)
		}),
	}, {
		ID:    "invalid-utf8",
		Title: "Bytes that are not UTF-8",
		RFC:   rfcDoes("2.1", "Allows a byte above 127 only if it is percent-encoded."),
		WHATWG: whatwgDoes("concept-basic-url-parser",
			"Reads such bytes as U+FFFD, which in UTF-8 is %EF%BF%BD."),
		Matters: "The original bytes are lost, so the link names something else. " +
			"Most often the file is in a legacy encoding.",
		Advice: "Read the file again in its own encoding (report --encoding). " +
			"The portable spelling does not restore the lost characters.",
		Examples:   inputs("http://a.example/caf\xe9"),
		LookAlikes: inputs("http://a.example/caf%E9 |", "http://a.example/\ufffd"),
		detect: func(d *detection) {
			for _, c := range d.disallowed {
				if c.notUTF8 {
					d.add(c.component, c.start, c.end,
						canCauseVerdict|canCauseContent|replacementSeverities(c.component))
				}
			}
		},
	}}
}

func queryCauses() []Cause {
	return []Cause{{
		ID:    "query-apostrophe",
		Title: "An apostrophe in the query",
		RFC:   rfcDoes("2.2", "Allows an apostrophe, and distinguishes it from the escape %27."),
		WHATWG: whatwgDoes("special-query-percent-encode-set",
			"Writes the apostrophe as %27 if the scheme is special, as http is."),
		Matters:    "A signature made over the URL as written fails once WHATWG has parsed it.",
		Advice:     "Write %27 for each apostrophe in the query.",
		Examples:   inputs("http://a.example/?'", "https://a.example/?name=O'Hara"),
		LookAlikes: inputs("X://h/?'", "HTTP://a.example/'#'"),
		detect: func(d *detection) {
			if d.Special {
				d.addEach(Query, d.PathEnd, d.QueryEnd, "'", canCauseContent)
			}
		},
	}}
}

// replacementSeverities returns the severities of replacing bytes of a component with U+FFFD.
func replacementSeverities(c Component) severitySet {
	switch c {
	case Host:
		return canCauseDestination
	case Path:
		return canCausePath
	default:
		return spellingOnly
	}
}

// hasNoCauseOfItsOwn is true of an ASCII character other than a bracket, "%", "#", a backslash that is read as
// a slash, and a drive letter's bar.
func (d *detection) hasNoCauseOfItsOwn(c disallowedRun) bool {
	switch c.first {
	case '[', ']', '%', '#':
		return false
	case '\\':
		return !d.Special || c.component != Path
	case '|':
		return !d.isFile() || !d.isDriveLetterBar(c.start)
	}
	return c.first < utf8.RuneSelf
}

// escapes reports whether c is in the percent-encode set that applies to it.
func (d *detection) escapes(c disallowedRun) bool {
	set := ""
	switch {
	case c.first == '%':
		return false
	case c.first < ' ' || c.first > '~' || c.component == Userinfo:
		return true
	case c.component == Path && d.OpaquePath:
		return c.first == ' ' && c.end == d.PathEnd
	case c.component == Path:
		set = " \"<>^`{}"
	case c.component == Query:
		set = " \"<>"
	case c.component == Fragment:
		set = " \"<>`"
	}
	return strings.IndexByte(set, c.first) >= 0
}
