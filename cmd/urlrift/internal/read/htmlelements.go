package read

import "strings"

// A category is a set of those lists of elements in section 13.2 of the HTML
// Standard that decide which elements are open.
type category uint16

const (
	special category = 1 << iota
	limitsScope
	formatting
	closesP
	tablePart
	neverOpen // void elements, and those that are open all the time
	endsForeignContent
	htmlIntegrationPoint
	textIntegrationPoint
)

const headings = " h1 h2 h3 h4 h5 h6"

var htmlCategories = categorize(map[category]string{
	special | limitsScope: "applet caption marquee object select table td template th",
	special:               "button",
	special | closesP: "address article aside blockquote center dd details dir div dl dt fieldset figcaption figure footer form " +
		"header hgroup hr li listing main menu nav ol p pre search section summary table ul xmp" + headings,
	closesP:             "dialog",
	formatting:          "a b big code em font i nobr s small strike strong tt u",
	special | tablePart: "caption col colgroup tbody td tfoot th thead tr",
	neverOpen: "area base basefont bgsound body br col colgroup embed frame frameset head hr html image img input keygen " +
		"link meta param source track wbr",
	endsForeignContent: "b big blockquote body br center code dd div dl dt em embed head hr i img li listing menu meta nobr " +
		"ol p pre ruby s small span strike strong sub sup table tt u ul var" + headings,
})

func categorize(lists map[category]string) map[string]category {
	categories := map[string]category{}
	for c, names := range lists {
		for name := range strings.FieldsSeq(names) {
			categories[name] |= c
		}
	}
	return categories
}

type namespace uint8

const (
	htmlNamespace namespace = iota
	svgNamespace
	mathNamespace
)

func foreignCategory(t *tag, space namespace) category {
	if space == svgNamespace {
		switch t.name {
		case "foreignobject", "desc", "title":
			return special | limitsScope | htmlIntegrationPoint
		}
		return 0
	}
	switch t.name {
	case "mi", "mo", "mn", "ms", "mtext":
		return special | limitsScope | textIntegrationPoint
	case "annotation-xml":
		if t.has("encoding", "text/html") || t.has("encoding", "application/xhtml+xml") {
			return special | limitsScope | htmlIntegrationPoint
		}
		return special | limitsScope
	}
	return 0
}

func (c category) is(other category) bool { return c&other != 0 }
