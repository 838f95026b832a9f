package regress

import (
	"slices"
	"strings"
	"unicode"

	"github.com/urlrift/urlrift/compare"
)

// A finding is an observation, with the details that tell its bug from other bugs.
type finding struct {
	Observation
	// rule is the grammar rule or the validation error for which the standard
	// rejects an input that the parser accepts.
	rule  string
	frame Frame // the frame that the parser is held to, if any
	// isNoBaseIncidental says that the input has the cause no-base, as every reference without a base does,
	// but that the parser departs for another reason.
	isNoBaseIncidental bool
	// answers has the answers that were given during shrinking, until they are confirmed.
	answers []Answer
}

const noBase compare.CauseID = "no-base"

// A symptom is how an answer departs, apart from the parser's message.
type symptom struct {
	field       Field
	kind        DepartureKind
	severity    compare.Severity
	foreignHost bool
	rule        string
	madeUpField Field
}

func (f *finding) symptom() symptom {
	d := f.Departure
	s := symptom{d.Field, d.Kind, f.Severity, d.ForeignHost, f.rule, f.madeUpField}
	// The component is used, or all bugs of a parser that gives only an href would look alike.
	if d.Field == Href {
		c := inComponent(f.Changes[0])
		s.field, s.kind = c.Field, kindOf(c)
	}
	return s
}

// isExplainedBy reports whether a cause can account for the departure. In "http://a\x00@b/" the frames
// differ in how they escape the NUL, but that does not explain why a parser finds the host "a".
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

// message returns the words of the parser's error message. It is empty for a hang or a garbled answer, whose
// message urlrift wrote.
func (f *finding) message() string {
	if f.Answer.Fault != "" && f.Answer.Fault != Crash {
		return ""
	}
	return wordsOf(f.Answer.Error, f.Input)
}

// sameMessage reports whether the parser's messages differ only in what they quote.
func sameMessage(a, b *finding) bool {
	return a.Answer.Error == b.Answer.Error ||
		wordsOf(a.Answer.Error, a.Input, b.Input) == wordsOf(b.Answer.Error, a.Input, b.Input)
}

// wordsOf returns the first line of a message without its numbers, symbols and pieces of the inputs.
// "Illegal character in path at index 5: app:a b" becomes "illegal character path index".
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
