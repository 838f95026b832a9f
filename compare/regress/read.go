package regress

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/urlrift/urlrift/compare/regress/internal/lines"
)

// ReadBaseline reads what [Baseline.Write] wrote, or the web-platform-tests'
// urltestdata.json. The name is for errors and for each input's Source. A file
// that is damaged in any way is an error that gives the place.
func ReadBaseline(r io.Reader, name string) (*Baseline, error) {
	return join(new(Baseline), ReadBaselineParts(r, name))
}

// ReadBaselineParts is [ReadBaseline] for more inputs than memory holds. Each part
// is a baseline of the next few inputs, and there is at least one unless there is
// an error. Damage may show only at the end, so give no verdict before then.
func ReadBaselineParts(r io.Reader, name string) iter.Seq2[*Baseline, error] {
	return func(yield func(*Baseline, error) bool) {
		parts := &partBuilder{yield: yield}
		switch err := readParts(r, name, parts); {
		case err == nil:
			yield(&parts.next, nil)
		case !errors.Is(err, errStopped):
			yield(nil, err)
		}
	}
}

const whitespace = " \t\r\n"

// readParts tells the two formats apart by their first character.
func readParts(r io.Reader, name string, parts *partBuilder) error {
	text := lines.Decoded(r)
	blankLines := 0
	for {
		next, err := text.Peek(1)
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			return fmt.Errorf("%s: %w", name, err)
		case string(next) == "[":
			return readWebPlatformTests(text, name, blankLines, parts)
		case len(next) == 0 || !strings.Contains(whitespace, string(next)):
			return readLines(text, name, blankLines, parts)
		case string(next) == "\n":
			blankLines++
		}
		_, _ = text.Discard(1) // Peek has buffered it
	}
}

var errStopped = errors.New("the caller wants no more parts")

// A partBuilder gathers entries into parts of one batch each.
type partBuilder struct {
	yield func(*Baseline, error) bool
	next  Baseline
	batch batch
}

// add yields a full part only when an entry follows it, so that the last part is never empty.
func (p *partBuilder) add(e entry) error {
	if p.batch.isFull() {
		full := p.next
		p.next.entries, p.batch = nil, batch{}
		if !p.yield(&full, nil) {
			return errStopped
		}
	}
	p.next.entries = append(p.next.entries, e)
	p.batch.add(e.Input)
	return nil
}
