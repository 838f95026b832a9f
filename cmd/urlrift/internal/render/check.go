package render

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare/regress"
)

// A Check is a baseline, the same inputs run again, and the drift between them.
type Check struct {
	Path     string
	Old, New *regress.Baseline
	Drifts   []regress.Drift
	Compared []regress.Field
	Skipped  int
}

func label(b *regress.Baseline) string {
	return screen.Escape(ParserLabel(cmp.Or(b.ParserName, b.Parser), b.ParserVersion))
}

// Text writes each drift, old beside new.
func (c *Check) Text(p *screen.Page) {
	o := NewOutline(p, false)
	if len(c.Drifts) == 0 {
		o.Heading(1, fmt.Sprintf("No drift on %s.", screen.Count(c.Old.Len(), "input")))
	} else {
		o.Heading(1, fmt.Sprintf("Drift on %s of %s (old -> new).", screen.Number(len(c.Drifts)), screen.Count(c.Old.Len(), "input")))
	}
	if label(c.Old) != label(c.New) {
		o.Line("old: " + label(c.Old))
		o.Line("new: " + label(c.New))
	}
	o.Line(Compared(c.Compared))
	if c.Skipped > 0 {
		o.Line("skipped, and not compared: " + screen.Count(c.Skipped, "input"))
	}
	for i, d := range c.Drifts {
		if i == 0 || c.Drifts[i-1].Severity() != d.Severity() {
			o.Heading(3, "severity "+d.Severity().String())
		}
		drift(o, d)
		o.Source(d.Input)
	}
}

func drift(o Outline, d regress.Drift) {
	o.Input(d.Input)
	o.Changes(d.Changes, true)
	o.Message(d.Error)
}

// JSON writes the drift for programs.
func (c *Check) JSON(w io.Writer) error {
	type parser struct {
		Name    string `json:"parser"`
		OwnName string `json:"parser_name,omitempty"`
		Version string `json:"parser_version"`
	}
	return JSON(w, struct {
		Baseline string          `json:"baseline"`
		Old      parser          `json:"old"`
		New      parser          `json:"new"`
		Total    int             `json:"total"`
		Compared []regress.Field `json:"compared"`
		Skipped  int             `json:"skipped"`
		Drifted  int             `json:"drifted"`
		Drift    []regress.Drift `json:"drift"`
	}{
		Baseline: c.Path,
		Old:      parser{Name: c.Old.Parser, OwnName: c.Old.ParserName, Version: c.Old.ParserVersion},
		New:      parser{Name: c.New.Parser, OwnName: c.New.ParserName, Version: c.New.ParserVersion},
		Total:    c.Old.Len(),
		Compared: c.Compared,
		Skipped:  c.Skipped,
		Drifted:  len(c.Drifts),
		Drift:    append([]regress.Drift{}, c.Drifts...), // [] and not null when there is none
	})
}

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Cases    []junitCase `xml:"testcase"`
	Output   string      `xml:"system-out"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

// JUnit writes a test case for each input.
func (c *Check) JUnit(w io.Writer) error {
	failures := map[regress.Input]*junitFailure{}
	for _, d := range c.Drifts {
		var text screen.Page
		drift(NewOutline(&text, false), d)
		fields := make([]string, len(d.Changes))
		for i, change := range d.Changes {
			fields[i] = string(change.Field)
		}
		failures[d.Input] = &junitFailure{
			Message: "changed: " + strings.Join(fields, ", "),
			Type:    d.Severity().String(),
			Text:    text.String(),
		}
	}
	suite := junitSuite{Name: screen.Escape(c.Path), Tests: c.Old.Len(), Failures: len(c.Drifts), Output: Compared(c.Compared)}
	for in := range c.Old.All() {
		name := screen.Escape(in.Source) + " " + screen.Clip(screen.Show(in.Text), 200)
		suite.Cases = append(suite.Cases, junitCase{Name: name, Class: "urlrift.check", Failure: failures[in]})
	}
	text, err := xml.MarshalIndent(suite, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	return err
}
