package compare_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/whatwg"
)

// A link is an input as a person sees it who follows advice.
type link struct {
	whatwg.Layout
	url whatwg.URL
}

// edit applies change to Text[start:end].
func (l link) edit(start, end int, change func(string) string) string {
	return l.Text[:start] + change(l.Text[start:end]) + l.Text[end:]
}

func to(text string) func(string) string { return func(string) string { return text } }

func replacing(oldNew ...string) func(string) string { return strings.NewReplacer(oldNew...).Replace }

func escaping(pattern string) func(string) string {
	matcher := regexp.MustCompile(pattern)
	return func(text string) string {
		return matcher.ReplaceAllStringFunc(text, func(match string) string {
			return strings.ReplaceAll(fmt.Sprintf(" % X", match), " ", "%")
		})
	}
}

func lowercaseASCII(text string) string {
	return regexp.MustCompile(`[A-Z]`).ReplaceAllStringFunc(text, strings.ToLower)
}

func wholeURL(l link) string   { return l.url.String() }
func stripped(l link) string   { return l.Text }
func twoSlashes(l link) string { return l.edit(l.AfterScheme, l.AuthorityStart, to("//")) }

func whatwgHost(l link) string {
	host, _ := l.url.Host()
	return l.edit(l.HostStart, l.HostEnd, to(host))
}

// escapeOutsideHost leaves alone what comes before the userinfo, the host and the port,
// and the backslashes that stand for slashes.
func escapeOutsideHost(pattern string) func(link) string {
	return func(l link) string {
		escape := escaping(pattern)
		l.Text = l.edit(l.PathStart, len(l.Text), escape)
		return l.edit(l.AuthorityStart, l.HostStart, escape)
	}
}

