package domain

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// The tables of x/net/idna and x/text are those of Unicode 15.0 under Go 1.26, and of 17.0
// under Go 1.27. This file brings either up to [UnicodeVersion], with the changes in tables.go.
// [outdated-properties] A character that they may get wrong is never shown to them. They get
// a stand-in, an older character with the same properties.

type standInRange struct{ first, last, standIn rune }

// standInFor returns c itself if it needs none.
func standInFor(c rune) rune {
	i, isFound := slices.BinarySearchFunc(standIns, c, func(r standInRange, c rune) int {
		return int(min(max(c, r.first), r.last) - c)
	})
	if isFound {
		return standIns[i].standIn
	}
	return c
}

// standInForUnassigned leaves a character that the tables have, since that may compose with others.
func standInForUnassigned(c rune) rune {
	if standIn := standInFor(c); standIn != c && unicode.Is(unicode.Cn, c) {
		return standIn
	}
	return c
}

// withNewMappings does the part of the Map step that the tables may lack [outdated-mapping].
func withNewMappings(label string) string { return replaceEach(label, newMappings) }

func replaceEach(text string, replacements map[rune]string) string {
	var replaced strings.Builder
	for _, c := range text {
		if replacement, ok := replacements[c]; ok {
			replaced.WriteString(replacement)
		} else {
			replaced.WriteRune(c)
		}
	}
	return replaced.String()
}

// normalizeWith runs a function that gives NFC by the tables, and gives today's NFC.
func normalizeWith(normalize func(string) string, text string) string {
	if strings.Map(standInFor, text) == text {
		return normalize(text)
	}
	for before := ""; before != text; {
		before, text = text, replaceEach(text, newDecompositions())
	}
	// Normalization keeps the order of like characters, so each gets its place back.
	originals := map[rune][]rune{}
	for _, c := range text {
		standIn := standInForUnassigned(c)
		originals[standIn] = append(originals[standIn], c)
	}
	normal := []rune(normalize(strings.Map(standInForUnassigned, text)))
	for i, c := range normal {
		if waiting := originals[c]; len(waiting) > 0 {
			normal[i], originals[c] = waiting[0], waiting[1:]
		}
	}
	return composeNew(normal)
}

var newDecompositions = sync.OnceValue(func() map[rune]string {
	decompositions := map[rune]string{}
	for pair, c := range newCompositions {
		decompositions[c] = string(pair[:])
	}
	return decompositions
})

// composeNew is the Unicode Standard's Canonical Composition Algorithm, for the new pairs.
func composeNew(text []rune) string {
	var composed []rune
	starter := -1
	for _, c := range text {
		last := len(composed) - 1
		if starter >= 0 && (starter == last || combiningClass(composed[last]) < combiningClass(c)) {
			if composite, ok := newCompositions[[2]rune{composed[starter], c}]; ok {
				composed[starter] = composite
				continue
			}
		}
		if combiningClass(c) == 0 {
			starter = len(composed)
		}
		composed = append(composed, c)
	}
	return string(composed)
}

func combiningClass(c rune) uint8 { return norm.NFC.PropertiesString(string(standInFor(c))).CCC() }
