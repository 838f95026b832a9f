package compare

import "strings"

// structureCauses decide where a string is cut into components.
func structureCauses() []Cause {
	return []Cause{{
		ID:         "outer-whitespace",
		Title:      "Spaces or control characters around the URL",
		RFC:        rfcDoes("4.1", "Allows none. Appendix C suggests stripping them, before the grammar applies."),
		WHATWG:     whatwgDoes("concept-basic-url-parser", "Strips them from both ends."),
		Matters:    "A pasted link works in a browser and fails in a strict client, or slips past a check on how it starts.",
		Advice:     "Trim the string where it enters your system.",
		Examples:   inputs(" http://a.example/", "http://a.example/\r\n"),
		LookAlikes: inputs("http://a.example/a b", "http://a.example/%20"),
		detect: func(s *subject) {
			if len(s.raw) == len(s.Text) {
				return
			}
			pieces := rfcCut(s.raw)
			start := len(s.raw) - len(strings.TrimLeftFunc(s.raw, isSpaceOrControl))
			end := max(start, len(strings.TrimRightFunc(s.raw, isSpaceOrControl)))
			if start > 0 {
				s.addRaw(pieces[0].Component, 0, start, rejects).moves = 0
			}
			if end < len(s.raw) {
				s.addRaw(pieces[len(pieces)-1].Component, end, len(s.raw), rejects).moves = 0
			}
		},
	}, {
		ID:         "tab-or-newline",
		Title:      "A tab or line break inside the URL",
		RFC:        rfcDoes("2", "Allows neither anywhere."),
		WHATWG:     whatwgDoes("concept-basic-url-parser", "Removes them all before it parses, so the text on both sides joins up."),
		Matters:    "A filter sees two harmless halves where a browser sees one scheme, host or dot segment.",
		Advice:     "Remove it, or write %09, %0A or %0D if it is data.",
		Examples:   append(inputs("http://a.example/a\tb", "http://a.exa\nmple/"), against(docsBase, "/\t/b.example/")...),
		LookAlikes: inputs("http://a.example/\t", "http://a.example/a%09b"),
		detect:     detectTabOrNewline,
	}, {
		ID:         "scheme-case",
		Title:      "Capital letters in the scheme",
		RFC:        rfcDoes("3.1", "Keeps them, though schemes compare without regard to case."),
		WHATWG:     whatwgDoes("scheme-state", "Lowercases the scheme."),
		Matters:    "A check that compares the scheme as text misses the other spelling.",
		Advice:     "Write the scheme in lowercase.",
		Examples:   inputs("HTTP://a.example/", "Mailto:a@a.example"),
		LookAlikes: inputs("http://a.example/HTTP:"),
		detect: func(s *subject) {
			if s.AfterScheme > 0 && s.Text[:s.AfterScheme-1] != s.Scheme {
				s.add(Scheme, 0, s.AfterScheme-1, respells)
			}
		},
	}, {
		ID:         "colon-in-first-segment",
		Title:      "A colon in the first segment, after something that is no scheme",
		RFC:        rfcDoes("4.2", "Rejects it: the text before the colon is no scheme, and a relative path may not look like one."),
		WHATWG:     whatwgDoes("scheme-state", "Gives up on a scheme, starts over and reads a relative path."),
		Matters:    "An address such as 192.0.2.1:8080 or git@host:repo becomes a path on the current site in a browser.",
		Advice:     "Put ./ in front if it is a path, or a scheme and // if it is an address.",
		Examples:   against(docsBase, "1bad:thing", "192.0.2.1:8080/x"),
		LookAlikes: against(docsBase, "./1bad:thing", "a/b:c", "localhost:8080/x"),
		detect: func(s *subject) {
			if s.AfterScheme > 0 || s.isSlash(0) {
				return
			}
			for start, end := range s.segments {
				if colon := strings.IndexByte(s.Text[start:end], ':'); colon >= 0 {
					s.add(Path, 0, colon+1, rejects).moves = 0
				}
				break
			}
		},
	}, {
		ID:         "backslash-as-slash",
		Title:      "A backslash read as a slash",
		RFC:        rfcDoes("3.2", "Allows no backslash. Only /, ? and # end an authority, so lenient parsers read on past it."),
		WHATWG:     whatwgDoes("invalid-reverse-solidus", "Takes it for a slash in the special schemes: ftp, file, http, https, ws and wss."),
		Matters:    "A validator and a browser find different hosts or paths, the classic way around an allow list.",
		Advice:     "Write / for a separator and %5C for data. Reject backslashes in URLs that you check.",
		Examples:   append(inputs(`http://a.example\@b.example/`, `http://a.example/a\b`), against(docsBase, `/\b.example/`)...),
		LookAlikes: inputs(`x://h/a\b`, `http://a.example/?a\b`),
		detect:     detectBackslash,
	}, {
		ID:         "missing-slashes",
		Title:      "Fewer than two slashes after a special scheme",
		RFC:        rfcDoes("3", "Sees an authority only after //, so there is no host and the rest is a path."),
		WHATWG:     whatwgDoes("special-authority-slashes-state", "Supplies the slashes and reads a host."),
		Matters:    "A check that finds no host takes the URL for local, and a browser leaves the site.",
		Advice:     "Write exactly two slashes.",
		Examples:   inputs("http:a.example/", "https:/a.example/x"),
		LookAlikes: append(inputs("x:a.example/", "file:/x"), against(docsBase, "https:x")...),
		when:       always,
		detect: func(s *subject) {
			if s.HasAuthority && s.AuthorityStart-s.AfterScheme < len("//") {
				s.addSlashes(s.AfterScheme - 1)
			}
		},
	}, {
		ID:         "extra-slashes",
		Title:      "More than two slashes before the host",
		RFC:        rfcDoes("3.2", "Ends the authority at the third slash: the host is empty and the rest is a path."),
		WHATWG:     whatwgDoes("special-authority-ignore-slashes-state", "Skips every slash and reads a host."),
		Matters:    "A redirect to ///b.example looks like a path on this site, and a browser goes to b.example.",
		Advice:     "Write exactly two slashes.",
		Examples:   append(inputs("http:///a.example/"), against(docsBase, "///b.example/")...),
		LookAlikes: inputs("file:///x", "x:///a", "http://a.example///b"),
		when:       always,
		detect: func(s *subject) {
			if s.AuthorityStart-s.AfterScheme > len("//") {
				s.addSlashes(s.AfterScheme + len("//"))
			}
		},
	}, {
		ID:         "same-scheme-reference",
		Title:      "The base's scheme repeated, without //",
		RFC:        rfcDoes("5.2.2", "A strict parser takes any reference with a scheme as complete, and ignores the base."),
		WHATWG:     whatwgDoes("special-relative-or-authority-state", "Ignores a special scheme that equals the base's, and resolves the rest. The file state does the same for file."),
		Matters:    "A strict client finds no host. A browser takes the link as relative on one page, and as absolute on a page of another scheme.",
		Advice:     "Drop the scheme, or write the whole URL.",
		Examples:   against(docsBase, "https:x", "https:/x"),
		LookAlikes: append(against(docsBase, "http:x/", "https://a.example/"), against("x://h/a", "x:b")...),
		detect: func(s *subject) {
			if s.Relative && s.AfterScheme > 0 && !s.fileTakesNoHost() {
				s.add(Host, 0, s.AfterScheme, recuts).moves = authoritySet | Path.set() | Query.set()
			}
		},
	}}
}

