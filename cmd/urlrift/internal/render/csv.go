package render

import (
	"bytes"
	"encoding/base64"
	"encoding/csv"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
)

// CSVHeader is the first line of --format csv.
func CSVHeader() []byte {
	header := []string{"source", "input", "base", "outcome", "severity", "causes", "differences", "portable"}
	for _, frame := range []string{"rfc_", "whatwg_"} {
		header = append(header, frame+"href")
		for c := range compare.Fragment + 1 {
			header = append(header, frame+c.String())
		}
	}
	return appendRow(nil, append(header, "reason", "input_base64", "notes"))
}

// CSVRows returns a function that appends a record's row. With withBase64, an input
// that is altered to be safe in a cell, such as "=1", is also given in base64.
func CSVRows(withBase64 bool) func([]byte, *compare.Record) []byte {
	return func(b []byte, rec *compare.Record) []byte {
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
		inputBase64 := ""
		if withBase64 && cell(rec.Input) != rec.Input {
			inputBase64 = base64.StdEncoding.EncodeToString([]byte(rec.Input))
		}
		return appendRow(b, append(row, reason, inputBase64, strings.Join(notes, " ")))
	}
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
func cell(s string) string {
	s = screen.Escape(s)
	if start := strings.TrimLeft(s, " "); start != "" && strings.ContainsAny(start[:1], "=+-@") {
		return "'" + s
	}
	return s
}
