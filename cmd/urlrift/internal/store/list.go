package store

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/redact"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A List is an accept file of either kind: what it holds, what of that a run has met,
// and what --update makes of it.
type List struct {
	kind   Kind
	stored []*storedEntry
	exact  map[key][]*storedEntry
	masked maskedIndex
	// isRedacted says that the file was written with --redact, and so stays masked.
	isRedacted bool

	updated map[updatedKey]*Entry
	carried int // of those, the ones that the file had already
}

// A storedEntry is an entry of the file, and what the run has made of it.
type storedEntry struct {
	Entry
	occurs  bool // its input has the finding, or was not compared
	stays   bool // through --update
	wasKept bool // as it is, since it was not compared
}

type key struct {
	input regress.Input // without its source
	cause compare.CauseID
}

func keyOf(e *Entry) key { return key{regress.Input{Text: e.Input.Text, Base: e.Input.Base}, e.Cause} }

type updatedKey struct {
	key
	answer, hostCheck string
}

func newList(h header, entries []Entry) *List {
	l := &List{kind: h.Kind, isRedacted: h.Redacted, exact: map[key][]*storedEntry{}, updated: map[updatedKey]*Entry{}}
	merged := map[updatedKey]*Entry{}
	for _, e := range entries {
		mergeInto(merged, e)
	}
	var masked []*storedEntry
	for _, e := range slices.SortedFunc(maps.Values(merged), compareEntries) {
		s := &storedEntry{Entry: *e}
		l.stored = append(l.stored, s)
		if e.Masked == redact.Nothing {
			l.exact[keyOf(e)] = append(l.exact[keyOf(e)], s)
			continue
		}
		masked = append(masked, s)
		// Earlier releases did not say so in the header.
		l.isRedacted = l.isRedacted || e.Masked == redact.Secrets && (h.Version > 1 || hidesASecret(e.Input.Text))
	}
	l.masked = newMaskedIndex(masked)
	return l
}

// mergeInto adds e to a set of entries. Of two for one finding, the graver stands.
func mergeInto(set map[updatedKey]*Entry, e Entry) (merged *Entry, isNew bool) {
	k := updatedKey{keyOf(&e), e.AnswerText(), e.HostCheck}
	merged = set[k]
	if merged == nil {
		k.input.Text = strings.Clone(k.input.Text) // or it would keep its whole block alive
		merged, isNew = &Entry{Input: k.input, Cause: e.Cause, HostCheck: e.HostCheck, WrongAnswer: regress.WrongAnswer{Answer: e.Answer}}, true
		set[k] = merged
	}
	merged.Severity = max(merged.Severity, e.Severity)
	merged.Masked = max(merged.Masked, e.Masked)
	merged.Label = cmp.Or(merged.Label, e.Label)
	merged.Fields = slices.Compact(slices.Sorted(slices.Values(slices.Concat(merged.Fields, e.Fields))))
	return merged, isNew
}

// A Match is the entries of a list for one finding's input and cause.
type Match struct {
	entries  []*storedEntry
	covering *storedEntry
}

// Accepts reports whether one of the entries accepts the finding.
func (m Match) Accepts() bool { return m.covering != nil }

// Match looks a finding up. Many goroutines may call it, also during the other methods.
func (l *List) Match(found *Entry) Match {
	m := Match{entries: slices.Concat(l.exact[keyOf(found)], l.masked.matching(found))}
	if i := slices.IndexFunc(m.entries, func(e *storedEntry) bool { return e.covers(found) }); i >= 0 {
		m.covering = m.entries[i]
	}
	return m
}

// NoteOccurrence says that the finding occurs, so that its entries are not stale.
func (m Match) NoteOccurrence() {
	for _, e := range m.entries {
		e.occurs = true
	}
}

