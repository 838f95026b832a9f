package read

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/accesslog"
)

// A misreading looks for signs that a file, which is read as a list only for want of a
// telling name, is in another format. Its lines would pass a gate with their links unseen.
type misreading struct {
	*source
	isPastStart, isFound bool
}

// firstLines has how the other formats start, and no URL or reference does.
var firstLines = []struct {
	format  Format
	pattern *regexp.Regexp
}{
	{JSON, regexp.MustCompile(`^(\{\s*("|$)|\[\s*([{"]|$))`)},
	{HTML, regexp.MustCompile(`(?i)^<(!doctype html|html[\s>])`)},
	{Feed, regexp.MustCompile(`^(<\?xml[^>]*>)?<(rss|feed)[\s>]`)},
	{Sitemap, regexp.MustCompile(`^<(\?xml|urlset|sitemapindex)[\s>]`)},
	{CSV, regexp.MustCompile(`(?i)^(` + urlHeading + `[,;\t][^/:]*|[^/:]*[,;\t]` + urlHeading + `([,;\t][^/:]*)?)$`)},
}

var urlHeading = ` *"?(` + strings.Join(urlHeaders, "|") + `)"? *`

// inspect takes a block that is not blank.
func (m *misreading) inspect(block string) {
	if m.isFound {
		return
	}
	format := m.formatOf(block)
	m.isPastStart, m.isFound = true, format != ""
	if m.isFound {
		note := fmt.Sprintf("this is read as a list of URLs, and looks like none; give --from %s, or --from lines if it is one", format)
		m.add(Entry{Place: m.line(0), Note: note, Misread: true})
	}
}

func (m *misreading) formatOf(block string) Format {
	if !m.isPastStart {
		first, _, _ := strings.Cut(strings.TrimSpace(block), "\n")
		for _, start := range firstLines {
			if start.pattern.MatchString(strings.TrimSpace(first)) {
				return start.format
			}
		}
	}
	if !strings.Contains(block, " HTTP/") {
		return ""
	}
	for line := range strings.Lines(block) {
		if request, err := accesslog.FindRequest(line); err == nil && request.Target != "" && !startsLikeURL(line) {
			return Log
		}
	}
	return ""
}
