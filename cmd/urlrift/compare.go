package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/matrix"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/tally"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/whatwg"
)

var compareCommand = command{
	name: "compare", arguments: "INPUT...",
	summary: "Show both readings of each input, and why they differ.",
	details: `Rows that differ are marked with "!". Put -- before an input that starts with a hyphen.`,
	examples: []string{
		`urlrift compare 'http://a.example\@b.example/'`,
		`urlrift compare --parser java,curl 'http://a_b.example/'`,
		`urlrift compare --steps --base https://example.test/docs/start ../img/a.png`,
		`urlrift compare --encoding windows-1252 'https://example.test/?q=é'`,
		`urlrift compare --format json --fail-on path 'http://0x7f.1/'`,
	},
	declare: func(flags *pflag.FlagSet) action {
		baseFlag := newBaseFlag(flags)
		as := formatFlag(flags, formatJSON, formatJSONL)
		label := flags.String("encoding", "utf-8", "read each input as a link on a page in the encoding with this `LABEL`, which governs its query")
		steps := flags.Bool("steps", false, "also show the working of both frames")
		others := newParserListFlags(flags)
		var gate tally.Gate
		gateFlag(flags, &gate)
		return func(a *app, args []string) error {
			if len(args) == 0 {
				return errors.New("compare needs an input (urlrift report reads files)")
			}
			encoding, err := whatwg.LookUpEncoding(*label)
			if err != nil {
				return err
			}
			base, err := baseFlag.load(a, false)
			if err != nil {
				return err
			}
			results := make([]compare.Result, len(args))
			tripped := false
			for i, input := range args {
				results[i] = compare.CompareEncoded(input, base, encoding)
				tripped = tripped || gate.Trips(results[i].Outcome, results[i].Causes())
			}
			rows, err := askParsers(a, others, results)
			if err != nil {
				return err
			}
			for _, row := range rows {
				tripped = tripped || matrix.Trips(&gate, row)
			}
			if *as != formatText {
				err = printRecords(results, rows, *as, *steps)
			} else {
				err = a.print(func(p *screen.Page) { writeComparisons(p, results, rows, *steps) })
			}
			return gateStatus(tripped, err)
		}
	},
}

// askParsers returns a row for each result, or none if no parser is named.
func askParsers(a *app, flags *parserListFlags, results []compare.Result) (rows []regress.Row, _ error) {
	if !flags.isSet() {
		return nil, nil
	}
	set, err := flags.open(a)
	if err != nil {
		return nil, err
	}
	var inputs []regress.Input
	for _, r := range results {
		inputs = append(inputs, regress.Input{Text: r.Input, Base: compare.Value{Text: r.Base.String(), Present: r.Base != nil}})
	}
	err = regress.Matrix(set.byName, slices.Values(inputs), func(row regress.Row) error {
		rows = append(rows, row)
		return nil
	})
	return rows, err
}

func writeComparisons(p *screen.Page, results []compare.Result, rows []regress.Row, steps bool) {
	for i := range results {
		if i > 0 {
			p.Heading(screen.Dim, strings.Repeat("-", screen.Columns))
		}
		render.Comparison(p, &results[i], steps)
		if rows != nil {
			matrix.WriteRow(render.NewOutline(p, false), rows[i])
		}
	}
}

func printRecords(results []compare.Result, rows []regress.Row, as format, steps bool) error {
	records := make([]json.RawMessage, len(results))
	for i := range results {
		record, err := render.RecordJSON(&results[i], steps)
		if err != nil {
			return err
		}
		if rows != nil {
			record, err = withAnswers(record, rows[i])
		}
		if err != nil {
			return err
		}
		records[i] = record
	}
	switch {
	case as == formatJSONL:
		for _, record := range records {
			if err := render.JSONLine(os.Stdout, record); err != nil {
				return err
			}
		}
		return nil
	case len(records) == 1:
		return render.JSON(os.Stdout, records[0])
	}
	return render.JSON(os.Stdout, records)
}

func withAnswers(record json.RawMessage, row regress.Row) (json.RawMessage, error) {
	answers, err := json.Marshal(row.Answers)
	if err != nil {
		return nil, err
	}
	compared, err := json.Marshal(matrix.Compared(row))
	unclosed := record[:len(record)-1]
	return fmt.Appendf(unclosed, `,"answers":%s,"compared":%s}`, answers, compared), err
}
