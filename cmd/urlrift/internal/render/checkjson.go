package render

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/drift"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/known"
	"github.com/urlrift/urlrift/compare/regress"
)

// JSON writes the groups, and every drift, for programs.
func (c *Check) JSON(w io.Writer) error {
	type parser struct {
		Name    string `json:"parser"`
		OwnName string `json:"parser_name,omitempty"`
		Version string `json:"parser_version"`
	}
	var head bytes.Buffer
	err := JSON(&head, struct {
		Baseline string          `json:"baseline"`
		Old      parser          `json:"old"`
		New      parser          `json:"new"`
		Total    int             `json:"total"`
		Compared []regress.Field `json:"compared"`
		Skipped  int             `json:"skipped"`
		Drifted  int             `json:"drifted"`
		Accepted int             `json:"accepted"`
		Gone     []known.Gone    `json:"gone"`
		Groups   []*drift.Group  `json:"groups"`
	}{
		Baseline: c.Path,
		Old:      parser{Name: c.Old.Parser, OwnName: c.Old.ParserName, Version: c.Old.ParserVersion},
		New:      parser{Name: c.New.Parser, OwnName: c.New.ParserName, Version: c.New.ParserVersion},
		Total:    c.Total,
		Compared: c.Compared(),
		Skipped:  c.Skipped,
		Drifted:  c.Drifts.Len(),
		Accepted: c.Accepted,
		Gone:     append([]known.Gone{}, c.Gone...), // [] and not null when there is none
		Groups:   c.Groups,
	})
	if err != nil {
		return err
	}
	// The last key is added to the object by hand, since its list may not fit in memory.
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "%s,\n  \"drift\": [", bytes.TrimSuffix(head.Bytes(), []byte("\n}\n")))
	if err := c.driftAsJSON(out); err != nil {
		return err
	}
	fmt.Fprint(out, "]\n}\n")
	return out.Flush()
}

// driftAsJSON writes the elements of the list, indented as [JSON] would.
func (c *Check) driftAsJSON(w io.Writer) error {
	type entry struct {
		regress.Drift
		Group string `json:"group"`
	}
	const newline = "\n    "
	separator := ""
	err := c.Drifts.Each(func(d regress.Drift, label string) error {
		var text bytes.Buffer
		if err := JSON(&text, entry{Drift: d, Group: label}); err != nil {
			return err
		}
		indented := bytes.ReplaceAll(bytes.TrimSpace(text.Bytes()), []byte("\n"), []byte(newline))
		_, err := fmt.Fprintf(w, "%s%s%s", separator, newline, indented)
		separator = ","
		return err
	})
	if err == nil && c.Drifts.Len() > 0 {
		_, err = fmt.Fprint(w, "\n  ")
	}
	return err
}
