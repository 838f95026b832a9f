package read

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/whatwg"
)

// maxDocument caps a file that has to be held whole.
const maxDocument = 128 << 20

// A document is a file that is held whole while its links are found: a page, a
// Markdown file or a style sheet.
type document struct {
	text     string
	encoding whatwg.Encoding
	address  *compare.Base // its own URL
	yield    func(*Entry)

	// The last place that was asked for, from which the next is counted.
	offset int
	place  Place
}

// These constants say about how many times its own size a document takes in memory, if it is full of links.
const (
	pageGrowth     = 10 // for HTML and CSS
	markdownGrowth = 80 // Markdown is parsed into a syntax tree
)

// readDocument loads the file, and emits one batch. That batch calls findLinks later, on a worker's
// goroutine.
func (s *source) readDocument(growth int, findLinks func(*document)) error {
	var text strings.Builder
	if s.Info != nil {
		text.Grow(int(min(s.Info.Size(), maxDocument)))
	}
	if _, err := io.Copy(&text, io.LimitReader(s.text, maxDocument+1)); err != nil {
		return err
	}
	if text.Len() > maxDocument {
		return fmt.Errorf("the document is over the cap of %d MiB", maxDocument>>20)
	}
	if s.InFolder != "" && s.IsReport != nil && s.IsReport(text.String()[:min(text.Len(), ReportStart)]) {
		s.add(Entry{Place: s.line(0), Kind: Note, Why: "a report of urlrift's is skipped"})
		return otherKindError{errors.New("it is a report")}
	}
	s.isDocument = true
	start, encoding := s.lineStart(1), s.encoding
	s.emit(Batch{Bytes: growth * min(text.Len(), math.MaxInt/growth), Each: func(yield func(*Entry)) {
		d := &document{text: text.String(), encoding: encoding, address: s.address(), place: start}
		d.yield = func(e *Entry) {
			if d.mayEndInPassword(e) {
				s.Redactor.NoteCutShort(e.Input, e.Place.String())
			}
			yield(e)
		}
		findLinks(d)
	}})
	return nil
}

// mayEndInPassword reports whether the link that was just found may have been cut off inside its password.
// In "see https://u:12 34@h", a space ends the link at "https://u:12".
func (d *document) mayEndInPassword(e *Entry) bool {
	const longestPassword = 200
	ahead := d.text[d.offset:min(d.offset+len(e.Input)+longestPassword, len(d.text))]
	line, _, _ := strings.Cut(ahead, "\n")
	return strings.Count(line, "@") > strings.Count(e.Input, "@") && redact.MayEndInUserinfo(e.Input)
}

// placeAt returns the line and column of text[offset]. A line ends in LF, CRLF or CR. It counts on from the
// previous call, so it is quick if the offsets rise.
func (d *document) placeAt(offset int) Place {
	if offset < d.offset {
		d.offset, d.place.Line, d.place.Column = 0, 1, 1
	}
	passed := d.text[d.offset:offset]
	if strings.HasSuffix(passed, "\r") && strings.HasPrefix(d.text[offset:], "\n") {
		passed = passed[:len(passed)-1]
	}
	d.offset += len(passed)
	if lastEnd := strings.LastIndexAny(passed, "\r\n"); lastEnd >= 0 {
		d.place.Line += strings.Count(passed, "\n")
		if returns := strings.Count(passed, "\r"); returns > 0 {
			d.place.Line += returns - strings.Count(passed, "\r\n")
		}
		d.place.Column = 1
		passed = passed[lastEnd+1:]
	}
	d.place.Column += utf8.RuneCountInString(passed)
	return d.place
}
