package read

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tidwall/gjson"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/rfc"
)

// A jsonLink is a value that stands where a URL should.
type jsonLink struct {
	jsonString   // absent for null, and for an empty list
	key          string
	base         compare.Value
	problem      error
	isShort      bool // the path ends before its last key
	isGitAddress bool
}

// jsonColumns are --column and --base-column, for one file.
type jsonColumns struct {
	paths    []string
	basePath string
	// isFound says for each path whether the file has it. Its last element is for the base's path. Many
	// goroutines set it.
	isFound []atomic.Bool
}

func (s *source) jsonColumns() *jsonColumns {
	return &jsonColumns{paths: s.Columns, basePath: s.BaseColumn, isFound: make([]atomic.Bool, len(s.Columns)+1)}
}

// missing returns a key of --column or --base-column that the file has not had so far, or "" if it has had
// all.
func (c *jsonColumns) missing() string {
	for i, path := range append(slices.Clip(c.paths), c.basePath) {
		if path != "" && !c.isFound[i].Load() {
			return path
		}
	}
	return ""
}

func (c *jsonColumns) checkAllFound() error {
	if path := c.missing(); path != "" {
		return fmt.Errorf("nothing stands under the key %q (see --column and --base-column)", path)
	}
	return nil
}

// linksIn returns what a value has under all the paths, in the order of the text.
func (c *jsonColumns) linksIn(value gjson.Result) (links []jsonLink) {
	for i, path := range c.paths {
		found := c.under(value, path, c.basePath, jsonLink{})
		if slices.ContainsFunc(found, func(l jsonLink) bool { return !l.isShort }) {
			c.isFound[i].Store(true)
		}
		links = append(links, found...)
	}
	slices.SortStableFunc(links, func(a, b jsonLink) int { return a.written.Index - b.written.Index })
	return links
}

// under returns the links at a path, which it follows through objects and lists. It follows the base's path
// along, as far as the two are the same. So "links.href" may have its base in "links.page".
func (c *jsonColumns) under(value gjson.Result, path, basePath string, link jsonLink) (links []jsonLink) {
	link.written, link.isShort = value, path != ""
	switch {
	case value.IsArray():
		isEmpty := true
		value.ForEach(func(_, element gjson.Result) bool {
			isEmpty = false
			links = append(links, c.inElement(element, path, basePath, link)...)
			return true
		})
		if isEmpty {
			return []jsonLink{link}
		}
		return links
	case value.Type == gjson.Null:
		return []jsonLink{link}
	case path != "":
		return c.inObject(membersOf(value), path, basePath, link)
	case value.Type != gjson.String:
		link.problem = fmt.Errorf("%q is not a string", redact.Secrets.Text(link.key))
	default:
		link.jsonString, link.problem = decodeString(value)
		link.written = value
	}
	return []jsonLink{link}
}

// inElement returns at least one link for an element of a list, so that no element goes uncounted. A bare
// string among objects is an input.
func (c *jsonColumns) inElement(element gjson.Result, path, basePath string, link jsonLink) []jsonLink {
	if path != "" && element.Type == gjson.String {
		links := c.under(element, "", "", link)
		links[0].isShort = true
		return links
	}
	if links := c.under(element, path, basePath, link); len(links) > 0 {
		return links
	}
	link.written = element
	return []jsonLink{link}
}

func (c *jsonColumns) inObject(object jsonObject, path, basePath string, link jsonLink) []jsonLink {
	if link.base, link.problem = c.baseIn(object, basePath, link.base); link.problem != nil {
		return []jsonLink{link}
	}
	if object.has(path + "_base64") {
		link.key, link.isShort = path, false
		link.jsonString, link.problem = object.stringAt(path)
		return []jsonLink{link}
	}
	// A key may have dots in it, so the longest key that the path starts with is tried first.
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '.') {
		link.key = path[:end]
		value, err := object.get(link.key)
		if link.problem = err; err != nil {
			return []jsonLink{link}
		}
		if !value.Exists() {
			continue
		}
		innerBase, isShared := strings.CutPrefix(basePath, link.key+".")
		if !isShared {
			innerBase = ""
		}
		if links := c.under(value, strings.TrimPrefix(path[end:], "."), innerBase, link); len(links) > 0 {
			return links
		}
	}
	return nil
}

// baseIn returns the base that an object has under a path, or else the outer one.
func (c *jsonColumns) baseIn(object jsonObject, path string, outer compare.Value) (compare.Value, error) {
	if path == "" {
		return outer, nil
	}
	if holder, key, _ := object.descend(path); holder.has(key) {
		c.isFound[len(c.paths)].Store(true)
	}
	base, err := object.stringAt(path)
	if err != nil || base.Text == "" {
		return outer, err
	}
	return base.Value, nil
}

// A baseCache parses a base once for the neighbours that share it.
type baseCache struct {
	// mapsIRIs replaces a base that is an IRI by its portable spelling. Otherwise the "é" in a page's name
	// would be a finding of every link on the page.
	mapsIRIs bool
	written  string
	last     *compare.Base
}

// get returns the fallback for a base that is absent.
func (c *baseCache) get(base compare.Value, fallback *compare.Base) *compare.Base {
	if !base.Present {
		return fallback
	}
	if c.last == nil || c.written != base.Text {
		c.written = strings.Clone(base.Text)
		c.last = compare.NewBase(c.written)
		if c.mapsIRIs {
			c.last = cmp.Or(portableIRI(c.written), c.last)
		}
	}
	return c.last
}

// portableIRI returns the portable spelling of a base that is a valid IRI and no URI. For any other base it
// returns nil.
func portableIRI(base string) *compare.Base {
	result := compare.Compare(base, nil)
	if result.Outcome != compare.WHATWGOnly || result.Severity > compare.SeverityVerdict {
		return nil
	}
	portable, ok := result.Portable()
	if _, err := rfc.IRI.Parse(base); err != nil || !ok {
		return nil
	}
	return compare.NewBase(portable.Text)
}

// yield yields the link as an entry. e has the link's place, and the base to use if the link has none of its
// own.
func (l *jsonLink) yield(e Entry, bases *baseCache, yield func(*Entry)) {
	switch {
	case l.problem != nil:
		e = Entry{Place: e.Place, Kind: Unreadable, Why: l.problem.Error()}
	case l.isGitAddress:
		e = Entry{Place: e.Place, Kind: Skipped, Why: "Git remote"}
	case !l.Present && l.isShort:
		e = Entry{Place: e.Place, Kind: Skipped, Why: "missing key"}
	case !l.Present, l.Text == "" && l.key != "input" && l.key != "":
		e = Entry{Place: e.Place, Kind: Skipped, Why: "empty value"}
	default:
		e.Input, e.Base = l.Text, bases.get(l.base, e.Base)
		e.IsLiteral = l.key == "$ref" || l.key == "$dynamicRef" || l.key == "operationRef"
		if isComparedAsText(l.key) {
			e.Why = string(compare.NoteIdentifier)
		}
		if l.hasLoneSurrogate() {
			yield(&Entry{Place: e.Place, Kind: Note, Why: loneSurrogate})
		}
	}
	yield(&e)
}

// start is the offset of the link's text, inside its quote.
func (l *jsonLink) start() int {
	if l.written.Type == gjson.String {
		return l.written.Index + len(`"`)
	}
	return l.written.Index
}