// remedies carry out each advice to the letter. The words that a remedy rests on
// stand beside it, so that it is looked at again when they change.
var remedies = map[compare.CauseID]struct {
	words  string
	follow func(link) string
}{
	"outer-whitespace": {"U+0000 to U+0020 from both ends", stripped},
	"tab-or-newline":   {"Remove the character.", stripped},
	"scheme-case": {"scheme in lowercase", func(l link) string {
		return l.edit(0, l.AfterScheme, strings.ToLower)
	}},
	"colon-in-first-segment": {"Put ./ before that segment", func(l link) string { return "./" + l.Text }},
	"backslash-as-slash": {"/ for each backslash before the first ? or #", func(l link) string {
		return l.edit(0, l.PathEnd, replacing(`\`, "/"))
	}},
	"missing-slashes":       {"exactly two slashes before the host", twoSlashes},
	"extra-slashes":         {"exactly two slashes before the host", twoSlashes},
	"same-scheme-reference": {"whole URL as WHATWG gives it", wholeURL},
	"second-at-sign": {"%40 for each @ in the authority but the last", func(l link) string {
		return l.edit(l.AuthorityStart, l.HostStart-1, replacing("@", "%40"))
	}},
	"empty-credentials": {"the @ too if the user name is empty", func(l link) string {
		return l.edit(l.AuthorityStart, l.HostStart, func(userinfo string) string {
			if name := strings.TrimSuffix(strings.TrimSuffix(userinfo, "@"), ":"); name != "" {
				return name + "@"
			}
			return ""
		})
	}},
	"userinfo-escaped": {"%3A for each colon but the first", func(l link) string {
		return l.edit(l.AuthorityStart, l.HostStart, func(userinfo string) string {
			name, password, hasColon := strings.Cut(escaping(`[;=]`)(userinfo), ":")
			if !hasColon {
				return name
			}
			return name + ":" + escaping(`:`)(password)
		})
	}},
	"default-port": {"the port and its colon", func(l link) string { return l.edit(l.HostEnd, l.PathStart, to("")) }},
	"port-spelling": {"without leading zeros", func(l link) string {
		return l.edit(l.HostEnd, l.PathStart, func(port string) string {
			return strings.TrimSuffix(regexp.MustCompile(`:0*(\d)`).ReplaceAllString(port, ":$1"), ":")
		})
	}},
	"host-case": {
		"letters A to Z", func(l link) string { return l.edit(l.HostStart, l.HostEnd, lowercaseASCII) },
	},
	"host-escape-decoded": {"host as WHATWG gives it", whatwgHost},
	"unicode-host":        {"form that WHATWG gives", whatwgHost},
	"idna-deviation":      {"form that WHATWG gives", whatwgHost},
	"host-mapping":        {"host as WHATWG gives it", whatwgHost},
	"ipv4-notation":       {"host as WHATWG gives it", whatwgHost},
	"ipv6-rewritten":      {"form that WHATWG gives", whatwgHost},
	"empty-path": {"after the host and port, before any ? or #", func(l link) string {
		return l.edit(l.PathStart, l.PathStart, to("/"))
	}},
	"dot-segments":         {"URL as WHATWG gives it", wholeURL},
	"escaped-dot-segments": {"URL as WHATWG gives it", wholeURL},
	"character-escaped":    {"write its escape", escapeOutsideHost("[\x00-\x20\x7f\"<>^`{}]")},
	"character-kept":       {"write its escape", escapeOutsideHost("[\x20\"<>^`{}]")},
	"bracket-outside-host": {"except around an IPv6 address", escapeOutsideHost(`[][]`)},
	"malformed-escape": {"each % that does not start an escape", func(l link) string {
		return regexp.MustCompile(`%([[:xdigit:]]{2})?`).ReplaceAllStringFunc(l.Text, func(match string) string {
			if match == "%" {
				return "%25"
			}
			return match
		})
	}},
	"second-hash": {"each # but the first", func(l link) string {
		return l.edit(l.QueryEnd+1, len(l.Text), replacing("#", "%23"))
	}},
	"non-ascii": {"escapes that WHATWG gives", wholeURL},
	"query-apostrophe": {"each apostrophe in the query", func(l link) string {
		return l.edit(l.PathEnd, l.QueryEnd, replacing("'", "%27"))
	}},
	"file-localhost":  {"URL as WHATWG gives it", wholeURL},
	"file-empty-host": {"whole URL as WHATWG gives it", wholeURL},
	"drive-letter-as-host": {"three slashes before the drive letter", func(l link) string {
		return l.edit(l.AfterScheme, l.PathStart, to("///"))
	}},
	"drive-letter-bar":       {"whole URL as WHATWG gives it", wholeURL},
	"drive-letter-kept":      {"whole URL as WHATWG gives it", wholeURL},
	"drive-letter-inherited": {"whole URL as WHATWG gives it", wholeURL},
}

// withoutRespelling are the causes of an accepted input whose advice leaves the text alone.
var withoutRespelling = []compare.CauseID{"opaque-path-dots", "invalid-utf8", "invalid-base"}

var awkwardRelatives = []compare.Example{
	{Input: "http://192.0.2.010/"},
	{Input: "https:javascript:x", Base: "https://example.test/docs/start"},
	{Input: "https:/\\b.example", Base: "https://example.test/docs/start"},
	{Input: " 1bad:thing\u00a0", Base: "https://example.test/docs/start"},
	{Input: "C|/x", Base: "file:///a/b"},
	{Input: "http://İA.example/"},
	{Input: "http://ΑΣ.Example/"},
	{Input: "http://:@a.example:0/"},
	{Input: "http://u%41:p:;@v@a.example:00/"},
	{Input: "http://a.example:0080?a/b"},
	{Input: `http://a.example\a?b\c#d\e`},
	{Input: "http://[::1]/[%41%]"},
	{Input: "x:/a/..//b"},
	{Input: "file:x", Base: "http://a.example/"},
}

func TestAdviceIsSafeToFollow(t *testing.T) {
	for _, c := range compare.Catalogue() {
		remedy, hasRemedy := remedies[c.ID]
		isAccepted := c.Examples[0].Compare().WHATWG.Valid()
		if isAccepted && !hasRemedy && !slices.Contains(withoutRespelling, c.ID) {
			t.Errorf("%s has no remedy", c.ID)
		}
		if !strings.Contains(c.Advice, remedy.words) {
			t.Errorf("%s no longer advises %q", c.ID, remedy.words)
		}
		for _, e := range c.Examples {
			followAdvice(t, e.Compare())
		}
	}
	for _, e := range awkwardRelatives {
		if followAdvice(t, e.Compare()) == 0 {
			t.Errorf("%q gets no advice", e)
		}
	}
	tried := 0
	for in := range regress.Generate(2) {
		followAdvice(t, in.Compare())
		tried++
		if tried == 5000 {
			break
		}
	}
}

// followAdvice checks that each remedy keeps WHATWG's reading, and returns how many it tried.
func followAdvice(t *testing.T, r compare.Result) (followed int) {
	t.Helper()
	var base *whatwg.Base
	if r.Base != nil {
		base = r.Base.WHATWG()
	}
	for _, f := range r.Causes() {
		remedy, hasRemedy := remedies[f.ID]
		if !hasRemedy || f.In != compare.InInput || !r.WHATWG.Valid() {
			continue
		}
		followed++
		text := remedy.follow(link{whatwg.Cut(r.Input, base), r.WHATWG})
		again := compare.Compare(text, r.Base)
		if decode(again.WHATWG.String()) != decode(r.WHATWG.String()) {
			t.Errorf("%s turns %+q into %+q, which is %q and not %q", f.ID, r.Input, text, again.WHATWG, r.WHATWG)
		}
	}
	return followed
}
