package parsers

import (
	"runtime"
	"time"

	"github.com/urlrift/urlrift/compare/regress"
)

// A BuiltIn is a parser that needs no adapter from the user.
type BuiltIn struct {
	Name Name
	// Runs and Allowances are phrases in Markdown, for the docs.
	Runs       string
	Allowances []string
	Install    Runtime // zero for a parser that runs in this process
	// adapterRevision rises when the adapter comes to give other answers.
	adapterRevision int
	open            func(timeout time.Duration) (*Parser, error)
}

// A Runtime is what a user must install.
type Runtime struct {
	What   string
	Debian string // its packages there
}

var nodeJS = Runtime{"Node.js", "nodejs"}

// BuiltIns lists the parsers in the order of the help.
var BuiltIns = []BuiltIn{
	{
		Name: "net/url",
		Runs: "`Parse` and `ResolveReference` of the Go that built urlrift",
		Allowances: []string{
			"the host keeps its brackets, and is escaped again if it was written with escapes",
			"`Opaque` is the path",
			"empty or absent host and fragment",
		},
		open: inProcess(regress.Func(netURL), runtime.Version()),
	},
	{
		Name:       "nlnwa",
		Runs:       "nlnwa/whatwg-url, with none of our corrections",
		Allowances: []string{"components are cut from the href, which tells absent from empty"},
		open:       inProcess(regress.Func(nlnwa), LibraryVersion()),
	},
	{
		Name:       "node",
		Runs:       "`URL` in `node`",
		Allowances: []string{"the href tells absent from empty"},
		Install:    nodeJS,
		open:       openNode,
	},
	{
		Name: "node-legacy",
		Runs: "`url.parse` and `url.resolve` in `node`",
		Allowances: []string{
			"the host keeps its brackets",
			"the userinfo is escaped as in the href",
			"with a base, the href is what `url.resolve` returned",
			"empty or absent userinfo and port",
		},
		Install: nodeJS,
		open:    openNodeLegacy,
	},
	{
		Name: "python",
		Runs: "`urlsplit` and `urljoin` in `python3`",
		Allowances: []string{
			"host and port are cut from `netloc`",
			"a port that raises when read is a rejection",
			"the href is what `urljoin` returned, or with no base `geturl()`",
			"empty or absent host, query and fragment",
		},
		Install: Runtime{"Python 3", "python3"},
		open:    openPython, adapterRevision: 1,
	},
	{
		Name: "java",
		Runs: "`java.net.URI`, with `getHost` and `resolve`, in `java`",
		Allowances: []string{
			"the port is as written",
			"an opaque part is the path and query",
			"empty or absent host and port",
		},
		Install: Runtime{"a JDK, 11 or later", "default-jdk-headless"},
		open:    openJava, adapterRevision: 1,
	},
	{
		Name: "curl",
		Runs: "libcurl's `curl_url_set` with a transfer's `CURLU_GUESS_SCHEME` and `CURLU_NON_SUPPORT_SCHEME`, " +
			"called from `python3`; a redirect also sets `CURLU_URLENCODE` and `CURLU_ALLOW_SPACE`, and this does not",
		Allowances: []string{
			"the zone is part of the host, and the login options of the userinfo",
			"a decoded byte that is not UTF-8 is escaped again",
			"an input with NUL is skipped",
			"empty or absent host, port, query and fragment",
		},
		Install: Runtime{"Python 3 and libcurl, 7.80 or later", "python3 libcurl4"},
		open:    openCurl, adapterRevision: 1,
	},
	{
		Name: "ruby",
		Runs: "`URI.parse` and `URI.join` in `ruby`",
		Allowances: []string{
			"a default port is absent, as in `to_s`",
			"an ftp path keeps its first slash and its `;type=`",
			"an opaque part is the path and query",
			"empty or absent userinfo, host and port",
		},
		Install: Runtime{"Ruby", "ruby"},
		open:    openRuby,
	},
	{
		Name: "php",
		Runs: "`parse_url` in `php`",
		Allowances: []string{
			"no href",
			"the port is as written",
			"an input with a base is skipped",
			"empty or absent host and port",
		},
		Install: Runtime{"PHP, 8 or later", "php-cli"},
		open:    openPHP,
	},
	{
		Name:       "chromium",
		Runs:       "`URL` in a blank page of the headless browser",
		Allowances: []string{"the href tells absent from empty"},
		Install:    Runtime{"Chromium or Chrome", "chromium"},
		open:       openChromium,
	},
	{Name: "rfc", Runs: "urlrift's own RFC 3986 frame", open: inProcess(regress.RFC, "")},
	{Name: "whatwg", Runs: "urlrift's own WHATWG frame", open: inProcess(regress.WHATWG, FramesVersion)},
}

// Names has the name of each of the [BuiltIns].
var Names = func() (names []Name) {
	for _, b := range BuiltIns {
		names = append(names, b.Name)
	}
	return names
}()
