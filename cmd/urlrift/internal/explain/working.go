package explain

import (
	"fmt"
	"unicode/utf8"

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
	// TextBytes has the text's exact bytes where they are not UTF-8.
	TextBytes []byte `json:"text_base64,omitempty"`
	// Clipped is set where the text has "…" in place of its middle.
	Clipped bool `json:"clipped,omitempty"`
	// Components is empty for a step that is about the input as a whole.
	Components []compare.Component `json:"components"`
}

// NewWorking shows the working of both frames. The record is r's.
func NewWorking(r *compare.Result, rec *compare.Record) Working {
	if r.Outcome == compare.Refused {
		return Working{}
	}
	sections, violations := rfcWorking(r, rec)
	states := newTrace(r)
	clip(states.steps[:len(states.steps)-1]) // the last has the href, which stays whole
	sections = append(sections,
		newSection(WHATWGStates, "WHATWG: states", "", states.steps),
		newSection(WHATWGValidationErrors, "WHATWG: validation errors", "none", validationErrors(&rec.WHATWG)))
	return Working{sections, rows(rec, violations, states)}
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
		if !utf8.ValidString(step.Text.Text) {
			step.TextBytes = []byte(step.Text.Text)
		}
	}
	return Section{id, title, steps}
}

// maxTextBytes is about as much of a step's text as is kept.
const maxTextBytes = 2000

// clip leaves out the middle of each long text.
func clip(steps []Step) []Step {
	for i := range steps {
		step := &steps[i]
		if text := step.Text.Text; len(text) > maxTextBytes {
			const half = maxTextBytes / 2
			step.Text.Text = text[:startOfCharacter(text, half)] + "…" + text[startOfCharacter(text, len(text)-half):]
			step.Clipped = true
		}
	}
	return steps
}

// startOfCharacter moves an offset back to the first byte of its character.
func startOfCharacter(text string, offset int) int {
	for i := offset; i > offset-utf8.UTFMax; i-- {
		if utf8.RuneStart(text[i]) {
			return i
		}
	}
	return offset
}

var absent compare.Value

// stepAbout returns a step that is about one component.
func stepAbout(c compare.Component, action string, text compare.Value) Step {
	return Step{Action: action, Text: text, Components: []compare.Component{c}}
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
		steps = append(steps, Step{
			Action: fmt.Sprintf("%s: %s (fatal, in the base)", reading.BaseFailure, Failure(reading)),
		})
	}
	return steps
}
