package redact

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/whatwg"
)

// A word is a run of letters and digits, or of symbols that are no delimiters.
var word = regexp.MustCompile(`[\pL\pN]+|[^\pL\pN\s:/?#@\[\]\\&=;.*]+`)

func wordsOf(s string) []string {
	return word.FindAllString(strings.ToLower(whatwg.PercentDecode(s)), -1)
}

// A mask hides the secrets of one input in what parsers made of it. A parser may put a
// secret anywhere, so a field is masked whole if a frame has put one there, or if it has
// a word that may be from one.
type mask struct {
	level     Level
	input     regress.Input // masked
	hasSecret bool
	misplaced misplaced       // by either frame
	shown     map[string]bool // the words of the masked record
	written   []string        // the words of the input and its base
}

func (r Redactor) maskOf(plain regress.Input) *mask {
	result := plain.Compare()
	m := &mask{level: r.Level, input: r.Input(plain), shown: map[string]bool{}}
	m.hasSecret = m.input != plain
	if !m.hasSecret {
		return m
	}
	r.Level.findMisplaced(plain, m.input, &m.misplaced, &m.misplaced)
	record := r.Record(&result, plain.Source)
	m.show(record.Input, record.Base.Text, record.RFC.Href.Text, record.WHATWG.Href.Text)
	m.written = wordsOf(plain.Text + " " + plain.Base.Text)
	return m
}

func (m *mask) show(texts ...string) {
	for _, text := range texts {
		for _, w := range wordsOf(text) {
			m.shown[w] = true
		}
	}
}

// mayBeSecret takes a word. For passwords alone it asks less, since a stored answer
// has to show a host that the parser has made up.
func (m *mask) mayBeSecret(w string) bool {
	if m.shown[w] || m.level == Secrets {
		return !m.shown[w]
	}
	return slices.ContainsFunc(m.written, func(written string) bool { return !m.shown[written] && strings.Contains(w, written) })
}

// value masks the value of a field, whose name may start with a frame's or a parser's,
// as "whatwg.host" does.
func (m *mask) value(field regress.Field, v compare.Value) compare.Value {
	if !m.hasSecret {
		return v
	}
	name := field[strings.LastIndexByte(string(field), '.')+1:]
	var component compare.Component
	switch {
	case name == regress.Href || name == regress.RequestTarget:
		v.Text = m.level.maskWhole(v.Text, m.misplaced)
	case component.UnmarshalText([]byte(name)) != nil:
		return v // it has one of our own words, as "valid" does
	case component == compare.Userinfo || component >= compare.Query:
		v.Text = m.level.maskComponent(component, v.Text, m.misplaced)
	default:
		v.Text = m.level.Text(m.level.maskComponent(component, v.Text, m.misplaced))
	}
	if slices.ContainsFunc(wordsOf(v.Text), m.mayBeSecret) {
		v.Text = stars(v.Text)
	}
	return v
}

func (m *mask) fields(fields regress.Fields) regress.Fields {
	masked := maps.Clone(fields)
	for field, v := range fields {
		masked[field] = m.value(field, v)
	}
	return masked
}

func (m *mask) answer(a regress.Answer) regress.Answer {
	if a.Fault != regress.Refusal {
		a.Error = "" // a parser's message may quote any earlier input
	}
	a.Fields = m.fields(a.Fields)
	return a
}

func (m *mask) changes(list []regress.Change) []regress.Change {
	masked := slices.Clone(list)
	for i, c := range list {
		masked[i].Old, masked[i].New = m.value(c.Field, c.Old), m.value(c.Field, c.New)
	}
	return masked
}

// Fields masks an input, and the fields of an answer to it.
func (r Redactor) Fields(in regress.Input, fields regress.Fields) (regress.Input, regress.Fields) {
	if masked := r.Input(in); masked == in || len(fields) == 0 {
		return masked, fields
	}
	m := r.maskOf(in)
	return m.input, m.fields(fields)
}
