package screen_test

import (
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
)

func TestShow(t *testing.T) {
	for input, want := range map[string]string{
		"a\\tb é 語":                            "a\\tb é 語",
		" \x1b[2J\u009b\xff ":                  "<U+0020><U+001B>[2J<U+009B><0xFF><U+0020>",
		"\u202e\u200b\u00a0\u3164\ufe0f\u2028": "<U+202E><U+200B><U+00A0><U+3164><U+FE0F><U+2028>",
	} {
		if got := screen.Show(input); got != want {
			t.Errorf("%+q: got %q, want %q", input, got, want)
		}
	}
}

func TestALookAlikeIsSpelledOut(t *testing.T) {
	if got := screen.Show("a\u037e\u212aé／"); got != "a<U+037E><U+212A>é／" {
		t.Error(got)
	}
}

func TestWidth(t *testing.T) {
	for text, want := range map[string]int{"": 0, "a…é": 3, "e\u0301": 1, "語ａ😀": 6, "한": 2} {
		if got := screen.Width(text); got != want {
			t.Errorf("%+q: got %d columns, want %d", text, got, want)
		}
	}
}

func TestCaretStandsUnderItsCharacter(t *testing.T) {
	for _, unit := range []string{"a", "語", "e\u0301", "\t"} {
		for _, n := range []int{0, 3, 39, 79, 500} {
			before := strings.Repeat(unit, n)
			var p screen.Page
			p.Marked("  ", before+"|"+before, len(before), len(before)+1)
			text, caret, _ := strings.Cut(p.String(), "\n")
			shownBefore, _, found := strings.Cut(text, "|")
			if !found || screen.Width(text) > screen.Columns || screen.Width(shownBefore) != strings.Index(caret, "^") {
				t.Errorf("%d of %+q:\n%s", n, unit, p.String())
			}
		}
	}
}

func TestShareNeverRoundsToNoneOrAll(t *testing.T) {
	if got := screen.Share(1, 1e6) + screen.Share(1e6-1, 1e6) + screen.Share(1, 3) +
		screen.Number(1002003); got != "<0.1%>99.9%33.3%1,002,003" {
		t.Error(got)
	}
}
