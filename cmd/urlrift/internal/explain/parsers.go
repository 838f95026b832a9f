package explain

import (
	_ "embed"
	"strings"

	"github.com/urlrift/urlrift/compare"
)

// measured has the parsers' versions, and then a line for each cause. A test makes it from the table of
// parsers by cause in docs/parsers.md, and holds that table to the parsers that are installed.
//
//go:embed parsers.txt
var measured string

// Parsers says what well-known parsers do with a cause's examples. It is empty for any other id.
func Parsers(id compare.CauseID) string {
	_, rest, _ := strings.Cut(measured, "\n"+string(id)+" ")
	sentence, _, _ := strings.Cut(rest, "\n")
	return sentence
}

// ParserVersions says which versions [Parsers] speaks of.
var ParserVersions, _, _ = strings.Cut(measured, "\n")
