package read

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

var (
	// inputKeys show that an object may be a record.
	inputKeys = []string{"input", "url", "base", "input_base64"}
	// recordKeys has all the keys of our own records, and those of urltestdata.json that may look like a URL.
	recordKeys = append(strings.Fields(`base_base64 encoding location source outcome severity reason rfc whatwg
		differences causes portable notes slip set_aside accepted steps step_rows answers compared`), inputKeys...)
	testDataKeys = []string{"href", "origin", "pathname", "search", "hash", "comment"}
)

// A record is one element of a list, or one line, of JSON. It is a string, or an object such as our own record.
type record struct {
	*finder
	// values has the keys that say more about the input, with those of the location as in "location.file".
	values map[string]Entry
	keys   []string // the first few, for a message
	// hasOtherKey says that a key outside recordKeys has a link, so that the object is not only a record.
	hasInput, hasURL, hasOtherKey bool
	problem                       error
}

// A noKeyError says that a value has no key for an input.
type noKeyError struct{ message string }

func (e noKeyError) Error() string { return e.message }

// readRecord returns the entries of the value at the cursor. If the value has no key for an input, it
// returns a noKeyError, and the links that the value has as a document.
func (f *finder) readRecord(fallback *compare.Base, mask func(string) string) ([]Entry, error) {
	f.held, f.heldKeys, f.holds = f.held[:0], f.heldKeys[:0], true
	r := record{finder: f}
	root := position{paths: f.paths}
	root.findsByKey = !root.leadsToColumn()
	switch f.kind() {
	case '"', 'n':
		f.leaf(position{paths: []path{{index: -1}}})
		r.hasURL = true
	case '{':
		f.object(root, r.member)
	default:
		f.value(root)
		return f.held, noKeyError{"neither a string nor an object"}
	}
	entries := f.held
	switch exact, hasExact := r.values["input_base64"]; {
	case hasExact && root.findsByKey:
		entries = append(r.withoutMetadata(""), Entry{Place: exact.Place, Input: r.decodeBase64("input_base64")})
	case r.hasInput, root.findsByKey && !r.hasURL && slices.Contains(f.heldKeys, "input"):
		entries = r.withoutMetadata("input")
	case !r.hasURL && (root.findsByKey || len(entries) == 0):
		column := "url"
		if !root.findsByKey {
			column = f.paths[0].rest
		}
		slices.Sort(r.keys)
		return entries, noKeyError{
			fmt.Sprintf("no string under %q; choose among %s with --column", column, quoteAll(r.keys)),
		}
	}
	r.complete(entries, fallback, mask)
	return entries, r.problem
}

// isRecordMetadata reports whether a key beside "input" says something about that input, and so has no link of its own.
func isRecordMetadata(key string) bool {
	return slices.Contains(recordKeys, key) || slices.Contains(testDataKeys, key)
}

// withoutMetadata returns the held entries, except for those under a key of metadata. The entries under inputKey stay.
func (r *record) withoutMetadata(inputKey string) []Entry {
	kept := r.held[:0]
	for i, key := range r.heldKeys {
		if key == inputKey || key == "url" && r.hasOtherKey || !isRecordMetadata(key) {
			kept = append(kept, r.held[i])
		}
	}
	return kept
}

func (r *record) member(p position) (base string) {
	if len(r.keys) <= mostQuoted {
		r.keys = append(r.keys, p.key)
	}
	base = r.read(p)
	for _, e := range r.held[len(r.heldKeys):] {
		r.heldKeys = append(r.heldKeys, p.key)
		r.hasInput = r.hasInput || p.findsByKey && p.key == "input" && e.Kind != Skipped
		r.hasOtherKey = r.hasOtherKey || !isRecordMetadata(p.key)
	}
	return base
}

func (r *record) read(p position) (base string) {
	switch {
	case p.leadsToColumn():
	case p.findsByKey && (p.key == "input" || p.key == "url"):
		r.hasURL = r.hasURL || p.key == "url"
		p = position{key: p.key, paths: []path{{index: -1}}}
	case p.key == "location" && r.kind() == '{':
		return r.object(p, func(inner position) string { return r.keep(inner, "location.", "file", "line", "column") })
	case len(p.paths) == 0:
		p.findsByKey = p.findsByKey && (!r.hasInput || !isRecordMetadata(p.key))
		return r.keep(p, "", "base", "input_base64", "base_base64", "encoding")
	}
	return r.value(p)
}

// keep notes the value at the cursor if it has one of the keys, and otherwise finds its links.
func (r *record) keep(p position, prefix string, keys ...string) (base string) {
	kind := r.kind()
	if !slices.Contains(keys, p.key) || kind != '"' && kind != '0' {
		return r.value(p)
	}
	text, problem := r.pass()
	if r.values == nil {
		r.values = map[string]Entry{}
	}
	r.values[prefix+p.key] = Entry{Place: r.lastPlace(), Input: text}
	if p.key == "base" && errors.Is(problem, errNotUTF8) {
		r.problem = problem
	}
	return ""
}

func (r *record) decodeBase64(key string) string {
	exact, err := base64.StdEncoding.DecodeString(r.values[key].Input)
	if err != nil {
		r.problem = fmt.Errorf("%q is not base64", key)
	}
	return string(exact)
}

// complete gives the entries the record's base, location and encoding.
func (r *record) complete(entries []Entry, base *compare.Base, mask func(string) string) {
	written, hasBase := r.values["base"]
	if _, hasExact := r.values["base_base64"]; hasExact {
		written.Input, hasBase = r.decodeBase64("base_base64"), true
	}
	if hasBase && !r.hasBaseColumn() {
		base = r.bases.get(written.Input)
	}
	number := func(key string) int {
		n, _ := strconv.Atoi(r.values[key].Input) // a location may lack it
		return n
	}
	// A crawler gives a URL as the file, so the file is masked.
	location := compare.Location{File: mask(r.values["location.file"].Input)}
	location.Line, location.Column = number("location.line"), number("location.column")
	hasLocation := location.File != "" && location.Line >= 0 && location.Column >= 0

	// In other people's data, "encoding" is seldom that of the page with the link.
	var encoding whatwg.Encoding
	if label := r.values["encoding"].Input; label != "" && (r.hasInput || hasLocation) {
		var err error
		// The error of LookUpEncoding quotes the label, which may be any text.
		if encoding, err = whatwg.LookUpEncoding(label); err != nil {
			r.problem = errors.New(`the key "encoding" names an unknown encoding`)
		}
	}
	for i := range entries {
		e := &entries[i]
		e.Base, e.Encoding = cmp.Or(e.Base, base), encoding
		if hasLocation {
			e.Place = Place{Location: location}
		}
	}
}
