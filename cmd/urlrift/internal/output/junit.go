package output

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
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

// openJUnit spools the test cases, since the tag before them has their number.
func openJUnit(t Target) run.Output[*judge.Drift, *judge.Check] {
	cases := store.NewSpool(t.Run.AtExit)
	return run.Output[*judge.Drift, *judge.Check]{
		Stream: stream(cases, appendTestCase),
		End:    func(c *judge.Check) error { return writeTestSuite(t, c, cases.Reader()) },
	}
}

// appendTestCase appends the test case of one input. The case fails if the answer has changed.
func appendTestCase(b []byte, result *judge.Drift) []byte {
	d := result.Value
	name := screen.Escape(d.Input.Source) + " " + screen.Clip(screen.Show(d.Input.Text), 200)
	testCase := junitCase{Name: name, Class: "urlrift.check"}
	if len(d.Changes) > 0 {
		testCase.Failure = failureOf(d)
	}
	text, _ := xml.MarshalIndent(testCase, "  ", "  ") // strings cannot fail
	return append(append(b, text...), '\n')
}

func failureOf(d regress.Drift) *junitFailure {
	var o outline
	o.input(d.Input)
	o.changes(d.Changes)
	o.message(d.Error)
	var text screen.Page
	writeText(&text, o)
	var fields []string
	for _, change := range d.Changes {
		fields = append(fields, string(change.Field))
	}
	return &junitFailure{
		Message: "changed: " + strings.Join(fields, ", "), Type: d.Severity().String(), Text: text.String(),
	}
}

func writeTestSuite(w io.Writer, c *judge.Check, cases io.Reader) error {
	out := bufio.NewWriter(w)
	// Jenkins requires "errors". A crash is a failure like any other drift, so there are none.
	fmt.Fprintf(out, "%s<testsuite name=\"%s\" tests=\"%d\" failures=\"%d\" errors=\"0\">\n",
		xml.Header, escapeXML(screen.Escape(c.Path)), c.Total, c.Drifts.Len)
	if _, err := io.Copy(out, cases); err != nil {
		return err
	}
	lines := append([]string{compared(c.Compared)}, linesOf(remarks(c.Account))...)
	fmt.Fprintf(out, "  <system-out>%s</system-out>\n</testsuite>\n", escapeXML(strings.Join(lines, "\n")))
	return out.Flush()
}

func escapeXML(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder cannot fail
	return escaped.String()
}
