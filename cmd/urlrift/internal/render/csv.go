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
	return appendRow(nil, append(header, "reason", "input_base64"))
}

// CSVRows returns what appends a record's row. With exact set, an input that its
// cell has to alter is also given in base64.
func CSVRows(exact bool) func([]byte, *compare.Record) []byte {
	return func(b []byte, rec *compare.Record) []byte {
		var causes, differences []string
		for _, f := range rec.Causes {
			if !slices.Contains(causes, string(f.ID)) {
				causes = append(causes, string(f.ID))
			}
		}
		for _, d := range rec.Differences {
			differences = append(differences, d.Component.String())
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
		row = append(row, rec.Reason+rec.WHATWG.Failure.String()+rec.WHATWG.BaseFailure.String(), "")
		if exact && cell(rec.Input) != rec.Input {
			row[len(row)-1] = base64.StdEncoding.EncodeToString([]byte(rec.Input))
		}
		return appendRow(b, row)
	}
}

func appendRow(b []byte, row []string) []byte {
	for i := range row {
		row[i] = cell(row[i])
	}
	buffer := bytes.NewBuffer(b)
	_ = csv.NewWriter(buffer).WriteAll([][]string{row}) // a buffer takes everything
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
