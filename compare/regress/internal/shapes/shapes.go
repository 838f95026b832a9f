// Package shapes holds tables of awkward ways to write each part of a URL, and combines them into families
// of inputs. Most inputs have one oddity in an otherwise plain URL, so that a wrong answer points to its
// bug.
package shapes

import (
	"slices"
	"strings"
)

// An Input is a string to parse. Base is empty if it has none.
type Input struct{ Text, Base string }

// A Family is the inputs that look for one kind of bug.
type Family struct {
	Name   string
	Inputs []Input
}

// Families returns every family, the most readable first. An input may be in several.
func Families() []Family {
	return []Family{
		{"everyday URLs", everyday()},
		{"empty components", emptyComponents()},
		{"schemes", schemes()},
		{"slashes", slashes()},
		{"credentials", credentials()},
		{"host names", hostNames()},
		{"IPv4 addresses", ipv4Addresses()},
		{"IP literals", ipLiterals()},
		{"ports", ports()},
		{"path segments", pathSegments()},
		{"opaque paths", opaquePaths()},
		{"queries", queries()},
		{"fragments", fragments()},
		{"file URLs", fileURLs()},
		{"references", references()},
		{"ASCII characters", asciiCharacters()},
		{"delimiters at the edges", delimitersAtEdges()},
		{"pairs of delimiters", delimiterPairs()},
		{"repeats", repeats()},
		{"escapes", escapes()},
		{"look-alikes", lookAlikes()},
		{"whitespace", whitespace()},
		{"digits of other scripts", otherDigits()},
		{"other Unicode", otherUnicode()},
		{"short strings", shortStrings()},
		{"lengths", lengths()},
	}
}

// hole marks the place in a template that fill replaces.
const hole = "{}"

// plainBase is an ordinary base, for inputs whose oddity is in the reference.
const plainBase = "http://a.example/dir/page"

// split cuts a table at each space. Two in a row give an empty entry.
func split(lines ...string) []string { return strings.Split(strings.Join(lines, " "), " ") }

// fill puts each value into the hole of each template.
func fill(values []string, templates ...string) (texts []string) {
	for _, template := range templates {
		for _, value := range values {
			texts = append(texts, strings.ReplaceAll(template, hole, value))
		}
	}
	return texts
}

// product returns every way to join one entry of each table, in their order.
func product(tables ...[]string) []string {
	texts := []string{""}
	for _, table := range tables {
		var longer []string
		for _, start := range texts {
			for _, entry := range table {
				longer = append(longer, start+entry)
			}
		}
		texts = longer
	}
	return texts
}

// sequences returns every way to join from one to most entries of a table.
func sequences(table []string, most int) (texts []string) {
	for n := 1; n <= most; n++ {
		texts = append(texts, product(slices.Repeat([][]string{table}, n)...)...)
	}
	return texts
}

// alone makes inputs that have no base.
func alone(texts ...[]string) []Input { return against(slices.Concat(texts...), "") }

// against makes an input of each text with each base.
func against(texts []string, bases ...string) (inputs []Input) {
	for _, base := range bases {
		for _, text := range texts {
			inputs = append(inputs, Input{text, base})
		}
	}
	return inputs
}
