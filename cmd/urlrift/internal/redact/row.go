package redact

import (
	"regexp"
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

// Row masks what parsers made of an input. A parser may put a secret anywhere, so a
// field is masked whole if a frame has put one there, or if it has a word that the
// masked record does not show.
func Row(row regress.Row) regress.Row {
	answers := row.Answers
	row.Answers = map[string]regress.Answer{}
	plain := row.Input
	mask := Text
	if row.Outcome == compare.Refused {
		mask = Start
	}
	row.Input = regress.Input{Text: printable(mask(plain.Text)), Base: plain.Base, Source: Source(plain.Source)}
	row.Input.Base.Text = printable(mask(plain.Base.Text))
	hasSecret := row.Input.Text != plain.Text || row.Input.Base != plain.Base

	shown := map[string]bool{}
	var byEitherFrame misplaced
	if hasSecret && row.Outcome != compare.Refused {
		result := plain.Compare()
		findMisplaced(result.Input, result.Base, &byEitherFrame, &byEitherFrame)
		findMisplaced(plain.Base.Text, nil, &byEitherFrame, &byEitherFrame)
		record := Record(&result)
		for _, text := range []string{record.Input, record.Base.Text, record.RFC.Href.Text, record.WHATWG.Href.Text} {
			for _, w := range wordsOf(text) {
				shown[w] = true
			}
		}
	}
	for name, a := range answers {
		if a.Fault != regress.Refusal {
			a.Error = "" // a parser's message may quote any earlier input
		}
		if hasSecret {
			a.Fields = maskFields(a.Fields, shown, byEitherFrame)
		}
		row.Answers[name] = a
	}
	return row
}

func (m misplaced) has(field regress.Field) bool {
	for component, isMisplaced := range m {
		if isMisplaced && compare.Component(component).String() == string(field) {
			return true
		}
	}
	return false
}

func maskFields(fields regress.Fields, shown map[string]bool, m misplaced) regress.Fields {
	masked := regress.Fields{}
	for field, v := range fields {
		switch field {
		case regress.Userinfo:
			v.Text = userinfo(v.Text)
		case regress.Query:
			v.Text = values('?', v.Text)
		case regress.Fragment:
			v.Text = values('#', v.Text)
		case regress.Href, regress.RequestTarget:
			v.Text = m.maskWhole(v.Text)
		default:
			v.Text = Text(v.Text)
		}
		if m.has(field) {
			v.Text = stars(v.Text)
		}
		for _, w := range wordsOf(v.Text) {
			if !shown[w] {
				v.Text = stars(v.Text)
				break
			}
		}
		masked[field] = v
	}
	return masked
}
