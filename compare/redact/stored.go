package redact

import (
	"regexp"
	"slices"
	"strings"
)

// This file tells whether a masked text that was stored stands for a text that a run meets.

var starRuns = regexp.MustCompile(`\*+`)

// Fits reports whether masked is text with a "*" for some of its bytes.
func Fits(masked, text string) bool {
	if len(masked) != len(text) {
		return false
	}
	for i := range len(text) {
		if masked[i] != text[i] && masked[i] != '*' {
			return false
		}
	}
	return true
}

// StandsFor reports whether masked is input with "*" for whole secrets only. That covers what any
// release has masked, and keeps "//*.example/?q=a*" from standing for "//b.example/?q=ab".
func StandsFor(masked, input string) bool {
	if !Fits(masked, input) {
		return false
	}
	var ourRuns [][]int // where our own masks have stars
	for _, run := range starRuns.FindAllStringIndex(masked, -1) {
		start, end := run[0], run[1]
		if masked[start:end] == input[start:end] || isWholeSecret(input[:start], input[start:end], input[end:]) {
			continue
		}
		if ourRuns == nil {
			ourRuns = runsOfMasks(input)
		}
		if !slices.ContainsFunc(ourRuns, func(ours []int) bool { return slices.Equal(ours, run) }) {
			return false
		}
	}
	return true
}

// runsOfMasks returns the span of each run of stars that any mask would put in an input. One of the masks is
// that of --redact, laid over the default mask.
func runsOfMasks(input string) (runs [][]int) {
	masks := []string{credentials(input), secrets(input), secrets(credentials(input))}
	if MayEndInUserinfo(input) {
		masks = append(masks, Secrets.Start(input))
	}
	for _, mask := range masks {
		runs = append(runs, starRuns.FindAllStringIndex(mask, -1)...)
	}
	return runs
}

// isWholeSecret reports whether a text is delimited as a password or a value is.
func isWholeSecret(before, text, after string) bool {
	isCutShort := after == "" && before == beforePort.FindString(before) // as "https://u:pw" is
	startsPassword := strings.HasSuffix(before, ":") && (strings.Contains(text+after, "@") || isCutShort)
	startsValue := strings.ContainsAny(before, "?#;") && strings.ContainsAny(before[len(before)-1:], "?#;&=")
	isEnded := after == "" || strings.ContainsAny(after[:1], "@#;&")
	return (startsPassword || startsValue) && isEnded
}
