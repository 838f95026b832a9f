package html

import "strings"

// A category is a set of flags for an element. Each flag stands for one of the lists of elements in section
// 13.2 of the HTML Standard, which decide what is open.
type category uint8

const (
	neverOpen category = 1 << iota // void elements, and those that a browser may imply or ignore
	endsForeignContent
	htmlIntegrationPoint
	textIntegrationPoint
)

var htmlCategories = categorize(map[category]string{
	neverOpen: "area base basefont bgsound body br col colgroup embed frame frameset head hr html image img " +
		"input keygen " +
		"link meta param source track wbr caption tbody td tfoot th thead tr",
	endsForeignContent: "b big blockquote body br center code dd div dl dt em embed head hr i img li listing menu " +
		"meta nobr " +
		"ol p pre ruby s small span strike strong sub sup table tt u ul var h1 h2 h3 h4 h5 h6",
})

// textElements are the elements whose content is text in HTML. In SVG and MathML their content is tags.
var textElements = map[string]bool{
	"iframe": true, "noembed": true, "noframes": true, "script": true, "style": true, "textarea": true, "title": true,
	"xmp": true,
}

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
			return htmlIntegrationPoint
		}
		return 0
	}
	switch t.name {
	case "mi", "mo", "mn", "ms", "mtext":
		return textIntegrationPoint
	case "annotation-xml":
		if t.has("encoding", "text/html") || t.has("encoding", "application/xhtml+xml") {
			return htmlIntegrationPoint
		}
	}
	return 0
}

func (c category) is(other category) bool { return c&other != 0 }
