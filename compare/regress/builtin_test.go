package regress_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

func TestBuiltinInputsExerciseBothFrames(t *testing.T) {
	inputs := slices.Collect(regress.BuiltinInputs())
	outcomes := map[compare.Outcome]int{}
	for _, in := range inputs {
		result := in.Compare()
		outcomes[result.Outcome]++
		for _, cause := range result.Causes() {
			if cause.ID == "unexplained" {
				t.Errorf("%q against %q is unexplained", in.Text, in.Base.Text)
			}
		}
	}
	if accepted := outcomes[compare.Agree] + outcomes[compare.Differ]; 2*accepted < len(inputs) {
		t.Errorf("both frames accept only %d of %d", accepted, len(inputs))
	}
	if outcomes[compare.Refused] > 0 {
		t.Errorf("%d inputs are past a limit, and so test nothing", outcomes[compare.Refused])
	}
}

func TestBuiltinInputsHaveEachSpellingInEachComponent(t *testing.T) {
	has := map[string]bool{}
	for in := range regress.BuiltinInputs() {
		has[in.Text] = true
	}
	spellings := []string{"abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"}
	for c := range rune(utf8.RuneSelf) {
		if !unicode.IsLetter(c) && !unicode.IsDigit(c) {
			spellings = append(spellings, string(c))
		}
	}
	for _, c := range `:/?#[]@\%&=+;.` {
		fullWidth := string(c + 0xFEE0)
		spellings = append(spellings, fmt.Sprintf("%%%X", c), fmt.Sprintf("%%%x", c), fmt.Sprintf("%%25%X", c),
			fullWidth)
	}
	for _, template := range []string{
		"a_z://a.example/", "http://us_er@a.example/", "http://user:pa_ss@a.example/", "http://a_z.example/",
		"http://a.example:8_1/", "http://a.example/a_z", "http://a.example/?q=a_z", "http://a.example/#a_z",
	} {
		for _, spelling := range spellings {
			if text := strings.Replace(template, "_", spelling, 1); !has[text] {
				t.Errorf("%q is missing", text)
			}
		}
	}
}

func TestGenerateHasEscapedAndFullWidthDelimiters(t *testing.T) {
	var queries, authorities strings.Builder
	for _, in := range first(10_000, 1) {
		parts := compare.Split(in.Text)
		queries.WriteString(parts[compare.Query].Text + " ")
		authorities.WriteString(parts[compare.Userinfo].Text + " " + parts[compare.Host].Text + " ")
	}
	for _, want := range []string{"%2B", "%26", "+"} {
		if !strings.Contains(queries.String(), want) {
			t.Errorf("no query has %s", want)
		}
	}
	for _, want := range []string{"%40", "／", "＠", "＃"} {
		if !strings.Contains(authorities.String(), want) {
			t.Errorf("no authority has %s", want)
		}
	}
}
