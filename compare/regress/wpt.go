package regress

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/rfc"
)

// readWebPlatformTests reads urltestdata.json, whose bare strings are comments.
func readWebPlatformTests(data []byte, name string) (*Baseline, error) {
	var elements []json.RawMessage
	if err := json.Unmarshal(data, &elements); err != nil {
		line := 1
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line += bytes.Count(data[:syntax.Offset], []byte("\n"))
		}
		return nil, fmt.Errorf("%s:%d: truncated or damaged: %w", name, line, err)
	}
	b := &Baseline{Parser: WebPlatformTests}
	for i, element := range elements {
		if element[0] == '"' {
			continue
		}
		var c struct {
			Input, Base, Href compare.Value
			Failure           bool
		}
		source := fmt.Sprintf("%s#%d", name, i+1)
		if json.Unmarshal(element, &c) != nil || !c.Input.Present || c.Failure == c.Href.Present {
			return nil, fmt.Errorf(`%s: not a case of urltestdata.json, with "input" and either "href" or "failure"`, source)
		}
		e := entry{Input: Input{c.Input.Text, c.Base, source}}
		if !c.Failure {
			e.answer = Serialized(c.Href.Text)
		}
		b.entries = append(b.entries, e)
	}
	if b.Len() == 0 {
		return nil, fmt.Errorf("%s:1: the list has no cases", name)
	}
	return b, nil
}

// Serialized is the answer of a WHATWG parser that returned href. A serialized
// URL tells absent from empty, which the getters of such parsers do not.
func Serialized(href string) Answer {
	c := compare.Split(href)
	if !c[compare.Host].Present && strings.HasPrefix(c[compare.Path].Text, "/.//") {
		c[compare.Path].Text = c[compare.Path].Text[len("/."):] // the serializer adds it, so that "//" starts no host
	}
	reading := compare.Reading{Valid: true, Href: Some(href), Components: c}
	if scheme := c[compare.Scheme].Text; rfc.DefaultPort(scheme) != "" && scheme != "ftp" {
		reading.RequestTarget = c[compare.Path]
		if c[compare.Query].Present {
			reading.RequestTarget.Text += "?" + c[compare.Query].Text
		}
	}
	return answerOf(reading)
}
