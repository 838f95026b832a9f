package html

import (
	"regexp"
	"slices"
	"strings"
)

// A syntax is how an attribute's value holds URLs.
type syntax uint8

const (
	noURL syntax = iota
	oneURL
	urlList // split at whitespace
	imageCandidates
	styles
	refresh
	wholePage
)

// syntaxOf says how an attribute holds URLs, if it does. A name such as "href" or "src" counts on any
// element, since custom elements use such names too.
func syntaxOf(name string, t *tag, space namespace) syntax {
	onlyOn := func(s syntax, elements ...string) syntax {
		if space == htmlNamespace && slices.Contains(elements, t.name) {
			return s
		}
		return noURL
	}
	switch name {
	case "href", "src", "action", "formaction", "poster", "xlink:href", "itemid":
		return oneURL
	case "itemtype":
		return urlList
	case "srcset", "imagesrcset":
		return imageCandidates
	case "style":
		return styles
	case "cite":
		return onlyOn(oneURL, "blockquote", "del", "ins", "q")
	case "data":
		return onlyOn(oneURL, "object")
	case "ping":
		return onlyOn(urlList, "a", "area")
	case "srcdoc":
		return onlyOn(wholePage, "iframe")
	case "content":
		if t.has("http-equiv", "refresh") {
			return onlyOn(refresh, "meta")
		}
		property, _ := t.value("property")
		metaName, _ := t.value("name")
		if previewURL.MatchString(property.Text) || previewURL.MatchString(metaName.Text) {
			return onlyOn(oneURL, "meta")
		}
	case "background":
		return onlyOn(oneURL, "body", "table", "thead", "tbody", "tfoot", "tr", "td", "th", "col", "colgroup")
	case "longdesc":
		return onlyOn(oneURL, "img", "frame", "iframe")
	case "codebase":
		return onlyOn(oneURL, "object", "applet")
	case "manifest":
		return onlyOn(oneURL, "html")
	case "clip-path", "cursor", "fill", "filter", "marker-start", "marker-mid", "marker-end", "mask", "stroke":
		if space == svgNamespace {
			return styles
		}
	}
	return noURL
}

// previewURL matches the names under which Open Graph and its like give a URL to crawlers.
var previewURL = regexp.MustCompile(`^(?i)(og|twitter|al):(.+:)?(url|secure_url|image|video|audio|player|stream|src)$`)

func listLinks(text string, yield func(Link)) {
	for at := spaces.skip(text, 0); at < len(text); at = spaces.skip(text, at) {
		end := spaces.find(text, at)
		yield(Link{Text: text[at:end], Offset: at})
		at = end
	}
}

// beforeRefreshURL matches the "5; url=" before the URL of a refresh, by the HTML Standard's "shared
// declarative refresh steps". \s is ASCII whitespace.
var beforeRefreshURL = regexp.MustCompile(`^\s*[0-9.]+(?:\s*[;,]|\s)\s*(?:[Uu][Rr][Ll]\s*=\s*)?`)

func refreshLinks(text string, yield func(Link)) {
	start := len(beforeRefreshURL.FindString(text))
	if start == 0 {
		return
	}
	url := text[start:]
	if startsWithQuote(url) {
		url, _, _ = strings.Cut(url[1:], url[:1])
		start++
	}
	if url != "" {
		yield(Link{Text: url, Offset: start})
	}
}
