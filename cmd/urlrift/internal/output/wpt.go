package output

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/whatwg"
)

// A wptCase is a case of the web-platform-tests' urltestdata.json.
type wptCase struct {
	Input   string        `json:"input"`
	Base    compare.Value `json:"base"`
	Failure bool          `json:"failure,omitempty"`
	// RelativeTo says against which bases an input that fails alone would parse.
	RelativeTo string `json:"relativeTo,omitempty"`
	*wptURL
}

// A wptURL has what the getters of the URL class give.
type wptURL struct {
	Href     string `json:"href"`
	Origin   string `json:"origin,omitempty"`
	Protocol string `json:"protocol"`
	Username string `json:"username"`
	Password string `json:"password"`
	Host     string `json:"host"`
	Hostname string `json:"hostname"`
	Port     string `json:"port"`
	Pathname string `json:"pathname"`
	Search   string `json:"search"`
	Hash     string `json:"hash"`
}

// writeWPT writes each group's minimal input as a case, after a comment.
func writeWPT(t Target, p *judge.Profile) error {
	list := []json.RawMessage{}
	for _, g := range p.Departures {
		comment := fmt.Sprintf("%s (%s)", g.Label, screen.Count(g.Count, "input"))
		i := slices.IndexFunc(g.Examples, func(o regress.Observation) bool {
			in := judge.Minimal(o).Input
			return utf8.ValidString(in.Text) && utf8.ValidString(in.Base.Text) &&
				(!in.Base.Present || compare.NewBase(in.Base.Text).WHATWG() != nil)
		})
		if i < 0 {
			list = append(list,
				appendJSON(nil,
					comment+". It has no case, since this format takes only UTF-8, and only a base that parses.", ""))
			continue
		}
		list = append(list, appendJSON(nil, comment, ""),
			appendJSON(nil, wptCaseOf(judge.Minimal(g.Examples[i]).Input), ""))
	}
	return WriteJSON(t, list)
}

func wptCaseOf(in regress.Input) wptCase {
	c := wptCase{Input: in.Text, Base: in.Base}
	parsesAgainst := func(base string) bool { return compare.Compare(in.Text, compare.NewBase(base)).WHATWG.Valid() }
	switch u := in.Compare().WHATWG; {
	case u.Valid():
		c.wptURL = gettersOf(u)
	case !in.Base.Present && parsesAgainst("about:blank"):
		c.RelativeTo = "any-base"
	case !in.Base.Present && parsesAgainst("https://example.test/"):
		c.RelativeTo = "non-opaque-path-base"
	}
	c.Failure = c.wptURL == nil
	return c
}

func gettersOf(u whatwg.URL) *wptURL {
	after := func(delimiter, text string) string {
		if text == "" {
			return ""
		}
		return delimiter + text
	}
	scheme, _ := u.Scheme()
	userinfo, _ := u.Userinfo()
	query, _ := u.Query()
	fragment, _ := u.Fragment()
	w := &wptURL{
		Href: u.String(), Protocol: scheme + ":", Pathname: u.Path(), Search: after("?", query),
		Hash: after("#", fragment),
	}
	w.Username, w.Password, _ = strings.Cut(userinfo, ":")
	w.Hostname, _ = u.Host()
	w.Port, _ = u.Port()
	w.Host = w.Hostname + after(":", w.Port)
	if scheme != "file" { // the standard leaves its origin open
		w.Origin, _ = u.Origin()
	}
	return w
}
