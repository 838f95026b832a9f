// Package engine computes what the playground's page shows. It runs in "urlrift serve", and
// as WebAssembly in the browser.
package engine

import (
	"unicode/utf8"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/explain"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/slip"
	"github.com/urlrift/urlrift/compare"
)

// An Answer is the record, and what else the page shows.
type Answer struct {
	explain.Working
	Record         compare.Record `json:"record"`
	Slip           *slip.Slip     `json:"slip"`
	SlipMessage    string         `json:"slip_message"`
	Meaning        string         `json:"meaning"`
	Notes          []string       `json:"notes"`
	Caveats        []string       `json:"caveats"` // on the portable spelling
	FailureMeaning string         `json:"failure_meaning"`
	InputCuts      cuts           `json:"input_cuts"`
	BaseCuts       cuts           `json:"base_cuts"`
	// RFCBytes has each component of the RFC reading that is not UTF-8, which a JSON string cannot hold.
	RFCBytes map[compare.Component][]byte `json:"rfc_base64"`
}

type cuts struct {
	RFC    []compare.Piece `json:"rfc"`
	WHATWG []compare.Piece `json:"whatwg"`
}

// NewAnswer is for one input.
func NewAnswer(r *compare.Result) Answer {
	a := Answer{
		Record:  r.Record(),
		Meaning: explain.Outcomes[r.Outcome],
		Notes:   explain.Notes(r),
		Caveats: explain.Portable(r),
	}
	if a.Slip = slip.Find(r.Input, slip.InList); a.Slip != nil {
		a.SlipMessage = a.Slip.Message()
	}
	a.Working = explain.NewWorking(r, &a.Record)
	if r.Severity >= compare.SeverityPath || r.Outcome == compare.Differ {
		a.Meaning += "; " + explain.Severities[r.Severity]
	}
	a.FailureMeaning = explain.Failure(&a.Record.WHATWG)
	a.InputCuts.RFC, a.InputCuts.WHATWG = r.Cuts()
	if r.Base != nil {
		a.BaseCuts.RFC, a.BaseCuts.WHATWG = compare.Compare(r.Base.String(), nil).Cuts()
	}
	a.RFCBytes = map[compare.Component][]byte{}
	for c, value := range a.Record.RFC.Components {
		if !utf8.ValidString(value.Text) {
			a.RFCBytes[compare.Component(c)] = []byte(value.Text)
		}
	}
	return a
}