// addSlashes records slashes that made WHATWG read an authority out of a path.
func (s *subject) addSlashes(start int) {
	if s.AuthorityStart == s.PathStart {
		return // there is no host to find, however many slashes are written
	}
	e := recuts
	if s.failure != 0 || strings.Contains(s.Text[:s.PathStart], "[") {
		e |= rejects
	}
	added := s.add(Host, start, s.AuthorityStart, e)
	added.moves, added.reachEnd = authoritySet|Path.set(), s.PathStart
}

func detectTabOrNewline(s *subject) {
	if len(s.raw) == len(s.Text) {
		return
	}
	before, after := Split(s.raw), Split(s.Text)
	recut := before[Scheme].Present != after[Scheme].Present || before[Host].Present != after[Host].Present
	pieces := rfcCut(s.raw)
	start, end := s.InputSpan(0, len(s.Text))
	_, cutEnd := s.InputSpan(0, s.AuthorityStart)
	for i := start; i < min(end, len(s.raw)); i++ {
		if c := s.raw[i]; c != '\t' && c != '\n' && c != '\r' {
			continue
		}
		switch c := componentAt(pieces, i); {
		case recut && i < cutEnd && before[Scheme].Present != after[Scheme].Present:
			s.addRaw(Scheme, i, i+1, rejects|recuts).moves = everySet
		case recut && i < cutEnd:
			s.addRaw(Host, i, i+1, rejects|recuts).moves = everySet
		case c == Host || c == Port:
			// Before a "[", it also moves the colon at which the port starts.
			s.addRaw(c, i, i+1, rejects|redirects).moves |= Port.set()
		case c == Path:
			s.addRaw(c, i, i+1, rejects|reroutes)
		default:
			s.addRaw(c, i, i+1, rejects)
		}
	}
}

func detectBackslash(s *subject) {
	if !s.Special || !strings.Contains(s.Text[:s.PathEnd], `\`) {
		return
	}
	// Up to this slash, RFC 3986 is still in its authority or its first segment.
	slash := s.PathEnd
	if i := strings.IndexByte(s.Text[s.AuthorityStart:s.PathEnd], '/'); i >= 0 {
		slash = s.AuthorityStart + i
	}
	cuts := s.HasAuthority
	for i := range s.PathEnd {
		if s.Text[i] != '\\' {
			continue
		}
		var added *suspect
		if cuts && i < slash {
			added = s.add(Host, i, i+1, rejects|recuts)
			added.moves, cuts = authoritySet|Path.set(), i < s.AuthorityStart
		} else {
			added = s.add(Path, i, i+1, rejects|reroutes)
		}
		if i < slash {
			added.reachStart, added.reachEnd = 0, slash
		}
	}
}
