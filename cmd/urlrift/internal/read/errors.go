package read

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/urlrift/urlrift/compare/redact"
)

// A placedError ends a file, and names the place.
type placedError struct {
	place Place
	err   error
}

func (e placedError) Error() string { return e.place.Label(e.err.Error()) }

func explainEOF(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errors.New("the file is truncated")
	}
	return err
}

const mostQuoted = 30

// quoteAll lists the first few names for a message. They are masked, since a JSON
// key may be a URL.
func quoteAll(names []string) string {
	quoted := make([]string, min(len(names), mostQuoted))
	for i := range quoted {
		quoted[i] = fmt.Sprintf("%.40q", redact.Secrets.Text(names[i]))
	}
	if len(names) > mostQuoted {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}

// maxValue caps one cell, JSON string or log line. A string in a HAR file may be larger, since it may be a
// whole response.
const (
	maxValue    = 16 << 20
	maxHARValue = 48 << 20
)

func tooLong(limit int) error { return fmt.Errorf("a value is over the cap of %d MiB", limit>>20) }
