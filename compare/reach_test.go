package compare_test

import (
	"encoding/json"
	"testing"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

// These tests fail when something is added that no line of ownCases has.

func TestOwnCasesReachEveryCause(t *testing.T) {
	reached := map[compare.CauseID]bool{}
	for _, e := range expectations(t, ownCases) {
		for _, f := range e.compare().Causes() {
			reached[f.ID] = true
		}
	}
	for _, c := range compare.Catalogue() {
		if !reached[c.ID] {
			t.Errorf("no input of %s has the cause %s", ownCases, c.ID)
		}
	}
}

func TestOwnCasesReachEveryValidationError(t *testing.T) {
	reached := map[string]bool{}
	for _, e := range expectations(t, ownCases) {
		for _, name := range e.WHATWG.ValidationErrors {
			reached[name] = true
		}
	}
	for e := whatwg.DomainToASCII; e <= whatwg.FileInvalidWindowsDriveLetterHost; e++ {
		if !reached[e.String()] {
			t.Errorf("no input of %s has the validation error %s", ownCases, e)
		}
	}
}

func TestOwnCasesReachEveryKey(t *testing.T) {
	// A record leaves these keys out where they have no value.
	hasValue := map[string]bool{".input_base64": false, ".base_base64": false, ".whatwg.base_failure": false}
	for _, e := range expectations(t, ownCases) {
		noteKeys(hasValue, "", decodeRecord[json.RawMessage](t, e.compare()))
	}
	// No input gives these a value: the caller does.
	delete(hasValue, ".source")
	delete(hasValue, ".location")
	for key, reached := range hasValue {
		if !reached {
			t.Errorf("no input of %s gives %s a value", ownCases, key)
		}
	}
}

// noteKeys enters value and all within it under paths such as ".rfc.errors.hint".
func noteKeys(hasValue map[string]bool, path string, value json.RawMessage) {
	switch string(value) {
	case "null", "false", "0", `""`, "[]":
		if _, seen := hasValue[path]; !seen {
			hasValue[path] = false
		}
		return
	}
	hasValue[path] = true
	var object map[string]json.RawMessage
	if json.Unmarshal(value, &object) == nil {
		for key, member := range object {
			noteKeys(hasValue, path+"."+key, member)
		}
	}
	var list []json.RawMessage
	if json.Unmarshal(value, &list) == nil {
		for _, item := range list {
			noteKeys(hasValue, path, item)
		}
	}
}
