package read

// openElements is the stack of open elements of the HTML Standard, without the tree.
// It tells whether a tag is in SVG or MathML, where <style>, <script> and <title>
// hold tags, and whether it is in a template. No step searches the stack.
//
// Elements are only ever removed from its top, so after misnested tags it may differ
// from the standard's. That shows only if SVG or MathML is also left unclosed.
type openElements struct {
	stack []element // stack[0] is the root, so depth 0 also means "none"
	names map[string]*elementName
}

// An elementName is what is known of the elements of one name.
type elementName struct {
	text     string
	category category // in HTML
	// The depth of the innermost open one, in HTML and outside it.
	htmlDepth, foreignDepth int
	// awaitsEndTag is set from a formatting element's start tag to its end tag. Until
	// then a browser reopens it, as it does the <b> of "<p><b></p><svg></b>".
	awaitsEndTag bool
	scopeDepth   int // at that start tag
}

type element struct {
	name      *elementName
	namespace namespace
	category  category
	// Depths: of the next outer element of this name, and of the innermost
	// one of each kind, this one included.
	outerDepth, htmlDepth, specialDepth, scopeDepth int
}

func newOpenElements() openElements {
	return openElements{stack: []element{{name: &elementName{}}}, names: map[string]*elementName{}}
}

func (o *openElements) current() *element { return &o.stack[len(o.stack)-1] }

func (o *openElements) named(text string) *elementName {
	if len(text) == 2 && text[0] == 'h' && '1' <= text[1] && text[1] <= '6' {
		text = "h1" // the end tag of any heading closes any other
	}
	if current := o.current().name; current.text == text {
		return current // as for most end tags, which saves the look-up
	}
	name := o.names[text]
	if name == nil {
		name = &elementName{text: text, category: htmlCategories[text]}
		o.names[text] = name
	}
	return name
}

// depth is that of the innermost open HTML element of a name.
func (o *openElements) depth(name string) int { return o.named(name).htmlDepth }

func (e *element) innermostOfName() *int {
	if e.namespace == htmlNamespace {
		return &e.name.htmlDepth
	}
	return &e.name.foreignDepth
}

func (o *openElements) push(name *elementName, space namespace, c category) {
	depth := len(o.stack)
	o.stack = append(o.stack, *o.current())
	e := o.current()
	e.name, e.namespace, e.category = name, space, c
	e.outerDepth = *e.innermostOfName()
	*e.innermostOfName() = depth
	if space == htmlNamespace {
		e.htmlDepth = depth
	}
	if c.is(special) {
		e.specialDepth = depth
	}
	if c.is(limitsScope) {
		e.scopeDepth = depth
	}
}

// closeInside closes all that is open inside the element at a depth.
func (o *openElements) closeInside(depth int) {
	for len(o.stack) > depth+1 {
		e := o.current()
		*e.innermostOfName() = min(*e.innermostOfName(), e.outerDepth)
		o.stack = o.stack[:len(o.stack)-1]
	}
}

// closeWithin closes the element at a depth, unless the one at limit is inside it.
func (o *openElements) closeWithin(depth, limit int) {
	if depth > 0 && depth >= limit {
		o.closeInside(depth - 1)
	}
}

// start takes a start tag, and gives the namespace of its element.
func (o *openElements) start(t *tag) namespace {
	name := o.named(t.name)
	space := o.namespaceOf(t, name)
	switch {
	case space == htmlNamespace:
		o.leaveForeignContent()
		o.startHTML(name)
	case !t.isSelfClosing:
		o.push(name, space, foreignCategory(t, space))
	}
	return space
}

// namespaceOf follows the tree construction dispatcher (13.2.6).
func (o *openElements) namespaceOf(t *tag, name *elementName) namespace {
	parent := o.current()
	followsHTMLRules := parent.namespace == htmlNamespace || parent.category.is(htmlIntegrationPoint) ||
		parent.category.is(textIntegrationPoint) && t.name != "mglyph" && t.name != "malignmark" ||
		parent.namespace == mathNamespace && parent.name.text == "annotation-xml" && t.name == "svg"
	switch {
	case followsHTMLRules && t.name == "svg":
		return svgNamespace
	case followsHTMLRules && t.name == "math":
		return mathNamespace
	case followsHTMLRules, name.category.is(endsForeignContent), isHTMLFont(t):
		return htmlNamespace
	}
	return parent.namespace
}

func isHTMLFont(t *tag) bool {
	if t.name != "font" {
		return false
	}
	_, hasColor := t.value("color")
	_, hasFace := t.value("face")
	_, hasSize := t.value("size")
	return hasColor || hasFace || hasSize
}

