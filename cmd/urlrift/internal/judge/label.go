package judge

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/urlrift/urlrift/compare/redact"
)

// distinctLabels picks a different label for each group. choices has each group's candidates, the shortest
// first. A group gets its first candidate that no other group has, or else its last candidate with a number.
func distinctLabels(choices [][]string) []string {
	counts := map[string]int{}
	for _, list := range choices {
		for _, label := range slices.Compact(slices.Clone(list)) {
			counts[label]++
		}
	}
	labels := make([]string, len(choices))
	numbers := map[string]int{}
	for i, list := range choices {
		if at := slices.IndexFunc(list, func(label string) bool { return counts[label] == 1 }); at >= 0 {
			labels[i] = list[at]
			continue
		}
		labels[i] = list[len(list)-1]
		numbers[labels[i]]++
		if n := numbers[labels[i]]; n > 1 {
			labels[i] += fmt.Sprint(", no. ", n)
		}
	}
	return labels
}

// withFeature adds what a group's inputs share, if anything, to its title.
func withFeature(title, feature string) string {
	if feature == "" {
		return title
	}
	return title + ", with " + feature
}

var quotedCharacter = regexp.MustCompile(`^"(?:.|%..)"`)

// shownFeature returns a group's feature as it may be shown. Under --redact it hides a quoted character,
// which may come from a secret.
func shownFeature(feature string, r redact.Redactor) string {
	if r.Level != redact.Secrets {
		return feature
	}
	return quotedCharacter.ReplaceAllString(feature, "a certain character")
}
