package rfc

// A Production is a rule of Appendix A that a whole input can be held to.
type Production uint8

// The productions. The zero value is URI-reference.
const (
	URIReference Production = iota // URI / relative-ref
	URI                            // has a scheme
	AbsoluteURI                    // has a scheme and no fragment
	RelativeRef                    // has no scheme

	// These are RFC 3987's, with its ban on bidirectional formatting.
	IRIReference
	IRI // has a scheme
)

// Parse reads s as a URI-reference. An error is a [*SyntaxError].
func Parse(s string) (Reference, error) { return URIReference.Parse(s) }

// Parse reads s as the production p. An error is a [*SyntaxError]. Of an IRI it returns
// the URI that section 3.1 of RFC 3987 maps it to, with escapes also in the host.
func (p Production) Parse(s string) (Reference, error) {
	switch p {
	case IRIReference:
		return URIReference.parseIRI(s)
	case IRI:
		return URI.parseIRI(s)
	default:
	}
	var r Reference
	if r.uriReference(s) && p.admits(&r) {
		return r, nil
	}
	return Reference{}, diagnose(s, p)
}

func (p Production) admits(r *Reference) bool {
	switch p {
	case URI:
		return r.schemeEnd > 0
	case AbsoluteURI:
		return r.schemeEnd > 0 && r.queryEnd == len(r.text)
	case RelativeRef:
		return r.schemeEnd == 0
	default:
		return true
	}
}

// uriReference fills in r, and reports whether all of s matched.
func (r *Reference) uriReference(s string) bool {
	r.text = s
	scanned := inScheme.skip(s, 0)
	i := 0
	if at(s, scanned, ':') && isAlpha(s[0]) {
		r.schemeEnd = scanned
		i = scanned + 1
	}
	r.pathStart = i
	switch {
	case at(s, i, '/') && at(s, i+1, '/'):
		end, ok := r.authority(s, i+len("//"))
		if !ok {
			return false
		}
		i = end
		r.pathStart = i
	case r.schemeEnd == 0:
		// path-noscheme. What was scanned as a scheme is all segment-nz-nc.
		i = inSegmentNC.skipEncoded(s, scanned)
		if at(s, i, ':') {
			return false
		}
	}
	i = inPath.skipEncoded(s, i)
	r.pathEnd = i
	if at(s, i, '?') {
		i = inQuery.skipEncoded(s, i+1)
	}
	r.queryEnd = i
	if at(s, i, '#') {
		i = inQuery.skipEncoded(s, i+1)
	}
	r.valid = i == len(s)
	return r.valid
}

// authority matches [ userinfo "@" ] host [ ":" port ] at s[start].
func (r *Reference) authority(s string, start int) (end int, ok bool) {
	end, ok = r.hostAndPort(s, start)
	if ok || at(s, start, '[') {
		return end, ok
	}
	// A reg-name and port are also the start of a userinfo, so go on from there.
	end = inUserinfo.skipEncoded(s, end)
	if !at(s, end, '@') {
		return end, false
	}
	return r.hostAndPort(s, end+1)
}

// hostAndPort reports whether host [ ":" port ] at s[i] ends the authority.
func (r *Reference) hostAndPort(s string, i int) (end int, ok bool) {
	r.hostStart = i
	if at(s, i, '[') {
		i, ok = ipLiteral(s, i)
		if !ok {
			return i, false
		}
	} else {
		i = inRegName.skipEncoded(s, i)
	}
	r.hostEnd = i
	if at(s, i, ':') {
		i++
		for i < len(s) && isDigit(s[i]) {
			i++
		}
	}
	endsAuthority := i == len(s) || s[i] == '/' || s[i] == '?' || s[i] == '#'
	return i, endsAuthority
}
