package read

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v4"
)

const (
	yamlGrowth = 60 // YAML is parsed into a tree of nodes
	// maxYAMLMarks bounds the memory of that tree, in which each mark may start a node or two.
	maxYAMLMarks  = 2_000_000
	maxAliasBytes = 16 << 20
)

var errLongYAML = errors.New(
	"the YAML has over 2,000,000 keys, elements and commas, which is the cap; convert it to JSON",
)

func countYAMLMarks(text string) (count int) {
	for _, mark := range []string{": ", ":\n", ":\r", "- ", "-\n", "-\r", "? ", ",", "[", "{"} {
		count += strings.Count(text, mark)
	}
	return count
}

// quotedText matches what the YAML library quotes from the file in an error. That text may be a password.
var quotedText = regexp.MustCompile(" ?('[^' ]{2,}'|\"[^\" ]{2,}\"|`[^`]{2,}`)")

// readYAML reads each of a file's documents as the JSON that it stands for.
func readYAML(s *source) error {
	return s.readDocument(yamlGrowth, func(d *document) {
		if err := d.yieldYAML(s.jsonColumns()); err != nil {
			d.yield(&Entry{Place: s.line(0), Kind: Failed, Why: quotedText.ReplaceAllString(err.Error(), "")})
		}
	})
}

func (d *document) yieldYAML(columns *jsonColumns) error {
	if countYAMLMarks(d.text) > maxYAMLMarks {
		return errLongYAML
	}
	// The library refuses to be told of version 1.2, which it reads.
	documents := yaml.NewDecoder(strings.NewReader(strings.ReplaceAll(d.text, "%YAML 1.2", "%YAML 1.1")))
	cursor, copied := yamlCursor{text: d.text}, 0
	for {
		var root yaml.Node
		err := documents.Decode(&root)
		if errors.Is(err, io.EOF) {
			return columns.checkAllFound()
		}
		if err != nil {
			return err
		}
		converted := yamlAsJSON{nodes: map[int]*yaml.Node{}, copied: copied}
		converted.add(&root)
		copied = converted.copied
		for range converted.aliases {
			d.yield(&Entry{Kind: Skipped, Why: "YAML alias node"})
		}
		isRead := map[*yaml.Node]bool{} // by anchor
		offsetOf := func(l *jsonLink) int {
			node := converted.nodes[l.written.Index]
			if node.Alias != nil && (isRead[node.Alias] || !l.Present) {
				return -1
			}
			if anchor := cmp.Or(node.Alias, node); anchor.Anchor != "" {
				isRead[anchor] = true
			}
			return cursor.offsetOf(node)
		}
		if err := d.yieldJSON(gjson.ParseBytes(converted.text), columns, offsetOf); err != nil {
			return err
		}
	}
}

// yamlAsJSON converts a YAML document to JSON text. An alias of a scalar becomes that scalar, and any other
// alias becomes null.
type yamlAsJSON struct {
	text    []byte
	nodes   map[int]*yaml.Node // by offset in the text
	aliases int
	copied  int // the bytes that aliases have added
}

func (c *yamlAsJSON) add(node *yaml.Node) {
	c.nodes[len(c.text)] = node
	switch node.Kind {
	case yaml.DocumentNode:
		for _, root := range node.Content {
			c.add(root)
		}
	case yaml.SequenceNode:
		c.text = append(c.text, '[')
		for i, element := range node.Content {
			c.separate(i)
			c.add(element)
		}
		c.text = append(c.text, ']')
	case yaml.MappingNode:
		c.text = append(c.text, '{')
		for i := 0; i+1 < len(node.Content); i += 2 {
			c.separate(i)
			c.addString(node.Content[i].Value)
			c.text = append(c.text, ':')
			c.add(node.Content[i+1])
		}
		c.text = append(c.text, '}')
	case yaml.AliasNode:
		c.addAlias(node.Alias)
	default:
		c.addScalar(node)
	}
}

func (c *yamlAsJSON) addAlias(anchor *yaml.Node) {
	c.aliases++
	if anchor.Kind != yaml.ScalarNode || c.copied+len(anchor.Value) > maxAliasBytes {
		c.text = append(c.text, "null"...)
		return
	}
	c.copied += len(anchor.Value)
	c.addScalar(anchor)
}

func (c *yamlAsJSON) separate(index int) {
	if index > 0 {
		c.text = append(c.text, ',')
	}
}

func (c *yamlAsJSON) addScalar(node *yaml.Node) {
	switch node.ShortTag() {
	case "!!null":
		c.text = append(c.text, "null"...)
	case "!!bool", "!!int", "!!float", "!!timestamp", "!!binary":
		c.text = append(c.text, '0')
	default: // also a tag of the user's, as in !Sub "https://${Host}/"
		c.addString(node.Value)
	}
}

func (c *yamlAsJSON) addString(s string) {
	quoted, _ := json.Marshal(s) // a string cannot fail
	c.text = append(c.text, quoted...)
}

// A yamlCursor turns the library's lines and columns, which count from 1, into offsets.
type yamlCursor struct {
	text                 string
	offset, line, column int
}

// beforeScalar matches an anchor, a tag, and a quote or the header of a block.
var beforeScalar = regexp.MustCompile(`^([&!]\S*\s+)*(["']|[|>][^\r\n]*\s*)?`)

// offsetOf returns the offset of a node's text. It counts on from the previous call, so it is quick for
// nodes in order.
func (c *yamlCursor) offsetOf(node *yaml.Node) int {
	if c.line == 0 || node.Line < c.line || node.Line == c.line && node.Column < c.column {
		c.offset, c.line, c.column = 0, 1, 1
	}
	for c.offset < len(c.text) && (c.line < node.Line || c.line == node.Line && c.column < node.Column) {
		character, size := utf8.DecodeRuneInString(c.text[c.offset:])
		c.offset += size
		c.column++
		isCRLF := character == '\r' && strings.HasPrefix(c.text[c.offset:], "\n")
		if strings.ContainsRune("\r\n\u0085\u2028\u2029", character) && !isCRLF {
			c.line, c.column = c.line+1, 1
		}
	}
	return c.offset + len(beforeScalar.FindString(c.text[c.offset:]))
}
