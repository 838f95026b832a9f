package html

// openElements is the stack of open elements of the HTML Standard, without the tree.
// It tells whether a tag is in SVG or MathML, where <style>, <script> and <title>
// hold tags, and whether it is in a template. No step searches the stack.
//
// It has none of the standard's rules for implied end tags and misnested ones. Those
// matter here only where an <svg> or <math> is left open, which isInDoubt reports.
type openElements struct {
	stack []element // stack[0] is the root, so depth 0 also means "none"
	names map[string]*elementName
	// template is names["template"], which every end tag needs.
	template *elementName
	// isInDoubt says that we cannot tell whether a browser is inside SVG or MathML here. The next tag that
	// ends those clears it, unless staysInDoubt is set.
	isInDoubt, staysInDoubt bool
}

// An elementName is what is known of the elements of one name.
type elementName struct {
	text     string
	category category // in HTML
	// These are the depths of the innermost open HTML element, and SVG or MathML element, with this name.
	htmlDepth, foreignDepth int
}

type element struct {
	name      *elementName
	namespace namespace
	category  category
	// These are depths in the stack. outerDepth is that of the next outer element with this name. The other
	// two are those of the innermost HTML element, and SVG or MathML element, which may be this one.
	outerDepth, htmlDepth, foreignDepth int
}

func newOpenElements() openElements {
	o := openElements{stack: []element{{name: &elementName{}}}, names: map[string]*elementName{}}
	o.template = o.named("template")
	return o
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
		if len(o.names) < maxParts {
			o.names[text] = name
		}
	}
	return name
}

func (o *openElements) isInTemplate() bool { return o.template.htmlDepth > 0 }

func (e *element) innermostOfName() *int {
	if e.namespace == htmlNamespace {
		return &e.name.htmlDepth
	}
	return &e.name.foreignDepth
}

func (o *openElements) push(name *elementName, space namespace, c category) {
	depth := len(o.stack)
	if depth == maxParts {
		return
	}
	o.stack = append(o.stack, *o.current())
	e := o.current()
	e.name, e.namespace, e.category = name, space, c
	e.outerDepth = *e.innermostOfName()
	*e.innermostOfName() = depth
	if space == htmlNamespace {
		e.htmlDepth = depth
	} else {
		e.foreignDepth = depth
	}
}

// close closes the element at a depth, and all that is open inside it.
func (o *openElements) close(depth int) {
	for len(o.stack) > depth {
		e := o.current()
		*e.innermostOfName() = e.outerDepth
		o.stack = o.stack[:len(o.stack)-1]
	}
}

// start takes a start tag, and gives the namespace of its element.
func (o *openElements) start(t *tag) namespace {
	name := o.named(t.name)
	space := o.namespaceOf(t, name)
	switch {
	case space == htmlNamespace:
		o.leaveForeignContent()
		if name.category.is(endsForeignContent) && o.current().foreignDepth == 0 {
			o.isInDoubt = o.staysInDoubt
		}
		if !name.category.is(neverOpen) {
			o.push(name, htmlNamespace, name.category)
		}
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
		o.close(len(o.stack) - 1)
	}
}

// end handles an end tag, which closes the innermost open element of its name. Inside a <template> it closes
// nothing outside that template.
func (o *openElements) end(t *tag) {
	name, current := o.named(t.name), o.current()
	if name.foreignDepth > current.htmlDepth {
		o.close(name.foreignDepth)
		return
	}
	isInForeignContent := current.foreignDepth > 0
	closesInnermostHTML := name.htmlDepth > 0 && name.htmlDepth == current.htmlDepth
	if isInForeignContent && !closesInnermostHTML {
		o.isInDoubt = true
	}
	if name.htmlDepth > 0 && name.htmlDepth >= o.template.htmlDepth {
		o.close(name.htmlDepth)
	}
}
