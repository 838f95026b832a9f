package compare

import (
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/rfc"
	"github.com/urlrift/urlrift/whatwg"
)

const invalidBase CauseID = "invalid-base"

// baseCauses are about a base that is missing, or that a frame cannot use.
func baseCauses() []Cause {
	return []Cause{{
		ID:    "no-base",
		Title: "A relative reference without a base",
		RFC:   rfcDoes("4.2", "Accepts a relative reference by itself."),
		WHATWG: whatwgDoes("missing-scheme-non-relative-url",
			"Yields only absolute URLs, and fails without a base."),
		Matters: "Code that moves to a WHATWG parser starts to throw on paths, " +
			"and on hosts written without a scheme.",
		Advice:     "Give the base that the reference belongs to (--base on the command line), or write the whole URL.",
		Examples:   inputs("/help?q=2", "a.example/x"),
		LookAlikes: append(inputs("HTTP://a.example/"), against("urn:a", "b")...),
		when:       whenRejected,
		detect: func(d *detection) {
			if d.failure == whatwg.MissingSchemeNonRelativeURL && d.base == nil {
				d.add(Scheme, 0, len(d.Text), canCauseVerdict)
			}
		},
	}, {
		ID:    "opaque-base",
		Title: "A relative reference against a base with an opaque path",
		RFC:   rfcDoes("5.2.3", "Joins the relative path to the base's path, even for a base such as urn:a."),
		WHATWG: whatwgDoes("no-scheme-state",
			"Accepts only a fragment such as #a against that base, and rejects any other relative input."),
		Matters:    "Resolving against a base such as urn:a:b works in one library and throws in another.",
		Advice:     "Write the whole URI, or use a base with a slash after its scheme.",
		Examples:   against("urn:a", "b", "?q"),
		LookAlikes: append(against("urn:a", "#é"), against("x:/a", "b c")...),
		when:       whenRejected,
		detect: func(d *detection) {
			if d.failure == whatwg.MissingSchemeNonRelativeURL && d.base != nil && d.base.whatwg.URL().HasOpaquePath() {
				d.add(Path, 0, len(d.Text), canCauseVerdict)
			}
		},
	}, {
		ID:    invalidBase,
		Title: "A base that one frame rejects",
		RFC:   rfcDoes("5.1", "Rejects a base unless it is a valid URI, apart from its fragment."),
		WHATWG: whatwgDoes("api-url-parser",
			"Repairs the base as it does any URL, and rejects a base that it cannot parse."),
		Matters:    "The frame that rejects the base rejects even a sound reference.",
		Advice:     "Check the base by itself, and use its portable spelling if there is one.",
		Examples:   append(against("http://a.example/a|b/", "x"), against("http://a.example:65536/", "x")...),
		LookAlikes: append(against("http://a.example/#a|b", "x y"), against("HTTP://a.example/", "x")...),
		when:       always,
		detect: func(d *detection) {
			if d.in != InBase {
				return
			}
			if d.failure != 0 {
				d.addAsWritten(Host, 0, len(d.written), canCauseVerdict)
				return
			}
			uri, _, _ := strings.Cut(d.written, "#")
			if violations := violationsOf(rfc.URI, uri); len(violations) > 0 {
				offset := violations[0].Offset
				_, size := utf8.DecodeRuneInString(d.written[offset:])
				d.addAsWritten(componentAt(rfcCut(d.written), offset), offset, offset+size, canCauseVerdict).affects = 0
			}
		},
	}}
}
