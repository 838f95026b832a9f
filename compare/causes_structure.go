package compare

import "strings"

// structureCauses decide where a string is cut into components.
func structureCauses() []Cause {
	return []Cause{{
		ID:    "outer-whitespace",
		Title: "Spaces or control characters around the URL",
		RFC: rfcDoes("4.1",
			"Allows no such character in a URI reference. "+
				"Appendix C, on URIs in running text, suggests stripping whitespace first."),
		WHATWG: whatwgDoes("concept-basic-url-parser", "Strips these characters from both ends."),
		Matters: "WHATWG takes a pasted link that a strict client rejects, " +
			"and the link can slip past a check of its prefix.",
		Advice:     "Trim the characters U+0000 to U+0020 from both ends. Leave other whitespace alone.",
		Examples:   inputs(" http://a.example/", "http://a.example/\r\n"),
		LookAlikes: inputs("http://a.example/a b", "http://a.example/%20"),
		detect: func(d *detection) {
			if len(d.written) == len(d.Text) {
				return
			}
			pieces := rfcCut(d.written)
			start := len(d.written) - len(strings.TrimLeftFunc(d.written, isSpaceOrControl))
			end := max(start, len(strings.TrimRightFunc(d.written, isSpaceOrControl)))
			if start > 0 {
				d.addAsWritten(pieces[0].Component, 0, start, canCauseVerdict).affects = 0
			}
			if end < len(d.written) {
				d.addAsWritten(pieces[len(pieces)-1].Component, end, len(d.written), canCauseVerdict).affects = 0
			}
		},
	}, {
		ID:    "tab-or-newline",
		Title: "A tab or line break inside the URL",
		RFC:   rfcDoes("2", "Allows no tab or line break."),
		WHATWG: whatwgDoes("concept-basic-url-parser",
			"Removes every tab and line break before parsing, so the text on both sides joins up."),
		Matters: "A line break can hide a scheme, host or dot segment from a filter, but not from WHATWG.",
		Advice:  "Remove the character. An escape in its place, such as %09, makes another URL.",
		Examples: append(inputs("http://a.example/a\tb", "http://a.exa\nmple/"),
			against(docsBase, "/\t/b.example/")...),
		LookAlikes: inputs("http://a.example/\t", "http://a.example/a%09b"),
		detect:     detectTabOrNewline,
	}, {
		ID:         "scheme-case",
		Title:      "Capital letters in the scheme",
		RFC:        rfcDoes("3.1", "Keeps the capitals, though schemes compare without regard to case."),
		WHATWG:     whatwgDoes("scheme-state", "Lowercases the scheme."),
		Matters:    "A check that compares the scheme as text misses the other spelling.",
		Advice:     "Write the scheme in lowercase.",
		Examples:   inputs("HTTP://a.example/", "Mailto:a@a.example"),
		LookAlikes: inputs("http://a.example/HTTP:"),
		detect: func(d *detection) {
			if d.AfterScheme > 0 && d.Text[:d.AfterScheme-1] != d.Scheme {
				d.add(Scheme, 0, d.AfterScheme-1, spellingOnly)
			}
		},
	}, {
		ID:    "colon-in-first-segment",
		Title: "A colon in the first segment, after text that is not a valid scheme",
		RFC: rfcDoes("4.2",
			"Rejects the input: a relative path may not have a colon in its first segment."),
		WHATWG:  whatwgDoes("scheme-state", "Finds no valid scheme, and so reads a relative path."),
		Matters: "To WHATWG, an address such as 192.0.2.1:8080 or git@host:repo is a path on the current site.",
		Advice: "Put ./ before that segment if it is a path. " +
			"If it names a host, write the whole URL. That changes where the link goes.",
		Examples:   against(docsBase, "1bad:thing", "192.0.2.1:8080/x"),
		LookAlikes: against(docsBase, "./1bad:thing", "a/b:c", "localhost:8080/x"),
		detect: func(d *detection) {
			if d.AfterScheme > 0 || d.isSlash(0) {
				return
			}
			for start, end := range d.segments {
				if colon := strings.IndexByte(d.Text[start:end], ':'); colon >= 0 {
					d.add(Path, 0, colon+1, canCauseVerdict).affects = 0
				}
				break
			}
		},
	}, {
		ID:    "backslash-as-slash",
		Title: "A backslash read as a slash",
		RFC: rfcDoes("3.2",
			"Allows no backslash. "+
				"Lenient parsers keep it as ordinary text, so it does not end the host."),
		WHATWG: whatwgDoes("invalid-reverse-solidus",
			"Takes a backslash for a slash in the special schemes: ftp, file, http, https, ws and wss."),
		Matters: "A validator and WHATWG find different hosts or paths, the classic way around an allow list.",
		Advice:  "Write / for each backslash before the first ? or #. Reject backslashes in URLs that you check.",
		Examples: append(inputs(`http://a.example\@b.example/`, `http://a.example/a\b`),
			against(docsBase, `/\b.example/`)...),
		LookAlikes: inputs(`x://h/a\b`, `http://a.example/?a\b`),
		detect:     detectBackslash,
	}, {
		ID:         "missing-slashes",
		Title:      "Fewer than two slashes after a special scheme",
		RFC:        rfcDoes("3", "Looks for a host only after //, so everything after the scheme is a path."),
		WHATWG:     whatwgDoes("special-authority-slashes-state", "Supplies the slashes and reads a host."),
		Matters:    "A check that finds no host takes the URL for local, but WHATWG leaves the site.",
		Advice:     "Write exactly two slashes before the host, if WHATWG's host is the one that was meant.",
		Examples:   inputs("http:a.example/", "https:/a.example/x"),
		LookAlikes: append(inputs("x:a.example/", "file:/x"), against(docsBase, "https:x")...),
		when:       always,
		detect: func(d *detection) {
			if d.HasAuthority && d.AuthorityStart-d.AfterScheme < len("//") {
				d.addSlashes(d.AfterScheme - 1)
			}
		},
	}, {
		ID:         "extra-slashes",
		Title:      "More than two slashes before the host",
		RFC:        rfcDoes("3.2", "Reads an empty host, and a path that starts at the third slash."),
		WHATWG:     whatwgDoes("special-authority-ignore-slashes-state", "Skips every slash and reads a host."),
		Matters:    "A redirect to ///b.example looks like a path on this site, but WHATWG goes to b.example.",
		Advice:     "Write exactly two slashes before the host, if WHATWG's host is the one that was meant.",
		Examples:   append(inputs("http:///a.example/"), against(docsBase, "///b.example/")...),
		LookAlikes: inputs("file:///x", "x:///a", "http://a.example///b"),
		when:       always,
		detect: func(d *detection) {
			if d.AuthorityStart-d.AfterScheme > len("//") {
				d.addSlashes(d.AfterScheme + len("//"))
			}
		},
	}, {
		ID:    "same-scheme-reference",
		Title: "The base's scheme repeated, without //",
		RFC: rfcDoes("5.2.2",
			"Ignores the base for any input that has a scheme, if the parser is strict."),
		WHATWG: whatwgDoes("special-relative-or-authority-state",
			"Ignores a special scheme that equals the base's, and resolves the rest as relative."),
		Matters: "A strict client finds no host. " +
			"To WHATWG, the link is relative or absolute depending on the page's scheme.",
		Advice: "Write the whole URL as WHATWG gives it. Dropping the scheme is not always safe: " +
			"https:javascript:x would become a script.",
		Examples:   against(docsBase, "https:x", "https:/x"),
		LookAlikes: append(against(docsBase, "http:x/", "https://a.example/"), against("x://h/a", "x:b")...),
		detect: func(d *detection) {
			if d.Relative && d.AfterScheme > 0 && !d.fileTakesNoHost() {
				d.add(Host, 0, d.AfterScheme, canCauseAnyDifference).affects = authoritySet | Path.set() | Query.set()
			}
		},
	}}
}

