package output

import (
	"bytes"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/compare"
)

// These are the objects of SARIF 2.1.0, chapter 3, with the properties that we write.
type (
	sarifTool struct {
		Driver sarifDriver `json:"driver"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               compare.CauseID `json:"id"`
		ShortDescription sarifMessage    `json:"shortDescription"`
		FullDescription  sarifMessage    `json:"fullDescription"`
		Help             sarifMessage    `json:"help"`
		HelpURI          string          `json:"helpUri,omitempty"`
	}
	sarifMessage struct {
		Text string `json:"text"`
	}
	sarifResult struct {
		RuleID     compare.CauseID `json:"ruleId"`
		Level      level           `json:"level"`
		Message    sarifMessage    `json:"message"`
		Locations  []sarifLocation `json:"locations"`
		Properties sarifProperties `json:"properties"`
	}
	sarifProperties struct {
		Severity compare.Severity `json:"severity"`
		Input    compare.Value    `json:"input"`
		Portable compare.Value    `json:"portable"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine   int `json:"startLine"`
				StartColumn int `json:"startColumn,omitempty"`
			} `json:"region,omitzero"`
		} `json:"physicalLocation"`
	}
	sarifInvocation struct {
		ExecutionSuccessful bool                `json:"executionSuccessful"`
		Notifications       []sarifNotification `json:"toolExecutionNotifications"`
	}
	sarifNotification struct {
		Level   level        `json:"level"`
		Message sarifMessage `json:"message"`
	}
)

// A sarif streams its results.
type sarif struct {
	Target
	json *jsonStream
}

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

func openSARIF(t Target) reportOutput {
	o := sarif{t, newJSONStream(t)}
	return reportOutput{Begin: o.begin, Stream: run.Stream[*judge.Result]{Append: o.appendResults, Write: o.writeResults}, End: o.end}
}

func (o sarif) begin() error {
	driver := sarifDriver{Name: "urlrift", Version: o.Version}
	for _, cause := range append(compare.Catalogue(), otherRules...) {
		driver.Rules = append(driver.Rules, sarifRule{
			ID:               cause.ID,
			ShortDescription: plainText(cause.Title),
			FullDescription:  plainText(strings.TrimSpace(cause.Title + ". " + cause.Matters)),
			Help:             plainText(cause.Advice),
			HelpURI:          cause.WHATWG.URL,
		})
	}
	o.json.open("", "{}")
	put(o.json, "$schema", sarifSchema)
	put(o.json, "version", "2.1.0")
	o.json.open("runs", "[]")
	o.json.open("", "{}")
	put(o.json, "columnKind", "unicodeCodePoints")
	put(o.json, "tool", sarifTool{driver})
	o.json.open("results", "[]")
	return o.json.out.Flush()
}

// appendResults gives each a line.
func (o sarif) appendResults(b []byte, r *judge.Result) []byte {
	for d := range o.diagnostics(r) {
		result := sarifResult{
			RuleID:     d.ID,
			Level:      d.level(),
			Message:    plainText(d.explained()),
			Locations:  []sarifLocation{locationOf(d.place)},
			Properties: sarifProperties{Severity: d.Severity},
		}
		if d.record != nil {
			result.Properties.Input = compare.Value{Text: d.record.Input, Present: true}
			result.Properties.Portable = d.record.Portable
		}
		b = appendJSONLine(b, result)
	}
	return b
}

func (o sarif) writeResults(lines []byte) error {
	for line := range bytes.Lines(lines) {
		o.json.next("")
		o.json.write(string(bytes.TrimSpace(line)))
	}
	return o.json.out.Flush()
}

func (o sarif) end(s *judge.Report) error {
	invocation := sarifInvocation{ExecutionSuccessful: len(s.Incomplete) == 0 && s.Shortfall == ""}
	for _, r := range remarks(s.Account) {
		text := strings.Join(linesOf([]remark{r}), "\n")
		invocation.Notifications = append(invocation.Notifications, sarifNotification{Level: "note", Message: plainText(text)})
	}
	o.json.close()
	put(o.json, "invocations", []sarifInvocation{invocation})
	return o.json.end()
}

func locationOf(place read.Place) (location sarifLocation) {
	file := url.URL{Path: filepath.ToSlash(filepath.Clean(place.File))}
	if filepath.IsAbs(place.File) {
		file.Scheme = "file"
		file.Path = "/" + strings.TrimPrefix(file.Path, "/") // a Windows path has none
	}
	location.Physical.Artifact.URI = file.String()
	if place.Line > 0 {
		location.Physical.Region.StartLine = place.Line
		location.Physical.Region.StartColumn = place.Column
	}
	return location
}

// plainText keeps text from being a placeholder (3.11.5) or an embedded link (3.11.6).
func plainText(text string) sarifMessage { return sarifMessage{escapeMessage(text)} }

var escapeMessage = strings.NewReplacer("{", "{{", "}", "}}", "](", `]\(`).Replace
