package explain

import (
	"fmt"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

// A Working is how each frame gets to its reading. It is empty for a refused input.
type Working struct {
	Sections []Section `json:"steps"`
	Rows     []Row     `json:"step_rows"`
}

// A Section is one part of a frame's working.
type Section struct {
	ID    SectionID `json:"id"`
	Title string    `json:"title"`
	Steps []Step    `json:"steps"`
}

// A SectionID names a kind of section. Ids never change.
type SectionID string

// The sections, in their order.
const (
	RFCProductions         SectionID = "rfc-productions"
	RFCResolution          SectionID = "rfc-resolution"
	RFCNormalization       SectionID = "rfc-normalization"
	WHATWGStates           SectionID = "whatwg-states"
	WHATWGValidationErrors SectionID = "whatwg-validation-errors"
)

// A Step has our own words, and then users' text, which is yet to be escaped.
type Step struct {
	// State is the URL Standard's name for the state or algorithm that takes the step.
	State  string        `json:"state,omitempty"`
	Action string        `json:"action"`
	Text   compare.Value `json:"text"`
	// Components is empty for a step that is about the input as a whole.
	Components []compare.Component `json:"components"`
}

// NewWorking shows the working of both frames. The record is r's.
func NewWorking(r *compare.Result, rec *compare.Record) Working {
	if r.Outcome == compare.Refused {
		return Working{}
	}
	sections := rfcSections(r, rec)
	var states []Step
	for c, v := range rec.WHATWG.Components {
		if v.Present {
			name := compare.Component(c).String()
			states = append(states, Step{name + " state", "take the " + name, v, []compare.Component{compare.Component(c)}})
		}
	}
	sections = append(sections,
		newSection(WHATWGStates, "WHATWG: states", "", states),
		newSection(WHATWGValidationErrors, "WHATWG: validation errors", "none", validationErrors(&rec.WHATWG)))
	return Working{sections, rows(rec)}
}

// newSection gives a section that has no steps one that says so.
func newSection(id SectionID, title, ifEmpty string, steps []Step) Section {
	if len(steps) == 0 {
		steps = []Step{{Action: ifEmpty}}
	}
	for i := range steps {
		step := &steps[i]
		if step.Components == nil {
			step.Components = []compare.Component{} // a list in JSON, and never null
		}
	}
	return Section{id, title, steps}
}

func present(text string) compare.Value { return compare.Value{Text: text, Present: true} }

func validationErrors(reading *compare.WHATWGReading) (steps []Step) {
	add := func(e whatwg.ValidationError, suffix string) {
		steps = append(steps, Step{Action: fmt.Sprintf("%s: %s%s", e, e.Meaning(), suffix)})
	}
	for _, e := range reading.ValidationErrors {
		if e != reading.Failure {
			add(e, "")
		}
	}
	if reading.Failure != 0 {
		add(reading.Failure, " (fatal)")
	} else if reading.BaseFailure != 0 {
		add(reading.BaseFailure, " (fatal, in the base)")
	}
	return steps
}
