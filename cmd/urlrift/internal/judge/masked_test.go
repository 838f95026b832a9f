package judge

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress"
)

func TestRowMasksASecretWhereverAParserPutsIt(t *testing.T) {
	for _, tc := range []struct {
		input, base string
		field       regress.Field
		value, want string
	}{
		{"http://u:!$/x@h/", "", regress.Port, "!$", "**"},
		{"http://admin:admin/x@h/", "", regress.Port, "admin", "*****"},
		{"a", "http://u:u/x@h/", regress.Port, "u", "*"},
		{"http://u:x/u@h/", "", regress.Path, "/u@h/", "*****"},
		{"http://u:^!@h/", "", regress.Host, "%5E!", "****"},
		{"http://u:pw@a-b.example/~c", "", regress.Href, "http://u:pw@a-b.example/~c", "http://u:**@a-b.example/~c"},
		{"http://u:u@0x7f.1/", "", regress.Host, "127.0.0.1", "127.0.0.1"},
	} {
		in := regress.Input{Text: tc.input}
		if tc.base != "" {
			in.Base = regress.Some(tc.base)
		}
		answer := regress.Answer{Valid: true, Fields: regress.Fields{tc.field: regress.Some(tc.value)}}
		row := maskRow(redact.New(redact.Secrets), regress.Row{
			Input: in, Outcome: in.Compare().Outcome, Answers: map[string]regress.Answer{"p": answer},
		})
		if got := row.Answers["p"].Fields[tc.field].Text; got != tc.want {
			t.Errorf("%s: the %s is %q, want %q", tc.input, tc.field, got, tc.want)
		}
	}
}

func TestRowDropsAMessageThatMayQuoteAnEarlierInput(t *testing.T) {
	answers := map[string]regress.Answer{"p": {Error: "still busy with ZQ"}}
	line, err := json.Marshal(maskRow(redact.New(redact.Secrets), regress.Row{
		Input: regress.Input{Text: "http://h/"}, Answers: answers,
	}).Answers)
	if err != nil || strings.Contains(string(line), "ZQ") {
		t.Errorf("got %s, %v", line, err)
	}
}
