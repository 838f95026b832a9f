// Package slip finds the links that were wrong to begin with, and what was likely meant. A portable
// spelling would pass the gate, and leave such a link broken.
package slip

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
)

// A Slip is what is wrong with one link.
type Slip struct {
	ID    compare.CauseID `json:"id"`
	Meant string          `json:"meant,omitempty"` // the link that was likely meant
	in    Setting
}

// A Setting is what a link stands in.
type Setting uint8

// The settings.
const (
	InList Setting = iota
	InDocument
	InMarkdown
)

// A Kind is a row of the table of slips.
type Kind struct {
	ID            compare.CauseID
	Title, Advice string
	// Example is a link in Markdown that has the slip. LookAlike is one that does not.
	Example, LookAlike string
	// mend returns the link that was likely meant, or the same link if it does not have this slip.
	mend func(link string, in Setting) string
}

// Kinds is the closed table of slips. A kind belongs here only if 9 in 10 of its real links are broken.
var Kinds = []Kind{
	{
		"doubled-hash", "The fragment starts with a second #", "Write one #.",
		"##intro", "https://chat.example/#/room/#tide:chat.example",
		withOneHash,
	},
	{
		"wrapped-url", "A whole URL stands in quotes or brackets, and so is read as a relative link",
		"Take the quotes or brackets away.",
		"(https://example.test/pull/7)", "https://example.test/wiki/Tide_(film)",
		unwrapped,
	},
	{
		"prose-in-host", "The host runs into full-width punctuation and prose",
		"End the link before the punctuation. In Markdown, put it between < and >.",
		"https://tide.example，欢迎", "https://tide。example/", withoutProse,
	},
	{
		"doubled-scheme", "A second scheme stands where the host belongs", "Write one scheme.",
		"https://https://example.test/", "https://archive.example/https://example.test/",
		withOneScheme,
	},
	{
		"missing-scheme", "A host has no scheme, and so is read as a relative path", "Put https:// before it.",
		"www.example.test/docs", "www.example.test.png", withScheme,
	},
	{
		"unescaped-password", "A connection string has a delimiter in its password",
		"In the password, write %23 for #, %2F for /, %3F for ? and %40 for @.",
		"postgres://app:tide#pool@db.example/shop", "postgres://db.example:5432/shop?user=a@b.example",
		withPasswordEscaped,
	},
}

// Find returns a link's first slip, or nil. What was meant has none of its slips.
func Find(link string, in Setting) *Slip {
	const longest = 4 << 10 // nobody types a longer link
	if len(link) > longest {
		return nil
	}
	var id compare.CauseID
	for _, kind := range Kinds {
		if meant := kind.mend(link, in); meant != link {
			id, link = cmp.Or(id, kind.ID), meant
		}
	}
	if id == "" {
		return nil
	}
	return &Slip{id, link, in}
}

// MayBeIn is a quick test for a link on which the frames agree. If it reports false, [Find] can be skipped.
func MayBeIn(link string) bool {
	if strings.HasPrefix(link, "http:") || strings.HasPrefix(link, "https:") {
		return strings.Contains(link[:min(len(link), len("https://http"))], "//http")
	}
	return strings.Contains(link, ":") || strings.HasPrefix(strings.ToLower(link), "www.")
}

// KindOf returns the kind with an id, if the id is a slip's.
func KindOf(id compare.CauseID) (Kind, bool) {
	if i := slices.IndexFunc(Kinds, func(kind Kind) bool { return kind.ID == id }); i >= 0 {
		return Kinds[i], true
	}
	return Kind{}, false
}

// Is reports whether an id is a slip's.
func Is(id compare.CauseID) bool {
	_, isSlip := KindOf(id)
	return isSlip
}

// Masked returns the slip of the same link once that is masked. Meant is empty if the mask covers the slip.
func (s *Slip) Masked(link string) *Slip {
	if masked := Find(link, s.in); masked != nil && masked.ID == s.ID {
		return masked
	}
	return &Slip{ID: s.ID}
}