func (o *openElements) leaveForeignContent() {
	for o.current().namespace != htmlNamespace && !o.current().category.is(htmlIntegrationPoint|textIntegrationPoint) {
		o.closeInside(len(o.stack) - 2)
	}
}

// startHTML closes the elements whose end a start tag implies, and opens its own.
func (o *openElements) startHTML(name *elementName) {
	if name.category.is(tablePart) && !o.makeRoomInTable(name.text) {
		return
	}
	switch name.text {
	case "li":
		o.closeListItem(name.htmlDepth)
	case "dd", "dt":
		o.closeListItem(max(o.depth("dd"), o.depth("dt")))
	case "a", "nobr", "button":
		o.endHTML(name)
	case "input", "select":
		depth := o.depth("select")
		isInSelect := depth > 0 && depth == o.current().scopeDepth
		o.closeWithin(depth, o.current().scopeDepth)
		if isInSelect {
			return
		}
	case "table":
		o.closeWithin(name.htmlDepth, max(o.depth("td"), o.depth("th"), o.depth("caption"), o.depth("template")))
	}
	if name.category.is(closesP) {
		o.endHTML(o.named("p"))
	}
	if (name.text == "h1" || name.text == "option") && o.current().name == name {
		o.endHTML(name)
	}
	name.awaitsEndTag, name.scopeDepth = name.category.is(formatting), o.current().scopeDepth
	if !name.category.is(neverOpen) {
		o.push(name, htmlNamespace, name.category)
	}
}

func (o *openElements) closeListItem(depth int) {
	limit := o.current().specialDepth
	if name := o.stack[limit].name.text; name == "p" || name == "div" || name == "address" {
		limit = o.stack[limit-1].specialDepth
	}
	o.closeWithin(depth, limit)
}

// makeRoomInTable makes the parent of a part of a table the current element. Outside
// a table there is none, and the tag is ignored.
func (o *openElements) makeRoomInTable(part string) (ok bool) {
	table := max(o.depth("table"), o.depth("template"))
	// A template that starts with such a part stands for a table.
	holdsOtherElement := table+1 < len(o.stack) && !o.stack[table+1].category.is(tablePart)
	if table == 0 || table == o.depth("template") && holdsOtherElement {
		return false
	}
	var parents []string
	switch part {
	case "tr":
		parents = []string{"tbody"}
	case "td", "th":
		parents = []string{"tbody", "tr"}
	}
	for i, implied := range parents {
		depth := table + 1 + i
		if depth >= len(o.stack) || !o.stack[depth].category.is(tablePart) || o.stack[depth].name.text == "caption" {
			o.closeInside(depth - 1)
			if o.stack[table].name.text == "template" {
				implied = "" // it implies no element, so no end tag closes this
			}
			o.push(o.named(implied), htmlNamespace, special|tablePart)
		}
	}
	o.closeInside(table + len(parents))
	return true
}

// end takes an end tag.
func (o *openElements) end(t *tag) {
	name := o.named(t.name)
	if name.foreignDepth > o.current().htmlDepth {
		o.closeInside(name.foreignDepth - 1)
		return
	}
	isReopened := name.awaitsEndTag && name.htmlDepth == 0 && name.scopeDepth == o.current().scopeDepth
	name.awaitsEndTag = false
	if t.name == "p" || t.name == "br" || isReopened {
		o.leaveForeignContent()
	}
	o.endHTML(name)
}

func (o *openElements) endHTML(name *elementName) {
	depth, current := name.htmlDepth, o.current()
	switch {
	case name.text == "table" && o.depth("template") > max(depth, o.depth("td"), o.depth("th")):
		o.makeRoomInTable("caption") // it closes the rows that are open in a template
	case depth == 0:
	case depth == len(o.stack)-1, name.text == "template":
		o.closeInside(depth - 1)
	case name.text == "form": // it leaves what is inside it open
	case name.text == "table", name.category.is(tablePart):
		o.closeWithin(depth, max(o.depth("table"), o.depth("template")))
	case name.text == "p":
		o.closeWithin(depth, max(current.scopeDepth, o.depth("button")))
	case name.text == "li":
		o.closeWithin(depth, max(current.scopeDepth, o.depth("ol"), o.depth("ul")))
	case name.category.is(special | closesP):
		o.closeWithin(depth, current.scopeDepth)
	case name.category.is(formatting) && current.scopeDepth < depth && depth < current.specialDepth:
		// The adoption agency algorithm leaves the blocks inside it open.
		o.closeInside(current.specialDepth)
		name.htmlDepth = o.stack[depth].outerDepth
	default:
		o.closeWithin(depth, current.specialDepth)
	}
}
