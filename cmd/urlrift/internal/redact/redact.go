// Package redact masks whatever could be a secret, and in doubt masks too much. It
// puts one "*" for each byte, so offsets and spans stay true.
package redact

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A Level is how much is masked.
type Level uint8

// The levels.
const (
	Nothing       Level = iota
	OnlyPasswords       // in what is committed or published
	Secrets             // --redact
)

// Text masks a text.
func (l Level) Text(s string) string {
	switch l {
	case OnlyPasswords:
		return Passwords(s)
	case Secrets:
		return Text(s)
	default:
		return s
	}
}

// component masks what is secret by its place in one component.
func (l Level) component(c compare.Component, s string) string {
	switch {
	case c == compare.Userinfo && l == Secrets && !strings.Contains(strings.TrimSuffix(s, ":"), ":"):
		return stars(s)
	case c == compare.Userinfo:
		return afterColon(s)
	case c == compare.Query && l == Secrets:
		return values("?", s)
	case c == compare.Fragment && l == Secrets:
		return values("#", s)
	}
	return s
}

// A Redactor masks the inputs of one run. The zero value masks nothing.
type Redactor struct {
	Level Level
	// cutShort has, for [Secrets], the inputs that [Redactor.NoteCutShort] was given.
	cutShort *sync.Map
}

// New returns a redactor for a level.
func New(level Level) Redactor { return Redactor{Level: level, cutShort: new(sync.Map)} }

// NoteCutShort is for a link that may have ended inside its password, as "https://u:12"
// does in the sentence "see https://u:12 34@h". Many goroutines may call it.
func (r Redactor) NoteCutShort(text, source string) {
	r.cutShort.Store([2]string{strings.Clone(text), source}, true)
}

func (r Redactor) isCutShort(in regress.Input) bool {
	if r.Level != Secrets || r.cutShort == nil {
		return false
	}
	_, found := r.cutShort.Load([2]string{in.Text, in.Source})
	return found
}

// Input masks an input and its base, and keeps their other bytes as they are.
func (r Redactor) Input(in regress.Input) regress.Input {
	mask := r.Level.Text
	if r.isCutShort(in) {
		mask = Start
	}
	in.Text = mask(in.Text)
	in.Base.Text = r.Level.Text(in.Base.Text)
	return in
}

// start is Input for one that may be past a limit, of which only the start is known.
func (r Redactor) start(in regress.Input) regress.Input {
	mask := Start
	if r.Level == OnlyPasswords {
		mask = func(s string) string { return Passwords(s + "@")[:len(s)] }
	}
	in.Text, in.Base.Text = mask(in.Text), mask(in.Base.Text)
	return in
}

// printable puts "?" for each byte that is not UTF-8, so that JSON gets no "_base64" key.
func printable(in regress.Input) regress.Input {
	for _, s := range []*string{&in.Text, &in.Base.Text} {
		out := []byte(*s)
		for i, c := range *s {
			if c == utf8.RuneError && !strings.HasPrefix((*s)[i:], "\ufffd") {
				out[i] = '?'
			}
		}
		*s = string(out)
	}
	return in
}
