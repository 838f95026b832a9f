package playground

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"unicode/utf8"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/explain"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// maxBody has room for the longest input that is not refused, in base64.
const maxBody = 4 << 20

func serveCompare(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		writeError(w, http.StatusRequestEntityTooLarge, fmt.Sprintf("the body is over %d MiB", maxBody>>20))
		return
	}
	var in regress.Input
	var options struct {
		ForPage bool `json:"for_page"`
		Steps   bool `json:"steps"`
	}
	isText := err == nil && utf8.Valid(body)
	if !isText || json.Unmarshal(body, &in) != nil || json.Unmarshal(body, &options) != nil {
		writeError(w, http.StatusBadRequest, `the body must be one JSON object in UTF-8, with a string "input" and perhaps a string "base" and a boolean "steps"`)
		return
	}
	result := in.Compare()
	if options.ForPage {
		writeJSON(w, http.StatusOK, newPageAnswer(&result))
		return
	}
	writeJSON(w, http.StatusOK, output.Comparison{Result: &result, WithSteps: options.Steps})
}

// A pageAnswer is the record, and what else the page shows.
type pageAnswer struct {
	explain.Working
	Record         compare.Record     `json:"record"`
	Meaning        string             `json:"meaning"`
	Notes          []string           `json:"notes"`
	Caveats        []string           `json:"caveats"`    // on the portable spelling
	Severities     []compare.Severity `json:"severities"` // of each cause
	FailureMeaning string             `json:"failure_meaning"`
	InputCuts      cuts               `json:"input_cuts"`
	BaseCuts       cuts               `json:"base_cuts"`
	// RFCBytes has each component of the RFC reading that is not UTF-8, which a JSON string cannot hold.
	RFCBytes map[compare.Component][]byte `json:"rfc_base64"`
}

type cuts struct {
	RFC    []compare.Piece `json:"rfc"`
	WHATWG []compare.Piece `json:"whatwg"`
}

func newPageAnswer(r *compare.Result) pageAnswer {
	a := pageAnswer{
		Record:  r.Record(),
		Meaning: explain.Outcomes[r.Outcome],
		Notes:   explain.Notes(r),
		Caveats: explain.Portable(r),
	}
	a.Working = explain.NewWorking(r, &a.Record)
	if r.Severity >= compare.SeverityPath || r.Outcome == compare.Differ {
		a.Meaning += "; " + explain.Severities[r.Severity]
	}
	for _, f := range a.Record.Causes {
		a.Severities = append(a.Severities, f.Severity)
	}
	a.FailureMeaning = explain.Failure(&a.Record.WHATWG)
	a.InputCuts.RFC, a.InputCuts.WHATWG = r.Cuts()
	if r.Base != nil {
		a.BaseCuts.RFC, a.BaseCuts.WHATWG = compare.Compare(r.Base.String(), nil).Cuts()
	}
	a.RFCBytes = map[compare.Component][]byte{}
	for c, value := range a.Record.RFC.Components {
		if twin := value.Twin(); twin != nil {
			a.RFCBytes[compare.Component(c)] = twin
		}
	}
	return a
}
