// Package accept holds the list of findings that their owners keep. Its file is
// stored user data, which docs/reports.md defines.
package accept

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/redact"
	"github.com/urlrift/urlrift/compare"
)

// Neither stands as the cause of an input that both frames reject.
const Neither compare.CauseID = "neither"

// An Entry is one accepted finding.
type Entry struct {
	Input string          `json:"input"`
	Cause compare.CauseID `json:"cause"`
	// Severity is the gravest that is accepted.
	Severity compare.Severity `json:"severity"`
	// Redacted says that a "*" in Input may stand for a masked byte.
	Redacted bool `json:"-"`
}

type key struct {
	input string
	cause compare.CauseID
}

// shape is what masking leaves alone.
type shape struct {
	length int
	cause  compare.CauseID
}

// A List is a set of entries. The zero value is empty.
type List struct {
	entries  map[key]*Entry
	redacted map[shape][]*Entry
}

// Add accepts e. Of two entries for one input and cause, the graver stands.
func (l *List) Add(e Entry) {
	if l.entries == nil {
		l.entries, l.redacted = map[key]*Entry{}, map[shape][]*Entry{}
	}
	known := l.entries[key{e.Input, e.Cause}]
	if known == nil {
		known = &Entry{Input: strings.Clone(e.Input), Cause: e.Cause} // or it would keep its whole block alive
		l.entries[key{known.Input, e.Cause}] = known
	}
	known.Severity = max(known.Severity, e.Severity)
	if e.Redacted && !known.Redacted {
		known.Redacted = true
		alike := shape{len(e.Input), e.Cause}
		l.redacted[alike] = append(l.redacted[alike], known)
	}
}

// Matching returns the entries for this input and cause, whatever their severity.
// Many goroutines may call it while nothing is added.
func (l *List) Matching(input string, cause compare.CauseID) (matches []*Entry) {
	if e := l.entries[key{input, cause}]; e != nil {
		matches = append(matches, e)
	}
	for _, e := range l.redacted[shape{len(input), cause}] {
		if e.Input != input && masks(e.Input, input) {
			matches = append(matches, e)
		}
	}
	return matches
}

var stars = regexp.MustCompile(`\*+`)

// masks reports whether masked is input with "*" for whole passwords or values. That
// covers what any release has masked, and keeps "//*.example/?q=a*" to itself.
func masks(masked, input string) bool {
	for i := range len(input) {
		if masked[i] != input[i] && masked[i] != '*' {
			return false
		}
	}
	if masked == redact.Text(input) {
		return true
	}
	for _, span := range stars.FindAllStringIndex(masked, -1) {
		start, end := span[0], span[1]
		if masked[start:end] != input[start:end] && !isWholeSecret(input, start, end) {
			return false
		}
	}
	return true
}

// isWholeSecret reports whether input[start:end] is delimited as a password or a value is.
func isWholeSecret(input string, start, end int) bool {
	before := input[:start]
	startsPassword := strings.HasSuffix(before, ":") && strings.Contains(input[start:], "@")
	startsValue := strings.ContainsAny(before, "?#;") && strings.ContainsAny(before[start-1:], "?#;&=")
	isEnded := end == len(input) || strings.ContainsAny(input[end:end+1], "@#;&")
	return (startsPassword || startsValue) && isEnded
}

// Len is the number of entries.
func (l *List) Len() int { return len(l.entries) }

// Entries returns them all, sorted.
func (l *List) Entries() []*Entry {
	entries := make([]*Entry, 0, len(l.entries))
	for _, e := range l.entries {
		entries = append(entries, e)
	}
	slices.SortFunc(entries, func(a, b *Entry) int {
		return cmp.Or(strings.Compare(a.Input, b.Input), cmp.Compare(a.Cause, b.Cause))
	})
	return entries
}
