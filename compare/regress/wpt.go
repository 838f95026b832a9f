package regress

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/rfc"
)

// readWebPlatformTests reads urltestdata.json, whose bare strings are comments. The caller has already read
// skipped blank lines from its start.
func readWebPlatformTests(r io.Reader, name string, skipped int, parts *partBuilder) error {
	lines := lineCounter(skipped)
	decoder := json.NewDecoder(io.TeeReader(r, &lines))
	damaged := func(err error) error {
		unread, _ := io.ReadAll(decoder.Buffered()) // it reads from memory
		line := 1 + int(lines) - bytes.Count(bytes.TrimLeft(unread, whitespace), newline)
		return fmt.Errorf("%s:%d: truncated or damaged: %w", name, line, err)
	}
	if _, err := decoder.Token(); err != nil {
		return damaged(err)
	}
	parts.next.Parser = WebPlatformTests
	hasCases := false
	for number := 1; decoder.More(); number++ {
		var element json.RawMessage
		if err := decoder.Decode(&element); err != nil {
			return damaged(err)
		}
		if element[0] == '"' {
			continue
		}
		e, err := readCase(element, fmt.Sprintf("%s#%d", name, number))
		if err != nil {
			return err
		}
		hasCases = true
		if err := parts.add(e); err != nil {
			return err
		}
	}
	if _, err := decoder.Token(); err != nil {
		return damaged(err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return damaged(errors.New("there is more after the list"))
	}
	if !hasCases {
		return fmt.Errorf("%s:1: the list has no cases", name)
	}
	return nil
}

func readCase(element json.RawMessage, source string) (entry, error) {
	var c struct {
		Input, Base, Href compare.Value
		Failure           bool
	}
	if json.Unmarshal(element, &c) != nil || !c.Input.Present || c.Failure == c.Href.Present {
		return entry{}, fmt.Errorf(`%s: not a case of urltestdata.json, with "input" and either "href" or "failure"`,
			source)
	}
	e := entry{Input: Input{c.Input.Text, c.Base, source}}
	if !c.Failure {
		e.answer = Serialized(c.Href.Text)
	}
	return e, nil
}

var newline = []byte("\n")

// A lineCounter counts the line ends that are written to it.
type lineCounter int

func (n *lineCounter) Write(p []byte) (int, error) {
	*n += lineCounter(bytes.Count(p, newline))
	return len(p), nil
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
