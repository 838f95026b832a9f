package compare

import "strings"

const dotSegments CauseID = "dot-segments"

// pathCauses are about path segments.
func pathCauses() []Cause {
	return []Cause{{
		ID:      "empty-path",
		Title:   "No path after the host",
		RFC:     rfcDoes("6.2.3", "Leaves the path empty. Only scheme-based normalization adds the /."),
		WHATWG:  whatwgDoes("path-start-state", "Adds the path / if the scheme is special, as http is."),
		Matters: "The request is the same, but an OAuth issuer or redirect address no longer matches as text.",
		Advice: "Write a / after the host and port, before any ? or #, " +
			"unless the other side has registered the address without it.",
		Examples:   inputs("http://a.example", "https://a.example?q"),
		LookAlikes: append(inputs("x://h"), against(docsBase, "?q")...),
		detect: func(d *detection) {
			if d.Special && d.HasAuthority && d.path() == "" {
				d.add(Path, d.PathStart, d.PathStart, spellingOnly)
			}
		},
	}, {
		ID:    dotSegments,
		Title: "A . or .. segment that only one frame removes",
		RFC: rfcDoes("5.2.4",
			"Removes dot segments when resolving or normalizing, but not when parsing."),
		WHATWG:   whatwgDoes("path-state", "Removes dot segments while parsing."),
		Matters:  "A rule that matches the start of the path sees one folder, but the request goes to another.",
		Advice:   "Write the URL as WHATWG gives it, and normalize before you match.",
		Examples: append(inputs("http://a.example/a/../b"), against("http://a.example/a/b/..", "x")...),
		LookAlikes: append(inputs("http://a.example/a/.../b c", "HTTP://a.example/?/../"),
			against(docsBase, "../a b")...),
		detect: func(d *detection) {
			if d.base != nil {
				return // resolution removes them too
			}
			for start, end := range d.segments {
				if segment := d.Text[start:end]; segment == "." || segment == ".." {
					d.add(Path, start, end, spellingOnly)
				}
			}
		},
	}, {
		ID:    "escaped-dot-segments",
		Title: "A dot segment written with %2e",
		RFC: rfcDoes("5.2.4",
			"Removes only literal dot segments when it resolves. An escaped segment stays until normalization."),
		WHATWG:  whatwgDoes("double-dot-path-segment", "Counts %2e as a dot, and removes the segment."),
		Matters: "A proxy allows the path because it starts with /public, but the next parser leaves that folder.",
		Advice: "Write the URL as WHATWG gives it, if that is the path that was meant. " +
			"In a proxy, reject escaped dot segments.",
		Examples:   inputs("http://a.example/a/%2e%2e/b", "x://h/a/%2E/b"),
		LookAlikes: inputs("http://a.example/a%2eb c", "X:a/%2e%2e/b", "http://a.example/%252e |"),
		detect: func(d *detection) {
			if !strings.Contains(d.path(), "%2") {
				return
			}
			for start, end := range d.segments {
				if n := dots(d.Text[start:end]); n > 0 && end-start > n {
					d.add(Path, start, end, canCausePath|canCauseContent)
				}
			}
		},
	}, {
		ID:    "opaque-path-dots",
		Title: "A dot segment in a path that does not start with a slash",
		RFC: rfcDoes("5.2.2",
			"Removes dot segments when it resolves against a base, even from a URL such as x:a/../b."),
		WHATWG: whatwgDoes("cannot-be-a-base-url-path-state",
			"Treats such a path as opaque text, and keeps its dot segments."),
		Matters: "Resolving a data:, mailto: or urn: link against a page can cut pieces out of it.",
		Advice: "Pass such a URL on as it is, unresolved and unnormalized. " +
			"The portable spelling writes the dots as %2E, which resolution keeps but normalization removes.",
		Examples:   against(docsBase, "x:a/../b"),
		LookAlikes: append(inputs("X:a/../b"), against(docsBase, "X:/a/../b")...),
		detect: func(d *detection) {
			if !d.OpaquePath || d.base == nil {
				return
			}
			start := d.PathStart
			for segment := range strings.SplitSeq(d.path(), "/") {
				if segment == "." || segment == ".." {
					d.add(Path, start, start+len(segment), canCauseContent|canCausePath)
				}
				start += len(segment) + 1
			}
		},
	}}
}
