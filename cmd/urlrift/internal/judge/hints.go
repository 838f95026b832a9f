package judge

import (
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/publicsuffix"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
)

// signs counts the inputs that suggest a missing or a wrong flag.
type signs struct {
	relative    int // inputs that need a base
	bareHosts   int // inputs that have no scheme, and start with a host name
	unparsed    int // inputs that both frames reject, though not for want of a base
	notUTF8     bool
	usesStandIn bool // a listed finding depends on the stand-in address
}

func (s *signs) add(r *compare.Result, isInDocument bool) {
	if r.Outcome == compare.Refused {
		return
	}
	s.notUTF8 = s.notUTF8 || !utf8.ValidString(r.Input)
	switch {
	case run.LacksBase(r) && startsWithHost(r.Input):
		s.bareHosts++
	case run.LacksBase(r) && (r.Outcome == compare.RFCOnly || !strings.ContainsAny(r.Input, " \t")):
		s.relative++
	case r.Outcome == compare.Neither && !isInDocument:
		s.unparsed++
	}
}

var otherAddress = compare.NewBase("http://other.invalid/a/b")

// dependsOnStandIn reports whether only one frame leads to the stand-in host, or whether another address
// would give the link other causes.
func dependsOnStandIn(r *compare.Result) bool {
	host, _ := r.RFC.Host()
	return host == read.StandInHost && r.Severity == compare.SeverityDestination ||
		strings.Contains(r.Base.String(), read.StandInHost) &&
			!slices.Equal(r.Causes(), compare.Compare(r.Input, otherAddress).Causes())
}

var (
	domain = regexp.MustCompile(`^([\pL\pN_-]+\.)+[\pL\pN-]+$`)
	// fileEnding matches file endings that are also top-level domains, as in "README.md".
	fileEnding = regexp.MustCompile(`\.(md|py|sh|rs|zip|mov|ps|so)$`)
	// reservedDomain matches reserved top-level domains (RFC 2606), which the public suffix list lacks.
	reservedDomain = regexp.MustCompile(`\.(example|test|invalid|localhost|local|internal)$`)
)

// startsWithHost tells "a.example/x" from "page.html" by the top-level domain.
func startsWithHost(input string) bool {
	host := input
	if end := strings.IndexAny(input, "/?#:"); end >= 0 {
		host = input[:end]
	}
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	if _, err := netip.ParseAddr(host); err == nil {
		return true
	}
	if !domain.MatchString(host) || fileEnding.MatchString(host) {
		return false
	}
	_, isDelegated := publicsuffix.PublicSuffix(host[strings.LastIndexByte(host, '.')+1:])
	return isDelegated || reservedDomain.MatchString(host)
}

func (s *signs) hints(summary *Report) []string {
	hints := []string{}
	if s.bareHosts > s.relative {
		hints = append(hints,
			fmt.Sprintf("Inputs that look like hosts without a scheme: %s. Put one, such as https://, before each; "+
				"against a base they would be paths.", screen.Number(s.bareHosts)))
	} else if s.relative > 0 {
		hints = append(hints,
			fmt.Sprintf("No scheme and no base: %s. For relative links, give their page with --base.",
				screen.Count(s.relative+s.bareHosts, "input")))
	}
	if 2*(s.unparsed+summary.Unreadable) > summary.Total+summary.Unreadable {
		hints = append(hints,
			"Most entries cannot be read, or parse in neither frame. "+
				"If the file is in another format, name it with --from.")
	}
	if s.usesStandIn {
		hints = append(hints,
			"A finding depends on its document's address, for which https://"+read.StandInHost+
				"/ stands in. Give the real one with --base.")
	}
	var spared []string
	for _, g := range summary.Causes {
		if g.Spared > 0 {
			spared = append(spared, screen.Number(g.Spared)+" "+g.ID)
		}
	}
	if len(spared) > 0 {
		hints = append(hints, "Spelling only: "+strings.Join(spared, ", ")+". --min-severity spelling lists them.")
	}
	if s.notUTF8 {
		hints = append(hints, "Some inputs are not UTF-8. Name the file's encoding with --encoding.")
	}
	return hints
}
