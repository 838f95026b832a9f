package output

import (
	"bytes"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/tally"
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

// A sarif streams its results, so what stands around them is written as text.
type sarif struct {
	Run
	hasResults bool
}

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

func openSARIF(run Run) Output { return &sarif{Run: run} }

func (o *sarif) Begin() error {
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
	b := []byte(`{"$schema":"` + sarifSchema + `","version":"2.1.0","runs":[{"columnKind":"unicodeCodePoints","tool":`)
	b = appendJSON(b, sarifTool{driver})
	_, err := o.Run.Write(append(b, ",\n\"results\":["...))
	return err
}

func (o *sarif) Append(b []byte, r *tally.Result) []byte {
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
		b = appendJSON(append(b, ",\n"...), result)
	}
	return b
}

// Write drops the comma before the first result, which Append cannot know to be that.
func (o *sarif) Write(formatted []byte) (int, error) {
	if !o.hasResults {
		formatted = formatted[len(","):]
	}
	o.hasResults = true
	return o.Run.Write(formatted)
}

func (o *sarif) End(s *tally.Summary) error {
	invocation := sarifInvocation{ExecutionSuccessful: len(s.Incomplete) == 0}
	for _, r := range remarks(s) {
		text := strings.Join(linesOf([]remark{r}), "\n")
		invocation.Notifications = append(invocation.Notifications, sarifNotification{Level: "note", Message: plainText(text)})
	}
	b := appendJSON([]byte("\n],\n\"invocations\":["), invocation)
	_, err := o.Run.Write(append(b, "]}]}\n"...))
	return err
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

func appendJSON[T sarifTool | sarifResult | sarifInvocation](b []byte, object T) []byte {
	buffer := bytes.NewBuffer(b)
	_ = render.JSONLine(buffer, object) // these types always encode, and a buffer takes all
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
}
