package read

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
)

// columns are --column and --base-column, for one JSON or YAML file.
type columns struct {
	paths []path // the last is that of the base, if there is one
	// isFound says for each path whether the file has it. Many goroutines set it.
	isFound []atomic.Bool
}

// A path is what is left of a column, such as "uri" of "request.uri", below some keys.
type path struct {
	rest   string
	index  int // in columns.paths, or -1 for a record's own key
	isBase bool
}

func newColumns(names []string, base string) *columns {
	c := &columns{isFound: make([]atomic.Bool, len(names)+1)}
	for i, name := range names {
		c.paths = append(c.paths, path{rest: name, index: i})
	}
	if base != "" {
		c.paths = append(c.paths, path{rest: base, index: len(names), isBase: true})
	}
	return c
}

func (c *columns) hasBaseColumn() bool { return len(c.paths) > 0 && c.paths[len(c.paths)-1].isBase }

// missing returns an error for a column that the file has not had so far, which may be misspelt.
func (c *columns) missing() error {
	for i, p := range c.paths {
		if !c.isFound[i].Load() {
			return fmt.Errorf("nothing stands under the key %q (see --column and --base-column)", p.rest)
		}
	}
	return nil
}

// A position is what the keys above a value say about it.
type position struct {
	key      string
	paths    []path // the columns that lead here, or further down
	isInList bool
	// findsByKey says that no column chooses the inputs, so that the rule of keys.go does.
	findsByKey, namesURL bool
}

// below returns the position of a member. A key may have dots in it, and "*" stands for any key.
func (p position) below(key string) position {
	member := position{key: key, findsByKey: p.findsByKey, namesURL: p.findsByKey && namesURL(key)}
	for _, next := range p.paths {
		rest, isMatch := strings.CutPrefix(next.rest, key)
		if next.rest == "*" || strings.HasPrefix(next.rest, "*.") {
			rest, isMatch = next.rest[len("*"):], true
		}
		if isMatch && next.rest != "" && (rest == "" || rest[0] == '.') {
			next.rest = strings.TrimPrefix(rest, ".")
			member.paths = append(member.paths, next)
		}
	}
	return member
}

func (p position) leadsToColumn() bool {
	return slices.ContainsFunc(p.paths, func(next path) bool { return !next.isBase })
}

// A finder finds the links under a cursor.
type finder struct {
	cursor
	*columns
	// address is the base of a document's link that has no other.
	address func() *compare.Base
	yield   func(*Entry)
	// isInDocument says that the values under columns are a document's too, and may be set aside.
	isInDocument bool

	// held has the entries whose base may still follow, and holds says whether any must wait for that.
	held  []Entry
	holds bool
	// heldKeys has, for each held entry of a record, the record's key above it.
	heldKeys []string
	count    int // of the entries so far
	bases    baseCache
}

// maxHeld bounds the memory of the links of one record, or of one document with --base-column.
const maxHeld = 1_000_000

func (f *finder) add(e Entry) {
	f.count++
	switch {
	case !f.holds:
		f.release(e)
	case len(f.held) < maxHeld:
		f.held = append(f.held, e)
	case len(f.held) == maxHeld:
		f.held = append(f.held, Entry{Place: e.Place, Kind: Failed, Why: "over 1,000,000 links wait for their base"})
	}
}

func (f *finder) release(e Entry) {
	if e.Base == nil && e.IsInDocument {
		e.Base = f.address()
	}
	f.yield(&e)
}

// readDocument finds the links of a whole document.
func (f *finder) readDocument() {
	root := position{paths: f.paths}
	root.findsByKey = !root.leadsToColumn()
	f.isInDocument, f.bases.mapsIRIs = true, true
	f.holds = f.hasBaseColumn()
	f.value(root)
	for _, e := range f.held {
		f.release(e)
	}
	f.held = nil
}

// readColumns returns the entries that the value at the cursor has under the columns.
func (f *finder) readColumns() []Entry {
	f.held, f.holds = f.held[:0], true
	f.value(position{paths: f.paths})
	return f.held
}

// value finds the links in the value at the cursor. It returns a base that is for the links beside that value.
func (f *finder) value(p position) (base string) {
	if !f.enter(p) {
		f.add(Entry{Kind: Skipped, Why: "YAML alias node"})
		return ""
	}
	switch kind := f.kind(); {
	case kind == 0, len(p.paths) == 0 && !p.findsByKey:
		f.skip()
	case kind == '[':
		f.list(p)
	case kind == '{' && !slices.ContainsFunc(p.paths, isAtLink):
		return f.object(p, f.value)
	default:
		return f.leaf(p)
	}
	return ""
}

