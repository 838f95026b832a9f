package parsers

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

func netURL(in regress.Input) regress.Answer {
	u, err := url.Parse(in.Text)
	if err == nil && in.Base.Present {
		var base *url.URL
		base, err = url.Parse(in.Base.Text)
		if err == nil {
			u = base.ResolveReference(u)
		}
	}
	if err != nil {
		return regress.Answer{Error: err.Error()}
	}
	when := func(present bool, text string) compare.Value { return compare.Value{Text: text, Present: present} }
	// Hostname would strip the brackets, and Port would hide an empty port.
	host, hasPort := strings.CutSuffix(u.Host, ":"+u.Port())
	written := cmp.Or(compare.Split(in.Text)[compare.Host], compare.Split(in.Base.Text)[compare.Host])
	if strings.Contains(written.Text, "%") {
		host = strings.TrimPrefix((&url.URL{Host: host}).String(), "//") // Host is stored decoded
	}
	fields := regress.Fields{
		regress.Href:     regress.Some(u.String()),
		regress.Scheme:   when(u.Scheme != "", u.Scheme),
		regress.Userinfo: when(u.User != nil, u.User.String()),
		regress.Host:     when(u.Host != "", host),
		regress.Port:     when(hasPort, u.Port()),
		regress.Path:     regress.Some(cmp.Or(u.Opaque, u.EscapedPath())),
		regress.Query:    when(u.ForceQuery || u.RawQuery != "", u.RawQuery),
		regress.Fragment: when(u.Fragment != "", u.EscapedFragment()),
	}
	usesHTTP := u.Scheme == "http" || u.Scheme == "https" || u.Scheme == "ws" || u.Scheme == "wss"
	if host != "" && usesHTTP {
		fields[regress.RequestTarget] = regress.Some(u.RequestURI())
	}
	return regress.Answer{Valid: true, Fields: fields, EmptyOrAbsent: []regress.Field{regress.Host, regress.Fragment}}
}
