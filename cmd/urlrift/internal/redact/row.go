package redact

import (
	"regexp"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/whatwg"
)

var word = regexp.MustCompile(`[\pL\pN]+`)

func wordsOf(s string) []string {
	return word.FindAllString(strings.ToLower(whatwg.PercentDecode(s)), -1)
}

// Row masks what parsers made of an input. A parser may put a secret anywhere, so a
// field is masked whole if it has a word that the masked record does not show.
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
	if hasSecret && row.Outcome != compare.Refused {
		record := Record(new(plain.Compare()))
		for _, text := range []string{record.Input, record.Base.Text, record.RFC.Href.Text, record.WHATWG.Href.Text} {
			for _, w := range wordsOf(text) {
				shown[w] = true
			}
		}
	}
	for name, a := range answers {
		switch {
		case a.Fault == regress.Refusal:
		case a.Fault != "":
			a.Error = "" // a program's error output may quote any earlier input
		case hasSecret:
			a.Error = ""
			a.Fields = maskFields(a.Fields, shown)
		}
		row.Answers[name] = a
	}
	return row
}

func maskFields(fields regress.Fields, shown map[string]bool) regress.Fields {
	masked := regress.Fields{}
	for field, v := range fields {
		switch field {
		case regress.Userinfo:
			v.Text = userinfo(v.Text)
		case regress.Query:
			v.Text = values('?', v.Text)
		case regress.Fragment:
			v.Text = values('#', v.Text)
		default:
			v.Text = Text(v.Text)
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
