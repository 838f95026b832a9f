package output

import (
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
	"github.com/urlrift/urlrift/compare/regress"
)

// These are the objects of SARIF 2.1.0, chapter 3, with the properties that we write.
type (
	sarifLog struct {
		Schema  string      `json:"$schema"`
		Version string      `json:"version"`
		Runs    [1]sarifRun `json:"runs"`
	}
	sarifRun struct {
		ColumnKind string `json:"columnKind"`
		Tool       struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Results     longList           `json:"results"`
		Invocations [1]sarifInvocation `json:"invocations"`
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
	gravestResults
}

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

func openSARIF(t Target) reportOutput {
	o := &sarif{Target: t}
	return reportOutput{Stream: run.Stream[*judge.Result]{Append: o.appendResults, Write: o.add}, End: o.end}
}

func (t Target) driver() sarifDriver {
	driver := sarifDriver{Name: "urlrift", Version: t.Version}
	rules := append(compare.Catalogue(), otherRules...)
	for _, id := range t.Run.Gate.OwnFindings() {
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
	return driver
}

// appendResults gives each finding a line: its rank, the hash of its fingerprint, and its JSON.
func (t Target) appendResults(b []byte, r *judge.Result) []byte {
	link, ok := t.diagnose(r)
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
			result.Properties.Input = regress.Some(d.record.Input)
			result.Properties.Portable = d.record.Portable
		}
		b = append(b, rankOf(result.Level, d.Severity))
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

func (o *sarif) end(s *judge.Report) error {
	o.keepWhatFits()
	said := reportRemarks(s)
	if len(o.kept) < o.seen {
		text := fmt.Sprintf("Of %s results, the gravest %s are kept, which is all that code scanning takes; "+
			"--format jsonl has every input.", screen.Number(o.seen), screen.Number(len(o.kept)))
		said = append(said, remark{Text: text})
		o.Run.Warn(text)
	}
	only := sarifRun{ColumnKind: "unicodeCodePoints"}
	only.Tool.Driver = o.driver()
	invocation := &only.Invocations[0]
	invocation.ExecutionSuccessful = len(s.Incomplete) == 0 && s.Shortfall == ""
	for _, r := range said {
		text := plainText(strings.Join(linesOf([]remark{r}), "\n"))
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"note", text})
	}
	return writeWithLongList(o, sarifLog{sarifSchema, "2.1.0", [1]sarifRun{only}}, "results", o.eachResult)
}

// eachResult numbers the results with the same hash. The key is our own, since GitHub computes
// primaryLocationLineHash itself.
func (o *sarif) eachResult(add func([]byte)) error {
	occurrences := map[string]int{}
	for _, result := range o.kept {
		hash, object := result.text[:hashDigits], []byte(result.text[hashDigits:])
		occurrences[hash]++
		add(fmt.Appendf(reopened(object), `,"partialFingerprints":{"urlriftLink/v1":"%s:%d"}}`, hash,
			occurrences[hash]))
	}
	return nil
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
