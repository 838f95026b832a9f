package playground

import (
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/explain"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
)

// rawTexts repeats, in the fields' notation, each text of an answer that is not
// UTF-8. JSON has U+FFFD in place of such a byte.
type rawTexts struct {
	RFC   map[compare.Component]string `json:"rfc"`
	Steps []rawStep                    `json:"steps,omitempty"`
}

type rawStep struct {
	Section  int    `json:"section"`
	Step     int    `json:"step"`
	Notation string `json:"notation"`
}

func findRawTexts(rec *compare.Record, sections []explain.Section) rawTexts {
	raw := rawTexts{RFC: map[compare.Component]string{}}
	for c, value := range rec.RFC.Components {
		if !utf8.ValidString(value.Text) {
			raw.RFC[compare.Component(c)] = notation(value.Text)
		}
	}
	for i, section := range sections {
		for j, step := range section.Steps {
			if !utf8.ValidString(step.Text.Text) {
				raw.Steps = append(raw.Steps, rawStep{i, j, notation(step.Text.Text)})
			}
		}
	}
	return raw
}

// notation spells every "<" too, so that a written "<U+0041>" is not read back as "A".
func notation(text string) string {
	return screen.Escape(strings.ReplaceAll(text, "<", "<U+003C>"))
}
