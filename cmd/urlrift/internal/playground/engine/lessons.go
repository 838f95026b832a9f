package engine

import (
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/explain"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/study"
	"github.com/urlrift/urlrift/compare"
)

// Lessons has what the page shows whatever the input. Its examples are in the notation that
// the page's fields take.
type Lessons struct {
	Set        []studyLine                `json:"set"`
	Causes     []compare.Cause            `json:"causes"`
	Parsers    map[compare.CauseID]string `json:"parsers"` // what well-known parsers do with each cause's examples
	Families   []study.Family             `json:"families"`
	Characters []study.Row                `json:"characters"`
}

type studyLine struct {
	compare.Example
	Remark string `json:"remark"`
}

// NewLessons computes them.
func NewLessons() Lessons {
	unexplained, _ := compare.Unexplained.Cause()
	l := Lessons{
		Causes: append(compare.Catalogue(), unexplained), Families: study.Families(), Characters: study.Characters(),
	}
	for _, lesson := range study.Set() {
		l.Set = append(l.Set, studyLine{lesson.Example, lesson.Remark})
	}
	l.Parsers = map[compare.CauseID]string{}
	for i := range l.Causes {
		cause := &l.Causes[i]
		l.Parsers[cause.ID] = explain.Parsers(cause.ID)
		cause.Advice = strings.Replace(cause.Advice, "--base on the command line", "in the Base field", 1)
		for i, e := range cause.Examples {
			cause.Examples[i].Input = screen.Show(e.Input)
		}
	}
	return l
}
