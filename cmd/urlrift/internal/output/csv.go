package output

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/slip"
	"github.com/urlrift/urlrift/compare"
)

func openCSV(t Target) reportOutput {
	return reportOutput{Begin: t.writeCSVHeader, Stream: stream(t, t.appendCSV), End: t.warnOfDistinct}
}

// writeCSVHeader writes the header. New columns go last, for those who read them by number.
func (t Target) writeCSVHeader() error {
	header := []string{"source", "input", "base", "outcome", "severity", "causes", "differences", "portable"}
	for _, frame := range []string{"rfc_", "whatwg_"} {
		header = append(header, frame+"href")
		for c := range compare.Fragment + 1 {
			header = append(header, frame+c.String())
		}
	}
	header = append(header, "reason", "input_base64", "notes", "rfc_normalized", "column", "encoding", "redacted",
		"accepted", "set_aside", "slip", "meant")
	_, err := t.Write(appendRow(nil, header))
	return err
}

func (t Target) appendCSV(b []byte, r *judge.Result) []byte {
	if !r.IsListed() {
		return b
	}
	rec := r.Record()
	var causes, differences, notes []string
	for _, f := range rec.Causes {
		if !slices.Contains(causes, string(f.ID)) {
			causes = append(causes, string(f.ID))
		}
	}
	for _, d := range rec.Differences {
		differences = append(differences, d.Component.String())
	}
	for _, note := range rec.Notes {
		notes = append(notes, note.Message)
	}
	row := []string{
		rec.Source, rec.Input, rec.Base.Text, rec.Outcome.String(), rec.Severity.String(),
		strings.Join(causes, " "), strings.Join(differences, " "), rec.Portable.Text,
	}
	for _, reading := range []*compare.Reading{&rec.RFC.Reading, &rec.WHATWG.Reading} {
		row = append(row, reading.Href.Text)
		for _, v := range reading.Components {
			row = append(row, v.Text)
		}
	}
	// At most one of the three is not empty.
	reason := rec.Reason + rec.WHATWG.Failure.String() + rec.WHATWG.BaseFailure.String()
	var inputBase64, column, redacted, accepted, setAside string
	if t.Run.Account.Redacted {
		redacted = "true"
	} else if cell(rec.Input) != rec.Input {
		inputBase64 = base64.StdEncoding.EncodeToString([]byte(rec.Input))
	}
	if rec.Location.Column > 0 {
		column = strconv.Itoa(rec.Location.Column)
	}
	if t.Run.Accept != "" {
		accepted = strconv.FormatBool(r.Accepted)
	}
	if r.SetAside != "" {
		setAside = "true"
	}
	found := cmp.Or(r.Slip(), new(slip.Slip))
	row = append(row, reason, inputBase64, strings.Join(notes, " "), rec.RFC.Normalized.Text, column,
		string(rec.Encoding), redacted, accepted, setAside, string(found.ID), found.Meant)
	return appendRow(b, row)
}

func appendRow(b []byte, row []string) []byte {
	for i := range row {
		row[i] = cell(row[i])
	}
	buffer := bytes.NewBuffer(b)
	_ = csv.NewWriter(buffer).WriteAll([][]string{row}) // writing to a buffer cannot fail
	return buffer.Bytes()
}

// cell keeps text from being a formula in a spreadsheet, or a command to a terminal.
// Where ";" is the list separator, a spreadsheet starts a cell after each one, even
// within our quotes.
func cell(s string) string {
	parts := strings.Split(screen.Escape(s), ";")
	for i, part := range parts {
		first, _ := utf8.DecodeRuneInString(strings.TrimLeft(part, ` "`))
		if strings.ContainsRune("=+-@＝＋－＠", first) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
