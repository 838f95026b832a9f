package study_test

import (
	"slices"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/study"
	"github.com/urlrift/urlrift/compare"
)

func TestLessonsHoldAndAMismatchIsSeen(t *testing.T) {
	lessons := slices.Concat(study.Set(), study.Differences())
	if i := slices.IndexFunc(lessons, study.Lesson.HasMismatch); i >= 0 {
		t.Fatal(lessons[i])
	}
	facts := lessons[0].Facts
	facts[len(facts)-1].Got += "#part"
	if !lessons[0].HasMismatch() {
		t.Error("a changed fact passes")
	}
}

func TestCharacters(t *testing.T) {
	rows := study.Characters()
	for _, tc := range []struct {
		label       string
		special     bool
		component   compare.Component
		rfc, whatwg study.Treatment
	}{
		{`\`, true, compare.Path, study.Rejects, study.Delimiter},
		{`\`, false, compare.Path, study.Rejects, study.Keeps},
		{"'", true, compare.Query, study.Keeps, study.Escapes},
		{"'", false, compare.Query, study.Keeps, study.Keeps},
		{"^", true, compare.Path, study.Rejects, study.Escapes},
		{"A-Z", true, compare.Host, study.Keeps, study.Lowercases},
		{"0x0D", true, compare.Port, study.Rejects, study.Removes},
		{":", true, compare.Host, study.Delimiter, study.Delimiter},
	} {
		row := rows[slices.IndexFunc(rows, func(r study.Row) bool { return r.Label == tc.label })]
		cell := row.Other[tc.component]
		if tc.special {
			cell = row.Special[tc.component]
		}
		if cell.RFC != tc.rfc || cell.WHATWG != tc.whatwg {
			t.Errorf("got %+v, want %s and %s", cell, tc.rfc, tc.whatwg)
		}
	}
}