// Message says what is wrong and what to do.
func (s *Slip) Message() string {
	kind, _ := KindOf(s.ID)
	return kind.Title + ". " + kind.Advice
}

var (
	doubledHash = regexp.MustCompile(`^([^#]*#)#+([^#]+)$`)
	// On IRC, "##rust" and "#rust" are two channels.
	ircChannel    = regexp.MustCompile(`(?i)^[^#]*(\birc|irc\b|libera\.chat|freenode|matrix\.to)`)
	doubledScheme = regexp.MustCompile(`(?i)^https?://(https?)(?::/+|//)([^/])`)
	// wrapping matches one pair of quotes or brackets, which a Markdown renderer may have escaped. The first
	// opener is a whole link's "[text](".
	wrapping = regexp.MustCompile("^(?:(?:\\[|%5B).*(?:\\]|%5D)\\(|[\"'`(<[“‘（]|%22|%27|%60|%3C|%5B|" +
		"%E2%80%9[8C]|%EF%BC%88)" +
		"(.+?)(?:[\"'`)>\\]”’）]|%22|%27|%60|%3E|%5D|%E2%80%9[9D]|%EF%BC%89)$")
	wholeURL = regexp.MustCompile(`(?i)^(https?://|ftp://|mailto:).`)
)

func withOneHash(link string, _ Setting) string {
	if !strings.Contains(link, "##") || ircChannel.MatchString(link) {
		return link
	}
	return doubledHash.ReplaceAllString(link, "$1$2")
}

func withOneScheme(link string, _ Setting) string {
	return doubledScheme.ReplaceAllString(link, "$1://$2")
}

func unwrapped(link string, _ Setting) string {
	inside := link
	for pair := wrapping.FindStringSubmatch(inside); pair != nil; pair = wrapping.FindStringSubmatch(inside) {
		if inside = pair[1]; wholeURL.MatchString(inside) {
			return inside
		}
	}
	return link
}

// beforeProse matches a host and a full-width mark, raw or escaped. IDNA reads "。" as a dot, so that mark
// does not count before a path or a label such as "com".
var beforeProse = regexp.MustCompile(`^(https?://(?:localhost|[\w-]+(?:\.[\w-]+)+)(?::\d+)?)(?:[，、；：！？（）「」『』《》【】“”]|` +
	`%EF%BC%(?:8[189C]|9[ABF])|%E3%80%(?:8[1A-F]|9[01])|%E2%80%9[CD]|(?:。|%E3%80%82)(?:[^a-z/]|$))`)

func withoutProse(link string, in Setting) string {
	switch match := beforeProse.FindStringSubmatch(link); {
	case match == nil:
		return link
	case in == InMarkdown:
		return "<" + match[1] + ">"
	default:
		return match[1]
	}
}

var (
	wwwHost  = regexp.MustCompile(`(?i)^www(\.[\w-]+)+\.[a-z]{2,}(:\d+)?([/?#]|$)`)
	fileName = regexp.MustCompile(
		`(?i)^[^/]*\.(mdx?|html?|png|jpe?g|gif|svg|webp|ico|pdf|txt|css|js|json|xml|ya?ml|conf|zip|gz|crt|pem)([?#]|$)`)
)

// withScheme leaves a list alone, in which a bare host may be meant as just that.
func withScheme(link string, in Setting) string {
	if in == InList || !wwwHost.MatchString(link) || fileName.MatchString(link) {
		return link
	}
	return "https://" + link
}

var escapeDelimiters = strings.NewReplacer("#", "%23", "/", "%2F", "?", "%3F", "@", "%40").Replace

func withPasswordEscaped(link string, _ Setting) string {
	start, end := redact.ConnectionPassword(link)
	return link[:start] + escapeDelimiters(link[start:end]) + link[end:]
}
