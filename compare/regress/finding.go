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
	rule  string
	frame Frame // the expected one, if any
	// isNoBaseIncidental says that it has the cause no-base, as any reference does, and
	// departs for another reason.
	isNoBaseIncidental bool
	answers            []Answer // that were given in shrinking, until they are confirmed
}

const noBase compare.CauseID = "no-base"

// A symptom is how an answer departs, apart from the parser's message.
type symptom struct {
	field       Field
	kind        DepartureKind
	severity    compare.Severity
	foreignHost bool
	rule        string
}

func (f *finding) symptom() symptom {
	d := f.Departure
	s := symptom{d.Field, d.Kind, f.Severity, d.ForeignHost, f.rule}
	if d.Field == Href { // or any two bugs of a parser that gives only an href would be alike
		c := inComponent(f.Changes[0])
		s.field, s.kind = c.Field, kindOf(c)
	}
	return s
}

// isExplainedBy reports whether a cause can account for the departure. That WHATWG
// escapes the NUL of "http://a\x00@b/" is not why a parser finds the host "a" there.
func (f *finding) isExplainedBy(id compare.CauseID) bool {
	if id == noBase && f.isNoBaseIncidental {
		return false
	}
	followsAReading := f.Follows != FollowsNone
	if f.Departure.Field == "" || followsAReading {
		return true
	}
	changed := inComponent(f.Changes[0]).Field
	return slices.ContainsFunc(f.Input.Compare().Causes(), func(cause compare.Finding) bool {
		differsThere := f.Outcome == compare.Differ && componentFields[cause.Component] == changed
		return cause.ID == id && (cause.Severity >= f.Severity || differsThere)
	})
}

// message returns the parser's own words. Those of a garbled answer or a hang are ours.
func (f *finding) message() string {
	if f.Answer.Fault != "" && f.Answer.Fault != Crash {
		return ""
	}
	return wordsOf(f.Answer.Error, f.Input)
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
