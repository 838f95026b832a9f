package render

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare/regress"
)

type junitCase struct {
	XMLName xml.Name      `xml:"testcase"`
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

// JUnitCase writes the test case of one input, which fails if it has changes.
func JUnitCase(w io.Writer, d regress.Drift) error {
	name := screen.Escape(d.Input.Source) + " " + screen.Clip(screen.Show(d.Input.Text), 200)
	testCase := junitCase{Name: name, Class: "urlrift.check"}
	if len(d.Changes) > 0 {
		testCase.Failure = failureOf(d)
	}
	text, err := xml.MarshalIndent(testCase, "  ", "  ")
	if err != nil {
		return err
	}
	_, err = w.Write(append(text, '\n'))
	return err
}

func failureOf(d regress.Drift) *junitFailure {
	var text screen.Page
	o := NewOutline(&text, false)
	o.Input(d.Input)
	o.Changes(d.Changes, true)
	o.Message(d.Error)
	fields := make([]string, len(d.Changes))
	for i, change := range d.Changes {
		fields[i] = string(change.Field)
	}
	return &junitFailure{Message: "changed: " + strings.Join(fields, ", "), Type: d.Severity().String(), Text: text.String()}
}

// JUnit writes a test suite around the cases that [JUnitCase] has written.
func (c *Check) JUnit(w io.Writer, cases io.Reader) error {
	out := bufio.NewWriter(w)
	// Jenkins requires "errors". A crash is a failure like any other drift, so there are none.
	fmt.Fprintf(out, "%s<testsuite name=\"%s\" tests=\"%d\" failures=\"%d\" errors=\"0\">\n",
		xml.Header, escapeXML(screen.Escape(c.Path)), c.Total, c.Drifts.Len())
	if _, err := io.Copy(out, cases); err != nil {
		return err
	}
	var remarks screen.Page
	for _, line := range c.remarks() {
		remarks.Line(line)
	}
	NewOutline(&remarks, false).Gone(c.Gone)
	fmt.Fprintf(out, "  <system-out>%s</system-out>\n</testsuite>\n", escapeXML(strings.TrimSpace(remarks.String())))
	return out.Flush()
}

func escapeXML(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder cannot fail
	return escaped.String()
}