func isAtLink(p path) bool { return p.rest == "" && !p.isBase }

// object gives the links of an object the base that the object has, unless they have a nearer one.
func (f *finder) object(p position, member func(position) (base string)) (base string) {
	hasOwnLinks := p.leadsToColumn() || p.findsByKey && len(p.paths) == 0
	if p.findsByKey && len(p.paths) == 0 {
		p.paths = f.paths // without --column, any object may have the base
	}
	first := len(f.held)
	f.each(func(key string) {
		if found := member(p.below(key)); found != "" {
			base = found
		}
	})
	if base == "" || !hasOwnLinks && first == len(f.held) {
		return base
	}
	parsed := f.bases.get(base)
	for i := range f.held[first:] {
		if e := &f.held[first+i]; e.Base == nil {
			e.Base = parsed
		}
	}
	return ""
}

// list counts each element under a column, even one that has no link.
func (f *finder) list(p position) {
	p.isInList = true
	start := f.count
	countIfEmpty := func(before int) {
		if f.count == before && p.leadsToColumn() {
			f.add(Entry{Place: f.lastPlace(), Kind: Skipped, Why: p.noLink()})
		}
	}
	f.each(func(string) {
		defer countIfEmpty(f.count)
		f.value(p)
	})
	countIfEmpty(start)
	f.noteFound(p)
}

// noLink is why a column gives no link at a position.
func (p position) noLink() string {
	if slices.ContainsFunc(p.paths, isAtLink) || p.findsByKey {
		return "empty value"
	}
	return "missing key"
}

func (f *finder) noteFound(p position) (isBase bool) {
	for _, next := range p.paths {
		if next.rest == "" && next.index >= 0 {
			f.isFound[next.index].Store(true)
		}
		isBase = isBase || next.rest == "" && next.isBase
	}
	return isBase
}

// leaf adds the entry for a value that is not followed further. If the value is a base, leaf returns it.
func (f *finder) leaf(p position) (base string) {
	kind := f.kind()
	text, problem := f.pass()
	if problem != nil && text == "" {
		return "" // the file's error says what broke the value
	}
	e := Entry{Input: text}
	isBase, at := f.noteFound(p), slices.IndexFunc(p.paths, isAtLink)
	if isBase && kind == '"' {
		base = e.Input
	}
	isUnderWildcard := at >= 0 && p.paths[at].index >= 0 && strings.HasSuffix(f.paths[p.paths[at].index].rest, "*")
	// A bare string among a list's objects is an input too.
	isChosen := at >= 0 && (kind == '"' || !isUnderWildcard) ||
		p.leadsToColumn() && (kind == 'n' || kind == '"' && p.isInList)
	switch {
	case kind != '"' && kind != 'n' && (isBase || at >= 0 && !isUnderWildcard):
		problem = fmt.Errorf("%q is not a string", redact.Secrets.Text(p.key))
	case !isChosen && (!p.findsByKey || kind != '"' || !chooseByKey(&e, &p)):
		return base
	case kind != '"' || e.Input == "" && p.key != "input" && p.key != "":
		e.Kind, e.Why = Skipped, p.noLink()
	}
	if e.Kind != Judged || f.isFirstRead() {
		e.Place = f.lastPlace()
		e.Place.Column += len(text) - len(e.Input) // past any "NAME="
		f.addLink(e, problem, p.key, f.isInDocument || !isChosen)
	}
	return base
}

// pass passes any value, and returns its text unless it is a container.
func (f *finder) pass() (text string, problem error) {
	if isContainer(f.kind()) {
		f.skip()
		return "", nil
	}
	return f.scalar()
}

func (f *finder) addLink(e Entry, problem error, key string, isInDocument bool) {
	switch {
	case errors.Is(problem, errLoneSurrogate):
		f.add(Entry{Place: e.Place, Kind: Note, Why: problem.Error()})
	case problem != nil:
		e = Entry{Place: e.Place, Kind: Unreadable, Why: problem.Error()}
	}
	if e.Kind != Judged {
		f.add(Entry{Place: e.Place, Kind: e.Kind, Why: e.Why})
		return
	}
	e.IsLiteral = slices.Contains(literalKeys, key)
	if isComparedAsText(key) {
		e.Why = string(compare.NoteIdentifier)
	}
	if isInDocument {
		e.markInDocument()
		if e.Kind == Judged && !e.IsLiteral && hasPlaceholderInData(e.Input) {
			e.Kind, e.Why = SetAside, string(compare.NoteTemplate)
		}
	}
	f.add(e)
}
