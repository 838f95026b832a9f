package read

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/accesslog"
)

// A misreading looks for signs that a file is in another format. It is for a file that is read as a list
// only because its name has no known ending. Read as a list, an HTML page would pass a gate with its links
// unseen.
type misreading struct {
	*source
	isFound bool
	// lines counts the first lines that are not blank, and others counts those of them that are no URLs.
	// linkFormat is the format of the first link that was seen in such a line.
	lines, others int
	linkFormat    Format
}

type sign struct {
	format  Format
	pattern *regexp.Regexp
}

// firstLines has a pattern for the first line of each other format. No URL or reference starts like that.
var firstLines = []sign{
	{JSON, regexp.MustCompile(`^(\{\s*("|$)|\[\s*([{"]|$))`)},
	{Log, regexp.MustCompile(`^#(Version|Software|Fields): `)},
	{YAML, regexp.MustCompile(`^(---$|%YAML |(openapi|swagger|asyncapi|apiVersion): )`)},
	{HTML, regexp.MustCompile(`(?i)^<(!doctype html|html[\s>])`)},
	{Feed, regexp.MustCompile(`^(<\?xml[^>]*>)?<(rss|feed)[\s>]`)},
	{Sitemap, regexp.MustCompile(`^<(\?xml|urlset|sitemapindex)[\s>]`)},
	{CSV, regexp.MustCompile(`(?i)^(` + urlHeading + `[,;\t][^/:]*|[^/:]*[,;\t]` + urlHeading + `([,;\t][^/:]*)?)$`)},
}

var urlHeading = ` *"?(` + strings.Join(urlHeaders, "|") + `)"? *`

// inspect looks at a block of lines that is not blank, and adds a note the first time that it finds another
// format.
func (m *misreading) inspect(block string) {
	if m.isFound {
		return
	}
	format := m.formatOf(block)
	m.isFound = format != ""
	if m.isFound {
		note := fmt.Sprintf("this does not look like a list of URLs; give --from %s, or --from lines to read it as one",
			format)
		m.add(Entry{Place: m.line(0), Kind: Misread, Why: note})
	}
}

func (m *misreading) formatOf(block string) Format {
	if m.lines == 0 {
		first, _, _ := strings.Cut(strings.TrimSpace(block), "\n")
		for _, start := range firstLines {
			if start.pattern.MatchString(strings.TrimSpace(first)) {
				return start.format
			}
		}
	}
	if m.isMostlyMarkup(block) {
		return m.linkFormat
	}
	if !strings.Contains(block, " HTTP/") {
		return ""
	}
	for line := range strings.Lines(block) {
		// A URL may quote a request. A line that starts with a path is a log's too, if grep has put the path there.
		firstWord, _, _ := strings.Cut(line, " ")
		isURL := strings.Contains(firstWord, "://") || startsLikeURL(line) && strings.Contains(firstWord, `"`)
		request, err := accesslog.FindRequest(line)
		if err == nil && request.Target != "" && !isURL {
			return Log
		}
	}
	return ""
}

// links has a pattern for how each other format writes a link.
var links = []sign{
	{HTML, regexp.MustCompile(`(?i)<\w+\s[^<>]*\b(href|src)\s*=`)},
	{Markdown, regexp.MustCompile(`\]\(\S`)},
	{CSS, regexp.MustCompile(`:\s*url\(`)},
	{CSV, regexp.MustCompile(`^[^?#]*[,;\t]"?https?://`)},
}

var urlStart = regexp.MustCompile(`^\s*([A-Za-z][\w+.-]*:[/\\]|[/\\]|\.\.?/)`)

// isMostlyMarkup reports whether most of the first lines are markup or prose. One such line is not enough,
// since a real list may have a link with markup left on it.
func (m *misreading) isMostlyMarkup(block string) bool {
	const mostLines = 200
	for line := range strings.Lines(block) {
		if m.lines == mostLines {
			break
		}
		if isBlank(line) {
			continue
		}
		m.lines++
		isURL := urlStart.MatchString(line)
		i := slices.IndexFunc(links, func(s sign) bool {
			return (!isURL || s.format == CSV) && s.pattern.MatchString(line)
		})
		if i >= 0 {
			m.linkFormat = cmp.Or(m.linkFormat, links[i].format)
		}
		if i >= 0 || !isURL && strings.ContainsAny(strings.TrimSpace(line), " <{},") {
			m.others++
		}
	}
	return m.linkFormat != "" && 2*m.others > m.lines
}
