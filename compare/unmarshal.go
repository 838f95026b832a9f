package compare

import (
	"encoding/json"

	"github.com/urlrift/urlrift/compare/internal/exact"
	"github.com/urlrift/urlrift/whatwg"
)

// recordFields is a Record without its methods. Most of its fields have the names of their keys.
type recordFields Record

// readingJSON has the keys of a [Reading] that no field is named for.
type readingJSON struct {
	Scheme, Userinfo, Host, Port, Path, Query, Fragment Value
	Target                                              Value `json:"request_target"`
}

func (in readingJSON) fill(r *Reading) {
	r.Components = Components{in.Scheme, in.Userinfo, in.Host, in.Port, in.Path, in.Query, in.Fragment}
	r.RequestTarget = in.Target
}

// UnmarshalJSON reads what [Record.MarshalJSON] writes, and ignores other keys.
// Bytes that are not UTF-8 come back as they were, except in Source, which has U+FFFD.
func (rec *Record) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	var in struct {
		recordFields
		InputBytes []byte `json:"input_base64"`
		BaseBytes  []byte `json:"base_base64"`
		RFC        struct {
			RFCReading
			readingJSON
			IRI bool
		}
		WHATWG struct {
			WHATWGReading
			readingJSON
			Errors []whatwg.ValidationError `json:"validation_errors"`
			OfBase whatwg.ValidationError   `json:"base_failure"`
		}
	}
	if err := json.Unmarshal(data, &in); err != nil {
		return err
	}
	*rec = Record(in.recordFields)
	rec.Input = exact.Text(rec.Input, in.InputBytes)
	rec.Base.Text = exact.Text(rec.Base.Text, in.BaseBytes)
	rec.Differences, rec.Causes = nilIfEmpty(rec.Differences), nilIfEmpty(rec.Causes)

	rec.RFC, rec.WHATWG = in.RFC.RFCReading, in.WHATWG.WHATWGReading
	in.RFC.fill(&rec.RFC.Reading)
	in.WHATWG.fill(&rec.WHATWG.Reading)
	rec.RFC.IsIRI, rec.RFC.Errors = in.RFC.IRI, nilIfEmpty(rec.RFC.Errors)
	rec.WHATWG.ValidationErrors, rec.WHATWG.BaseFailure = nilIfEmpty(in.WHATWG.Errors), in.WHATWG.OfBase
	if rec.Outcome != Refused && (in.InputBytes != nil || in.BaseBytes != nil) {
		rec.restoreLenientSplit()
	}
	return nil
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
