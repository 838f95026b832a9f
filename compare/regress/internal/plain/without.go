package plain

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
)

// Without takes an input and its base, and the minimal input and base that they shrank to. It removes the
// minimal input's oddity from them, and changes as little else as it can. If it does not find the oddity, it
// returns them unchanged.
func Without(input, minimal [2]string) [2]string {
	if minimal[1] == "" { // shrinking may have moved a part of the base into the input
		minimal[1] = minimal[0]
	}
	// The smallest kind of change is tried first. The departure needs every odd part of the minimal input,
	// so removing any one of them is enough.
	for _, without := range []func(parts, part, string) compare.Value{
		parts.withoutTokens, parts.withoutShape, parts.withoutPart,
	} {
		for at, text := range input {
			p, odd := cut(text), cut(minimal[at])
			for i := range slices.Backward(p[:]) {
				if text == "" || !p[i].Present || !odd[i].Present || odd[i] == ordinary[i][0] {
					continue
				}
				rest := p
				rest[i] = without(p, part(i), odd[i].Text)
				if rest != p {
					input[at] = rest.String()
					return input
				}
			}
		}
	}
	return input
}

// withoutTokens returns a part with a letter in place of each token that resembles a token of odd.
func (p parts) withoutTokens(i part, odd string) compare.Value {
	var names []Feature
	mapTokens(odd, func(t string) string {
		names = append(names, namesOf(t)[0])
		return t
	})
	if strings.HasPrefix(odd, "[") && i == compare.Host { // without its brackets it is no IP literal
		return p[i]
	}
	return some(mapTokens(p[i].Text, func(t string) string {
		// In a minimal input, "é" stands for any character that is not ASCII.
		isLikeOdd := slices.Contains(names, namesOf(t)[0]) || t[0] >= utf8.RuneSelf && strings.Contains(odd, "é")
		switch {
		case !isLikeOdd:
			return t
		case i >= start || i == compare.Port:
			return ""
		case namesOf(t)[0].What == capital:
			return strings.ToLower(t)
		}
		return "a"
	}))
}

// withoutShape replaces the dot segments and the empty segments of a path, if the minimal input's path has
// any.
func (p parts) withoutShape(i part, odd string) compare.Value {
	isOdd := func(segment string) bool { return segment == "." || segment == ".." }
	if i != compare.Path || !slices.ContainsFunc(strings.Split(odd, "/"), isOdd) && !strings.Contains(odd, "//") {
		return p[i]
	}
	segments := strings.Split(p[i].Text, "/")
	for at, segment := range segments {
		if isOdd(segment) || segment == "" && 0 < at && at < len(segments)-1 {
			segments[at] = "a"
		}
	}
	return some(strings.Join(segments, "/"))
}

// withoutPart puts the plainest value in place of a part.
func (p parts) withoutPart(i part, _ string) compare.Value { return ordinary[i][0] }
