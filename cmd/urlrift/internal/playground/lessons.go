package playground

import (
	"net/http"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/study"
	"github.com/urlrift/urlrift/compare"
)

type studyLine struct {
	compare.Example
	Remark string `json:"remark"`
}

// serveLessons gives examples in the notation that the page's fields take.
func serveLessons(w http.ResponseWriter, _ *http.Request) {
	var set []studyLine
	for _, lesson := range study.Set() {
		set = append(set, studyLine{lesson.Example, lesson.Remark})
	}
	unexplained, _ := compare.Unexplained.Cause()
	causes := append(compare.Catalogue(), unexplained)
	for _, cause := range causes {
		for i, e := range cause.Examples {
			cause.Examples[i].Input = screen.Show(e.Input)
		}
	}
	writeJSON(w, http.StatusOK, struct {
		Set        []studyLine     `json:"set"`
		Causes     []compare.Cause `json:"causes"`
		Families   []study.Family  `json:"families"`
		Characters []study.Row     `json:"characters"`
	}{Set: set, Causes: causes, Families: study.Families(), Characters: study.Characters()})
}
