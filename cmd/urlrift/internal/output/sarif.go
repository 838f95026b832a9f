package output

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/slip"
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

// A sarif holds its results until the end, when it knows which are the gravest.
type sarif struct {
	Target
	json    *jsonStream
	results *gravestResults
}

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

func openSARIF(t Target) reportOutput {
	o := sarif{t, newJSONStream(t), &gravestResults{}}
	return reportOutput{
		Begin: o.begin, Stream: run.Stream[*judge.Result]{Append: o.appendResults, Write: o.keepResults}, End: o.end,
	}
}

func (o sarif) begin() error {
	driver := sarifDriver{Name: "urlrift", Version: o.Version}
	rules := append(compare.Catalogue(), otherRules...)
	for _, id := range o.Run.Gate.OwnFindings() {
		rules = append(rules, ruleFor(id))
	}
	for _, kind := range slip.Kinds {
		rules = append(rules, ruleFor(kind.ID))
	}
	for _, cause := range rules {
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
	return o.json.out.Flush()
}

// appendResults gives each finding a line: its rank, the hash of its fingerprint, and its JSON.
func (o sarif) appendResults(b []byte, r *judge.Result) []byte {
	link, ok := o.diagnose(r)
	if !ok {
		return b
	}
	for _, f := range append([]*run.Finding{link.Finding}, link.others...) {
		d := link
		d.Finding, d.others = f, nil
		result := sarifResult{
			RuleID:     d.ID,
			Level:      d.level(),
			Message:    plainText(d.message() + d.advice()),
			Locations:  []sarifLocation{locationOf(r.Entry.Place)},
			Properties: sarifProperties{Severity: d.Severity},
		}
		if d.record != nil {
			result.Properties.Input = compare.Value{Text: d.record.Input, Present: true}
			result.Properties.Portable = d.record.Portable
		}
		b = append(b, 'a'+byte(rankOf(result.Level, d.Severity)))
		b = appendJSONLine(append(b, result.hash()...), result)
	}
	return b
}

const hashDigits = 16

// hash stays the same when the link moves within its file. It is of the masked input.
func (r *sarifResult) hash() string {
	sum := sha256.Sum256(
		[]byte(r.Locations[0].Physical.Artifact.URI + "\n" + string(r.RuleID) + "\n" + r.Properties.Input.Text),
	)
	return hex.EncodeToString(sum[:])[:hashDigits]
}

func (o sarif) keepResults(lines []byte) error {
	for line := range bytes.Lines(lines) {
		o.results.add(rank(line[0]-'a'), bytes.TrimSpace(line[1:]))
	}
	return nil
}

// writeResults numbers those with the same hash, as code scanning's own fingerprints do.
func (o sarif) writeResults() {
	occurrences := map[string]int{}
	o.json.open("results", "[]")
	for _, result := range o.results.inOrder() {
		hash, object := result.text[:hashDigits], result.text[hashDigits:]
		occurrences[hash]++
		o.json.next("")
		o.json.write(strings.TrimSuffix(object, "}"))
		o.json.write(fmt.Sprintf(`,"partialFingerprints":{"primaryLocationLineHash":"%s:%d"}}`,
			hash, occurrences[hash]))
	}
	o.json.close()
}

func (o sarif) end(s *judge.Report) error {
	o.writeResults()
	said := reportRemarks(s)
	if seen := o.results.seen; seen > maxSARIFResults {
		text := fmt.Sprintf("Of %s results, the gravest %s are kept, which is all that code scanning takes; "+
			"--format jsonl has every input.", screen.Number(seen), screen.Number(maxSARIFResults))
		said = append(said, remark{Text: text})
		o.Run.Warn(text)
	}
	invocation := sarifInvocation{ExecutionSuccessful: len(s.Incomplete) == 0 && s.Shortfall == ""}
	for _, r := range said {
		text := strings.Join(linesOf([]remark{r}), "\n")
		invocation.Notifications = append(invocation.Notifications, sarifNotification{
			Level: "note", Message: plainText(text),
		})
	}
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
