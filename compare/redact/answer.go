package redact

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

var (
	// A word is a run of letters and digits, or of symbols that are no delimiters.
	word = regexp.MustCompile(`[\pL\pN]+|[^\pL\pN\s:/?#@\[\]\\&=;.*]+`)
	// An escapedWord is a word, with any escapes in it.
	escapedWord = regexp.MustCompile(`(?:%[0-9A-Fa-f]{2}|[\pL\pN])+|[^\pL\pN\s:/?#@\[\]\\&=;.*]`)
)

func wordsOf(s string) []string {
	return word.FindAllString(strings.ToLower(whatwg.PercentDecode(s)), -1)
}

// A Mask hides the secrets of one input in what parsers made of it. A parser may put a
// secret anywhere, so a field is masked whole if a frame has put one there, or if the field
// has a word that may be from one.
type Mask struct {
	Input     Input // masked
	HasSecret bool

	redactor  Redactor
	misplaced misplaced       // by either frame
	shown     map[string]bool // the words of the masked record
	hidden    []string        // the other words of the input; if nil, any word that is not shown may be secret
}

// MaskOf returns the mask for an input.
func (r Redactor) MaskOf(plain Input) *Mask {
	m := &Mask{Input: r.Input(plain), redactor: r}
	m.HasSecret = m.Input != plain
	if !m.HasSecret {
		return m
	}
	r.Level.findMisplaced(plain, m.Input, &m.misplaced, &m.misplaced)
	record := r.Record(new(plain.Compare()), plain.Source)
	m.shown = map[string]bool{}
	m.show(record.Input, record.Base.Text, record.RFC.Href.Text, record.WHATWG.Href.Text)
	if r.Level == Credentials { // the default mask has to show a host that a parser has made up
		m.hidden = m.unshownWordsOf(plain)
	}
	return m
}

// ordinaryValues has the words that shrinking puts in place of an input's own.
const ordinaryValues = "http app u p a.example b.example 192.0.2.1 [2001:db8::1] 8080 q f"

// OfMinimal returns the mask for the input to which m's input was shrunk. It goes by words too,
// since shrinking can move a piece of a secret to where it does not look like one.
func (m *Mask) OfMinimal(minimal Input) *Mask {
	if !m.HasSecret && m.redactor.Level != Secrets {
		return &Mask{Input: minimal, redactor: m.redactor}
	}
	shrunk := m.redactor.MaskOf(minimal)
	if !m.HasSecret {
		return shrunk
	}
	shrunk.HasSecret, shrunk.shown, shrunk.hidden = true, maps.Clone(m.shown), nil
	shrunk.show(ordinaryValues)
	for _, text := range []*string{&shrunk.Input.Text, &shrunk.Input.Base.Text} {
		*text = escapedWord.ReplaceAllStringFunc(*text, shrunk.wholeOrNothing)
	}
	if m.redactor.Level == Credentials {
		shrunk.hidden = append(shrunk.unshownWordsOf(minimal), m.hidden...)
	}
	return shrunk
}

func (m *Mask) unshownWordsOf(in Input) []string {
	return slices.DeleteFunc(wordsOf(in.Text+" "+in.Base.Text), func(w string) bool { return m.shown[w] })
}

func (m *Mask) show(texts ...string) {
	for _, w := range wordsOf(strings.Join(texts, " ")) {
		m.shown[w] = true
	}
}

// wholeOrNothing masks all of a text if it has a word that may be from a secret.
func (m *Mask) wholeOrNothing(text string) string {
	for _, w := range wordsOf(text) {
		overlaps := func(hidden string) bool { return strings.Contains(w, hidden) || strings.Contains(hidden, w) }
		if !m.shown[w] && (m.hidden == nil || slices.ContainsFunc(m.hidden, overlaps)) {
			return stars(text)
		}
	}
	return text
}

// Value masks the value of a field. The field's name may start with a frame's or a parser's,
// as "whatwg.host" does.
func (m *Mask) Value(field string, v compare.Value) compare.Value {
	if !m.HasSecret {
		return v
	}
	level, name := m.redactor.Level, field[strings.LastIndexByte(field, '.')+1:]
	var component compare.Component
	switch {
	case name == "href" || name == "request_target":
		v.Text = level.maskWhole(v.Text, m.misplaced)
	case component.UnmarshalText([]byte(name)) != nil:
		return v // the value is one of our own words, as that of "valid" is
	case component == compare.Userinfo || component >= compare.Query:
		v.Text = level.maskComponent(component, v.Text, m.misplaced)
	default:
		v.Text = level.Text(level.maskComponent(component, v.Text, m.misplaced))
	}
	v.Text = m.wholeOrNothing(v.Text)
	return v
}

// Values masks each field of an answer.
func Values[M ~map[F]compare.Value, F ~string](m *Mask, fields M) M {
	masked := maps.Clone(fields)
	for field, v := range fields {
		masked[field] = m.Value(string(field), v)
	}
	return masked
}

// Message masks what a parser has said. A message may quote any part of the input, or an earlier input.
func (m *Mask) Message(text string) string {
	if m.HasSecret || m.redactor.Level == Secrets {
		return ""
	}
	return m.redactor.Level.Message(text)
}

var (
	// unquotedWord leaves out the quotes around a URL, which would keep it from being read as one.
	unquotedWord = regexp.MustCompile(`[^\s"'<>]+`)
	// wholeWord is not ended by an apostrophe, or by a quote or a space inside a password.
	wholeWord = regexp.MustCompile(`[^\s"<>]*//[^/?#:@\[\n]*:[^/?#\n]*@[^\s"<>]*|[^\s"<>]+`)
)

// Message masks each URL in a sentence. A quote may stand around a URL or inside it, so both are tried.
func (l Level) Message(text string) string {
	text = unquotedWord.ReplaceAllStringFunc(text, l.Text)
	return wholeWord.ReplaceAllStringFunc(text, l.Text)
}
