// Package known reads, matches and writes the files of findings that their owners accept: the accept
// file of report, and a parser's known departures. docs/runs.md defines both formats.
//
// The package is shared by regress and the urlrift command. It is not for other programs, and may
// change in any release.
package known

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
)

// A List is a file of either kind: what the file holds, what of that a run has met, and what the run adds.
type List struct {
	kind     Kind
	redactor redact.Redactor // its level is Secrets once the file has been written with --redact

	stored []*storedEntry
	exact  map[key][]*storedEntry
	masked maskedIndex

	added entrySet
	// Added counts the findings that the file did not accept before, and Removed the entries that were pruned.
	Added, Removed int
}

// A storedEntry is an entry of the file, and what the run has made of it.
type storedEntry struct {
	Entry
	isTried   bool // a parser was asked about its input
	isInUse   bool // its finding occurs, or was not looked for
	isDropped bool // the file is to be written without it
}

type entrySet map[identity]*Entry

// add reports whether the set had no such entry. If it had one, that entry is widened.
func (s entrySet) add(e Entry) (isNew bool) {
	// The text is copied, since it may be part of a large block of a file.
	e.Input = redact.Input{Text: strings.Clone(e.Input.Text), Base: e.Input.Base}
	id := e.identity()
	isNew = s[id] == nil
	if isNew {
		s[id] = &e
	}
	s[id].widen(&e)
	s[id].masked = max(s[id].masked, e.masked)
	return isNew
}

func (s entrySet) sorted() (list []*Entry) {
	for _, id := range slices.SortedFunc(maps.Keys(s), compareIdentities) {
		list = append(list, s[id])
	}
	return list
}

func newList(kind Kind, r redact.Redactor, entries entrySet) *List {
	l := &List{kind: kind, redactor: r, exact: map[key][]*storedEntry{}, masked: maskedIndex{}, added: entrySet{}}
	for _, e := range entries.sorted() {
		s := &storedEntry{Entry: *e}
		l.stored = append(l.stored, s)
		l.redactor.Level = max(l.redactor.Level, e.masked)
		if e.masked == redact.Nothing {
			l.exact[e.key()] = append(l.exact[e.key()], s)
		} else {
			l.masked.add(s)
		}
	}
	return l
}

// entriesFor returns the stored entries with the input and the cause of a finding.
func (l *List) entriesFor(found *Entry) []*storedEntry {
	return slices.Concat(l.exact[found.key()], l.masked.entriesFor(found))
}

// Accepts reports whether the file accepts a finding. A nil list accepts none. Many goroutines may
// call Accepts, also while another method runs.
func (l *List) Accepts(found *Entry) bool {
	return l != nil && slices.ContainsFunc(l.entriesFor(found), func(e *storedEntry) bool { return e.accepts(found) })
}

// NoteFound says that a finding occurs, so that its entries are not stale.
func (l *List) NoteFound(found *Entry) {
	for _, e := range l.entriesFor(found) {
		e.isInUse = e.isInUse || e.isSameFinding(found)
	}
}

// An Answer returns what a parser has just said in a field, and whether that can be compared.
type Answer func(field string) (_ compare.Value, isComparable bool)

// NoteTried says what a parser answered for an input. An entry for the input is not stale if one of
// its fields cannot be compared. Nor is it if the parser still gives the entry's answer, which is then
// a departure from something else, such as the other frame.
func (l *List) NoteTried(in redact.Input, answer Answer) {
	for _, e := range l.entriesFor(&Entry{Input: in}) {
		isUnchanged := len(e.Answer) > 0
		for _, field := range slices.AppendSeq(slices.Clone(e.Fields), maps.Keys(e.Answer)) {
			v, isComparable := answer(field)
			_, isRecorded := e.Answer[field]
			e.isInUse = e.isInUse || !isComparable
			isUnchanged = isUnchanged && (!isRecorded || e.has(field, v))
		}
		e.isTried, e.isInUse = true, e.isInUse || isUnchanged
	}
}

// Add makes the file accept a finding, once it is written.
func (l *List) Add(found Entry) {
	isAccepted := l.Accepts(&found)
	entries := slices.DeleteFunc(l.entriesFor(&found), func(e *storedEntry) bool { return !e.isSameFinding(&found) })
	next := found.withMask(l.redactor)
	switch i := slices.IndexFunc(entries, func(e *storedEntry) bool { return e.isLoose }); {
	case i >= 0:
		next = entries[i].replaceBy(next, &found)
	case isAccepted:
		return
	case len(entries) > 0: // the finding is graver than it was, or has more fields
		next = entries[0].Entry
		next.widen(&found)
	}
	if l.added.add(next) && !isAccepted {
		l.Added++
	}
}

// replaceBy returns the exact entry that takes a loose entry's place, and keeps its reason and label.
func (e *storedEntry) replaceBy(next Entry, found *Entry) Entry {
	e.isDropped = true
	next.reason, next.Label = e.reason, cmp.Or(e.Label, next.Label)
	hidesMore := !redact.Fits(next.Input.Text+next.Input.Base.Text, e.Input.Text+e.Input.Base.Text)
	if hidesMore {
		next.Input, next.masked, next.hostCheck = e.Input, e.masked, found.hashOfHosts()
	}
	return next
}

// A Scope says which entries a run could have found.
type Scope struct {
	// Parsers is empty for a run on one parser, or on none. See [Entry.Parsers].
	Parsers []string
	// OnlyTried leaves out the inputs that [List.NoteTried] was not given. It leaves out every
	// masked entry too, which may be that of another input with the same mask.
	OnlyTried bool
	// Misses, if set, reports whether the run could not have found an entry for some other reason.
	Misses func(*Entry) bool
}

func (s Scope) isStale(e *storedEntry) bool {
	parsers := e.Parsers()
	isAbsent := func(name string) bool { return !slices.Contains(s.Parsers, name) }
	isOfOtherCommand := (len(parsers) == 0) != (len(s.Parsers) == 0) || slices.ContainsFunc(parsers, isAbsent)
	isMissed := s.OnlyTried && (!e.isTried || e.masked != redact.Nothing) || s.Misses != nil && s.Misses(&e.Entry)
	return !e.isInUse && !isOfOtherCommand && !isMissed
}

// Stale returns the entries that the run could have found and did not, in the order of the file.
func (l *List) Stale(s Scope) (stale []*Entry) {
	for _, e := range l.stored {
		if s.isStale(e) {
			stale = append(stale, &e.Entry)
		}
	}
	return stale
}

// Prune has the file written without its stale entries.
func (l *List) Prune(s Scope) {
	for _, e := range l.stored {
		if s.isStale(e) {
			e.isDropped = true
			l.Removed++
		}
	}
}

// entries returns what the file is to hold. It masks the entries that were stored in clear too.
func (l *List) entries() []*Entry {
	all := entrySet{}
	for _, e := range l.stored {
		if !e.isDropped {
			all.add(e.withMask(l.redactor))
		}
	}
	for _, e := range l.added.sorted() {
		all.add(e.withMask(l.redactor))
	}
	return all.sorted()
}
