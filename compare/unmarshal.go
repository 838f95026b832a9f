package compare

import (
	"encoding/json"

	"github.com/urlrift/urlrift/compare/internal/exact"
	"github.com/urlrift/urlrift/rfc"
	"github.com/urlrift/urlrift/whatwg"
)

type recordJSON struct {
	Input       Value           `json:"input"`
	InputBytes  []byte          `json:"input_base64"`
	Base        Value           `json:"base"`
	BaseBytes   []byte          `json:"base_base64"`
	Encoding    whatwg.Encoding `json:"encoding"`
	Source      string          `json:"source"`
	Location    Location        `json:"location"`
	Outcome     Outcome         `json:"outcome"`
	Severity    Severity        `json:"severity"`
	Reason      string          `json:"reason"`
	RFC         rfcJSON         `json:"rfc"`
	WHATWG      whatwgJSON      `json:"whatwg"`
	Differences []Difference    `json:"differences"`
	Causes      []Finding       `json:"causes"`
	Portable    Value           `json:"portable"`
	Notes       []Note          `json:"notes"`
}

type readingJSON struct {
	Valid         bool  `json:"valid"`
	Href          Value `json:"href"`
	Scheme        Value `json:"scheme"`
	Userinfo      Value `json:"userinfo"`
	Host          Value `json:"host"`
	Port          Value `json:"port"`
	Path          Value `json:"path"`
	Query         Value `json:"query"`
	Fragment      Value `json:"fragment"`
	RequestTarget Value `json:"request_target"`
}

type rfcJSON struct {
	readingJSON
	Kind       rfc.Kind   `json:"kind"`
	IsIRI      bool       `json:"iri"`
	Normalized Value      `json:"normalized"`
	Errors     []RFCError `json:"errors"`
}

type whatwgJSON struct {
	readingJSON
	Origin           Value                    `json:"origin"`
	ValidationErrors []whatwg.ValidationError `json:"validation_errors"`
	Failure          whatwg.ValidationError   `json:"failure"`
	BaseFailure      whatwg.ValidationError   `json:"base_failure"`
}

// UnmarshalJSON reads what [Record.MarshalJSON] writes, and ignores other keys.
// Bytes that are not UTF-8 come back as they were, except in Source, which has U+FFFD.
func (rec *Record) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	var in recordJSON
	if err := json.Unmarshal(data, &in); err != nil {
		return err
	}
	*rec = Record{
		Input:    exact.Text(in.Input.Text, in.InputBytes),
		Base:     value(exact.Text(in.Base.Text, in.BaseBytes), in.Base.Present),
		Encoding: in.Encoding, Source: in.Source, Location: in.Location,
		Outcome: in.Outcome, Severity: in.Severity, Reason: in.Reason,
		RFC: RFCReading{
			Reading:    in.RFC.reading(),
			Kind:       in.RFC.Kind,
			IsIRI:      in.RFC.IsIRI,
			Normalized: in.RFC.Normalized,
			Errors:     nilIfEmpty(in.RFC.Errors),
		},
		WHATWG: WHATWGReading{
			Reading:          in.WHATWG.reading(),
			Origin:           in.WHATWG.Origin,
			ValidationErrors: nilIfEmpty(in.WHATWG.ValidationErrors),
			Failure:          in.WHATWG.Failure,
			BaseFailure:      in.WHATWG.BaseFailure,
		},
		Differences: nilIfEmpty(in.Differences),
		Causes:      nilIfEmpty(in.Causes),
		Portable:    in.Portable,
		Notes:       in.Notes,
	}
	if rec.Outcome != Refused && (in.InputBytes != nil || in.BaseBytes != nil) {
		rec.restoreLenientSplit()
	}
	return nil
}

func (r *readingJSON) reading() Reading {
	return Reading{
		Valid:         r.Valid,
		Href:          r.Href,
		Components:    Components{r.Scheme, r.Userinfo, r.Host, r.Port, r.Path, r.Query, r.Fragment},
		RequestTarget: r.RequestTarget,
	}
}

func nilIfEmpty[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return list
}

// restoreLenientSplit brings back the bytes that are not UTF-8, which JSON holds
// only for the input and the base.
func (rec *Record) restoreLenientSplit() {
	var base *Base
	if rec.Base.Present {
		base = NewBase(rec.Base.Text)
	}
	byRFC, _ := Compare(rec.Input, base).Readings()
	rec.RFC.Components = byRFC.Components
	for i, d := range rec.Differences {
		rec.Differences[i].RFC = byRFC.Components[d.Component]
	}
}
