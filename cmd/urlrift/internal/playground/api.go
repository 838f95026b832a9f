package playground

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"unicode/utf8"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/playground/engine"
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
		writeError(w, http.StatusBadRequest,
			`the body must be one JSON object in UTF-8, `+
				`with a string "input" and perhaps a string "base" and a boolean "steps"`)
		return
	}
	result := in.Compare()
	if options.ForPage {
		writeJSON(w, http.StatusOK, engine.NewAnswer(&result))
		return
	}
	writeJSON(w, http.StatusOK, output.Comparison{Result: &result, WithSteps: options.Steps})
}
