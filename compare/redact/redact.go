// Package redact masks the secrets in URLs. It puts one "*" for each byte, so offsets and spans stay true.
//
// The package is shared by regress and the urlrift command. It is not for other programs, and may
// change in any release.
package redact

import (
	"iter"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
)

// A Level is how much is masked.
type Level uint8

// The levels.
const (
	Nothing     Level = iota // for output that programs read
	Credentials              // the default: what is known to be a credential
	Secrets                  // --redact: whatever could be a secret
)

// Text masks a text.
func (l Level) Text(s string) string {
	switch l {
	case Credentials:
		return credentials(s)
	case Secrets:
		return secrets(s)
	default:
		return s
	}
}

// Start masks a text that is only the start of a URL, so that the "@" after a password may be missing.
func (l Level) Start(s string) string { return l.Text(s + "@")[:len(s)] }

// component masks one component, without its delimiters.
func (l Level) component(c compare.Component, s string) string {
	switch c {
	case compare.Userinfo:
		return l.userinfo(s)
	case compare.Query:
		return l.Text("?" + s)[len("?"):]
	case compare.Fragment:
		return l.Text("#" + s)[len("#"):]
	default:
		return s
	}
}

func (l Level) userinfo(s string) string {
	user, password, hasPassword := strings.Cut(s, ":")
	switch {
	case l == Secrets && password == "":
		return stars(s)
	case !hasPassword || password == "":
		return l.Start("//" + s)[len("//"):]
	}
	return user + ":" + stars(password)
}

// An Input has the fields of regress.Input, which this package cannot import.
type Input struct {
	Text   string
	Base   compare.Value
	Source string
}

// Compare reads the input in both frames.
func (in Input) Compare() compare.Result {
	if !in.Base.Present {
		return compare.Compare(in.Text, nil)
	}
	return compare.Compare(in.Text, compare.NewBase(in.Base.Text))
}

// A Redactor masks the inputs of one run. The zero value masks nothing.
type Redactor struct {
	Level Level
	// IsPublic, if set, tells the inputs whose credentials are made up. Only [Secrets] masks them.
	IsPublic func(Input) bool

	cutShort *sync.Map // its keys are the inputs that [Redactor.NoteCutShort] was given
}

// New returns a redactor for a level.
func New(level Level) Redactor { return Redactor{Level: level, cutShort: new(sync.Map)} }

// OneOf returns a function for [Redactor.IsPublic] that is true of the given inputs.
func OneOf[I ~struct {
	Text   string
	Base   compare.Value
	Source string
}](inputs iter.Seq[I]) func(Input) bool {
	// A program under test gets U+FFFD for each byte that is not UTF-8, and so does the key.
	keyOf := func(in Input) string { return string([]rune(in.Text + " " + in.Base.Text)) }
	set := sync.OnceValue(func() map[string]bool {
		keys := map[string]bool{}
		for in := range inputs {
			keys[keyOf(Input(in))] = true
		}
		return keys
	})
	return func(in Input) bool { return set()[keyOf(in)] }
}

// NoteCutShort is for a link that may have ended inside its password, as "https://u:12"
// does in the sentence "see https://u:12 34@h". Many goroutines may call it.
func (r Redactor) NoteCutShort(text, source string) {
	if r.cutShort != nil {
		r.cutShort.Store(Input{Text: strings.Clone(text), Source: source}, true)
	}
}

// isCutShort leaves "https://a.example:8080" to [Secrets], since that is far more often a port.
func (r Redactor) isCutShort(in Input) bool {
	if r.Level == Nothing || r.cutShort == nil {
		return false
	}
	_, isNoted := r.cutShort.Load(Input{Text: in.Text, Source: in.Source})
	return isNoted && (r.Level == Secrets || brokenPortStart(in.Text) > 0)
}

// Input masks an input and its base, and keeps their other bytes as they are.
func (r Redactor) Input(in Input) Input {
	masked := in
	masked.Text, masked.Base.Text = r.Level.Text(in.Text), r.Level.Text(in.Base.Text)
	if r.isCutShort(in) {
		masked.Text = r.Level.Start(in.Text)
	}
	if masked != in && r.Level == Credentials && r.IsPublic != nil && r.IsPublic(in) {
		return in
	}
	return masked
}

// Start masks an input that is past a limit, of which a result has only the start.
func (r Redactor) Start(in Input) Input {
	in.Text, in.Base.Text = r.Level.Start(in.Text), r.Level.Start(in.Base.Text)
	return in
}

// Printable puts "?" for each byte that is not UTF-8, so that JSON gets no "_base64" key under [Secrets].
func (r Redactor) Printable(in Input) Input {
	if r.Level != Secrets {
		return in
	}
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

func stars(s string) string { return strings.Repeat("*", len(s)) }

// hide masks a span in place.
func hide(masked []byte, start, end int) {
	for i := start; i < end; i++ {
		masked[i] = '*'
	}
}