// hasPlainStructure reports whether the text starts with its scheme in lowercase and just "://",
// and has nothing that WHATWG strips or takes for a slash.
func (d *detection) hasPlainStructure() bool {
	return len(d.written) == len(d.Text) && d.AfterScheme > 0 && d.Text[d.AfterScheme:d.AuthorityStart] == "//" &&
		strings.HasPrefix(d.Text, d.Scheme) && strings.IndexByte(d.Text, '\\') < 0
}

// addSlashes records slashes that made WHATWG read an authority out of a path.
func (d *detection) addSlashes(start int) {
	if d.AuthorityStart == d.PathStart {
		return // there is no host to find, however many slashes are written
	}
	severities := canCauseAnyDifference
	if d.failure != 0 || strings.Contains(d.Text[:d.PathStart], "[") {
		severities |= canCauseVerdict
	}
	added := d.add(Host, start, d.AuthorityStart, severities)
	added.affects = authoritySet | Path.set()
	added.violationsEnd = d.PathStart
}

func detectTabOrNewline(d *detection) {
	if len(d.written) == len(d.Text) {
		return
	}
	before, after := Split(d.written), Split(d.Text)
	makesScheme := before[Scheme].Present != after[Scheme].Present
	makesAuthority := before[Host].Present != after[Host].Present
	pieces := rfcCut(d.written)
	start, end := d.InputSpan(0, len(d.Text))
	_, authorityStart := d.InputSpan(0, d.AuthorityStart)
	for i := start; i < min(end, len(d.written)); i++ {
		if c := d.written[i]; c != '\t' && c != '\n' && c != '\r' {
			continue
		}
		switch c := componentAt(pieces, i); {
		case makesScheme && i < authorityStart:
			d.addAsWritten(Scheme, i, i+1, canCauseVerdict|canCauseAnyDifference).affects = everySet
		case makesAuthority && i < authorityStart:
			d.addAsWritten(Host, i, i+1, canCauseVerdict|canCauseAnyDifference).affects = everySet
		case c == Host || c == Port:
			// Before a "[", it also moves the colon at which the port starts.
			d.addAsWritten(c, i, i+1, canCauseVerdict|canCauseDestination).affects |= Port.set()
		case c == Path:
			d.addAsWritten(c, i, i+1, canCauseVerdict|canCausePath)
		default:
			d.addAsWritten(c, i, i+1, canCauseVerdict)
		}
	}
}

func detectBackslash(d *detection) {
	if !d.Special || !strings.Contains(d.Text[:d.PathEnd], `\`) {
		return
	}
	// Up to this slash, RFC 3986 is still in its authority or its first segment.
	slash := d.PathEnd
	if i := strings.IndexByte(d.Text[d.AuthorityStart:d.PathEnd], '/'); i >= 0 {
		slash = d.AuthorityStart + i
	}
	movesAuthority := d.HasAuthority
	for i := range d.PathEnd {
		if d.Text[i] != '\\' {
			continue
		}
		var added *candidate
		if movesAuthority && i < slash {
			added = d.add(Host, i, i+1, canCauseVerdict|canCauseAnyDifference)
			added.affects = authoritySet | Path.set()
			movesAuthority = i < d.AuthorityStart // one after the host ends it, and later ones are in the path
		} else {
			added = d.add(Path, i, i+1, canCauseVerdict|canCausePath)
		}
		if i < slash {
			added.violationsStart, added.violationsEnd = 0, slash
		}
	}
}
