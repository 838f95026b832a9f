package read

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"
)

// The library builds a tree of a whole document, at about 200 bytes a node. These keep that under 1 GiB.
const (
	yamlGrowth   = 200
	maxYAMLBytes = 32 << 20
	// Every node and comment needs one of the indicators, whatever stands around it.
	// A comma counts three times, since the library also keeps every token of a line such as {a,b}.
	indicators    = ",,,:-?[{#"
	maxIndicators = 1_200_000
)

var (
	errLongYAML = errors.New(
		"the YAML is over the cap of 32 MiB, or of about a million keys and elements; convert it to JSON",
	)
	// quotedText matches what the YAML library quotes from the file in an error. That text may be a password.
	quotedText = regexp.MustCompile(" ?('[^' ]{2,}'|\"[^\" ]{2,}\"|`[^`]{2,}`)")
	// templateTag matches a tag that starts a line or a value, where YAML does not allow it.
	templateTag = regexp.MustCompile(`(?m)(^|[:-] )[ \t]*(\{[{%]|<%)`)
)

func readYAML(s *source) error {
	return s.readDocument(yamlGrowth, func(d *document) {
		columns := newColumns(s.Columns, s.BaseColumn)
		err := s.yieldYAML(d, columns)
		_, isSyntax := errors.AsType[*yaml.LoadError](err)
		switch isTemplate := isSyntax && templateTag.MatchString(d.text); {
		case isTemplate && s.InFolder != "":
			d.yield(&Entry{Place: s.line(0), Kind: Skipped, Why: "YAML template"})
		case isTemplate:
			d.yield(&Entry{Place: s.line(0), Kind: Failed, Why: "it is a template, and no YAML until it is rendered"})
		case isSyntax:
			d.yield(&Entry{Place: s.line(0), Kind: Failed, Why: quotedText.ReplaceAllString(err.Error(), "")})
		case err != nil:
			d.yield(&Entry{Place: s.line(0), Kind: Failed, Why: err.Error()})
		}
	})
}

func (s *source) yieldYAML(d *document, columns *columns) error {
	count := 0
	for _, indicator := range indicators {
		count += strings.Count(d.text, string(indicator))
	}
	if len(d.text) > maxYAMLBytes || count > maxIndicators {
		return errLongYAML
	}
	// The library refuses to be told of version 1.2, which it reads.
	documents := yaml.NewDecoder(strings.NewReader(strings.ReplaceAll(d.text, "%YAML 1.2", "%YAML 1.1")))
	c := &yamlCursor{document: d}
	f := s.newFinder(c, columns, d.yield)
	for {
		var root yaml.Node
		if err := documents.Decode(&root); errors.Is(err, io.EOF) {
			return columns.missing()
		} else if err != nil {
			return err
		}
		for _, c.node = range root.Content {
			c.isFollowed, c.isRead = map[aliasUse]bool{}, map[*yaml.Node]bool{}
			f.readDocument()
		}
	}
}

// A yamlCursor reads a YAML document as the JSON that it stands for.
type yamlCursor struct {
	document *document
	node     *yaml.Node
	// alias is set while an alias is followed. The links that it brings have its place.
	alias      *yaml.Node
	isFollowed map[aliasUse]bool
	isRead     map[*yaml.Node]bool
	// The library's line and column, which count from 1, are at this offset.
	offset, line, column int
}

// An aliasUse is an anchor and what is looked for in it. To follow each use only once keeps the time linear.
type aliasUse struct {
	anchor      *yaml.Node
	columns     string
	isReference bool
}

// asPlaceholder turns an unquoted {{ name }}, which YAML reads as a mapping whose key is a mapping, into a string.
func asPlaceholder(node *yaml.Node) {
	isLoneKey := func(n *yaml.Node) bool {
		return n.Kind == yaml.MappingNode && len(n.Content) == 2 && n.Content[1].ShortTag() == "!!null"
	}
	if isLoneKey(node) && isLoneKey(node.Content[0]) && node.Style == yaml.FlowStyle {
		node.Kind, node.Value = yaml.ScalarNode, "{{ "+node.Content[0].Content[0].Value+" }}"
	}
}

func (c *yamlCursor) enter(p position) bool {
	asPlaceholder(c.node)
	if c.node.Alias == nil {
		return true
	}
	use := aliasUse{c.node.Alias, fmt.Sprint(p.paths, p.namesURL), isReferenceKey(p.key)}
	isBase := use.anchor.Kind == yaml.ScalarNode && len(p.paths) == 1 && p.paths[0].isBase
	if len(p.paths) == 0 && !p.namesURL || c.isFollowed[use] && !isBase {
		return false
	}
	c.isFollowed[use] = true
	c.alias, c.node = cmp.Or(c.alias, c.node), use.anchor
	return true
}

func (c *yamlCursor) isFirstRead() bool {
	wasRead := c.isRead[c.node]
	c.isRead[c.node] = true
	return !wasRead
}

func (c *yamlCursor) kind() jsontext.Kind {
	switch c.node.Kind {
	case yaml.MappingNode:
		return '{'
	case yaml.SequenceNode:
		return '['
	default:
	}
	switch c.node.ShortTag() {
	case "!!null":
		return 'n'
	case "!!bool", "!!int", "!!float", "!!timestamp", "!!binary":
		return '0'
	}
	return '"' // also under a tag of the user's, as in !Sub "https://${Host}/"
}

func (c *yamlCursor) each(visit func(key string)) {
	parent, alias := c.node, c.alias
	for i, child := range parent.Content {
		c.node, c.alias = child, alias
		if parent.Kind == yaml.SequenceNode {
			visit("")
		} else if i%2 == 1 {
			visit(parent.Content[i-1].Value)
		}
	}
	c.node, c.alias = parent, alias
}

func (c *yamlCursor) scalar() (string, error) { return c.node.Value, nil }

func (*yamlCursor) skip() {}

// beforeScalar matches an anchor, a tag, and a quote or the header of a block.
var beforeScalar = regexp.MustCompile(`^([&!]\S*\s+)*(["']|[|>][^\r\n]*\s*)?`)

// lastPlace counts on from the previous call, since the nodes come in order.
func (c *yamlCursor) lastPlace() Place {
	node, text := cmp.Or(c.alias, c.node), c.document.text
	c.line, c.column = max(c.line, 1), max(c.column, 1)
	for c.offset < len(text) && (c.line < node.Line || c.line == node.Line && c.column < node.Column) {
		character, size := utf8.DecodeRuneInString(text[c.offset:])
		c.offset += size
		c.column++
		isCRLF := character == '\r' && strings.HasPrefix(text[c.offset:], "\n")
		if strings.ContainsRune("\r\n\u0085\u2028\u2029", character) && !isCRLF {
			c.line, c.column = c.line+1, 1
		}
	}
	return c.document.placeAt(max(c.offset+len(beforeScalar.FindString(text[c.offset:])), c.document.offset))
}