// KeepUncompared keeps each known departure of an input that has a field which this run
// has not compared. It is not stale, and stays through --update.
func (l *List) KeepUncompared(in regress.Input, wasCompared func(regress.Field) bool, r redact.Redactor) {
	wasNotCompared := func(field regress.Field) bool { return !wasCompared(field) }
	for _, e := range l.Match(&Entry{Input: in}).entries {
		if !e.wasKept && slices.ContainsFunc(slices.AppendSeq(slices.Clone(e.Fields), maps.Keys(e.Answer)), wasNotCompared) {
			e.occurs, e.stays, e.wasKept = true, true, true
			mergeInto(l.updated, l.mask(e.Entry, r))
			l.carried++
		}
	}
}

// Record puts a finding into the updated list, and returns its entry there.
func (l *List) Record(found Entry, m Match, r redact.Redactor) *Entry {
	if m.Accepts() && m.covering.wasKept {
		return &m.covering.Entry
	}
	e := l.mask(found, r)
	isUnchanged := slices.ContainsFunc(m.entries, func(old *storedEntry) bool { return keyOf(&old.Entry) == keyOf(&e) })
	for _, old := range m.entries {
		hidesMore := unmasks(old.Input.Text, e.Input.Text) || unmasks(old.Input.Base.Text, e.Input.Base.Text)
		if old.Masked == redact.Secrets && hidesMore && !isUnchanged {
			e.Input, e.Masked = old.Input, old.Masked
		}
		old.stays = old.stays || old.covers(&found)
	}
	if m.Accepts() {
		e.Label = cmp.Or(m.covering.Label, e.Label) // so that --update changes few lines
	}
	recorded, isNew := mergeInto(l.updated, e)
	if isNew && m.Accepts() {
		l.carried++
	}
	return recorded
}

// mask masks at least the passwords, since the file gets committed.
func (l *List) mask(e Entry, r redact.Redactor) Entry {
	r.Level = redact.OnlyPasswords
	if l.isRedacted {
		r.Level = redact.Secrets
	}
	in, answer := r.Fields(e.Input, e.Answer)
	if in == e.Input || l.kind == Departures && !l.isRedacted && builtIn()[keyOf(&e).input] {
		return e
	}
	masked := e
	masked.Input, masked.Answer, masked.Masked = in, answer, max(e.Masked, r.Level)
	if e.Masked == redact.Nothing && !slices.Equal(masked.known().Hosts(), e.known().Hosts()) {
		masked.HostCheck = e.known().HashOfHosts()
	}
	return masked
}

// Redact has all that could be secret masked in the file, now and at later updates.
func (l *List) Redact() { l.isRedacted = true }

// builtIn has probe's own inputs. They are no secret, and many differ only in a password.
var builtIn = sync.OnceValue(func() map[regress.Input]bool {
	set := map[regress.Input]bool{}
	for in := range regress.BuiltinInputs() {
		set[regress.Input{Text: in.Text, Base: in.Base}] = true
	}
	return set
})

// Counts returns the number of entries after --update, and how many it adds and removes.
func (l *List) Counts() (total, added, removed int) {
	staying := 0
	for _, e := range l.stored {
		if e.stays {
			staying++
		}
	}
	staying = min(staying, l.carried) // masking may make one entry of two
	return len(l.updated), len(l.updated) - staying, len(l.stored) - staying
}

// Stale returns the entries that have not occurred, sorted, as r lets them be shown.
func (l *List) Stale(r redact.Redactor) (stale []Entry) {
	for _, e := range l.stored {
		if e.occurs {
			continue
		}
		in := r.Input(e.Input)
		// The "@" may be masked itself: version 1 has "x://u:*@ss#k=***" for "x://u:p@ss#k=9@h".
		mayHideAt := e.Masked != redact.Nothing && strings.LastIndexByte(e.Input.Text, '*') > strings.LastIndexByte(e.Input.Text, '@')
		if mayHideAt && r.Level == redact.Secrets {
			in.Text = redact.Start(e.Input.Text)
		}
		stale = append(stale, Entry{Input: in, Cause: e.Cause, Severity: e.Severity, WrongAnswer: regress.WrongAnswer{Label: e.Label}})
	}
	return stale
}
