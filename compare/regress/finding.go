package regress

import (
	"slices"
	"strings"
	"unicode"

	"github.com/urlrift/urlrift/compare"
)

// A finding is an observation, and what tells its bug from others.
type finding struct {
	Observation
	// rule is the grammar rule or the validation error for which the standard
	// rejects an input that the parser accepts.
	rule string
}

// A way is how an answer departs, apart from the parser's message.
type way struct {
	field       Field
	kind        DepartureKind
	severity    compare.Severity
	foreignHost bool
	rule        string
}

func (f *finding) way() way {
	d := f.Departure
	return way{d.Field, d.Kind, f.Severity, d.ForeignHost, f.rule}
}

// sameMessage reports whether the parser's messages differ only in what they quote.
func sameMessage(a, b *finding) bool {
	return a.Answer.Error == b.Answer.Error || wordsOf(a.Answer.Error, a.Input, b.Input) == wordsOf(b.Answer.Error, a.Input, b.Input)
}

// wordsOf returns a message's first line without numbers, characters and pieces of
// the inputs: "Illegal character in path at index 5: app:a b" ends at "index".
func wordsOf(message string, inputs ...Input) string {
	var quoted string
	for _, in := range inputs {
		quoted += strings.ToLower(in.Text + " " + in.Base.Text + " ")
	}
	line, _, _ := strings.Cut(strings.ToLower(message), "\n")
	words := strings.Fields(line)
	for i, word := range words {
		words[i] = strings.TrimRight(word, ":,.;")
	}
	isNoLetter := func(c rune) bool { return c > unicode.MaxASCII || !unicode.IsLetter(c) }
	const shortestWord = 3
	return strings.Join(slices.DeleteFunc(words, func(word string) bool {
		return len(word) < shortestWord || strings.ContainsFunc(word, isNoLetter) || strings.Contains(quoted, word)
	}), " ")
}
