package rfc

import "strings"

// parts is a reference taken apart to be changed. Each part keeps its
// delimiters, so an absent one is "" and an empty one is not.
type parts struct {
	scheme string // "http:"
	authority
	path     string
	query    string // "?q"
	fragment string // "#f"
}

type authority struct {
	userinfo string // "//" or "//user@"
	host     string
	port     string // ":80"
}

func (r *Reference) parts() parts {
	p := parts{path: r.Path(), query: r.text[r.pathEnd:r.queryEnd], fragment: r.text[r.queryEnd:]}
	if r.schemeEnd > 0 {
		p.scheme = r.text[:r.schemeEnd+1]
	}
	if r.hostStart > 0 {
		p.authority = authority{
			userinfo: r.text[len(p.scheme):r.hostStart],
			host:     r.text[r.hostStart:r.hostEnd],
			port:     r.text[r.hostEnd:r.pathStart],
		}
	}
	return p
}

func (p *parts) hasAuthority() bool { return p.userinfo != "" }

// recompose is section 5.3, with one addition: "/." guards a path that would
// otherwise read back as an authority.
func (p *parts) recompose(valid bool) Reference {
	guard := ""
	if !p.hasAuthority() && strings.HasPrefix(p.path, "//") {
		guard = "/."
	}
	r := Reference{
		text:      p.scheme + p.userinfo + p.host + p.port + guard + p.path + p.query + p.fragment,
		schemeEnd: max(len(p.scheme)-1, 0),
		valid:     valid,
	}
	if p.hasAuthority() {
		r.hostStart = len(p.scheme) + len(p.userinfo)
		r.hostEnd = r.hostStart + len(p.host)
	}
	r.queryEnd = len(r.text) - len(p.fragment)
	r.pathEnd = r.queryEnd - len(p.query)
	r.pathStart = r.pathEnd - len(p.path)
	return r
}
