package main

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
)

var wellKnown = []struct{ parser, name string }{
	{"net/url", "Go"}, {"java", "Java"}, {"python", "Python"}, {"ruby", "Ruby"}, {"php", "PHP"}, {"curl", "curl"},
	{"node", "Node.js"}, {"chromium", "Chromium"},
}

// measuredTable reads the table of parsers by cause. A row maps "cause", and each parser, to its cell.
func measuredTable(t *testing.T) (versions map[string]string, rows []map[string]string) {
	t.Helper()
	_, text, _ := strings.Cut(testkit.ReadFile(t, root+"/docs/parsers.md"), "## What each parser does, by cause\n")
	versions = map[string]string{}
	for _, match := range regexp.MustCompile(`(?m)^- (\S+) \((.*?)\)`).FindAllStringSubmatch(text, -1) {
		versions[match[1]] = match[2]
	}
	var header []string
	for _, line := range regexp.MustCompile(`(?m)^\| (.*) \|$`).FindAllStringSubmatch(text, -1) {
		cells := strings.Split(line[1], " | ")
		if header == nil {
			header = cells
			continue
		}
		rows = append(rows, map[string]string{})
		for i, cell := range cells {
			rows[len(rows)-1][header[i]] = cell
		}
	}
	return versions, rows
}

// The verbs are for one parser and for several, in the order of the sentence.
var verbs = [][2]string{
	{"rejects them", "reject them"},
	{"rejects some", "reject some"},
	{"reads them as RFC 3986 does", "read them as RFC 3986 does"},
	{"only splits them", "only split them"},
	{"reads them as WHATWG does", "read them as WHATWG does"},
	{"reads some in another way", "read some in another way"},
}

// verbOf returns the index of a cell's verb, or -1 if the parser skipped the examples.
func verbOf(cell string) int {
	does := slices.DeleteFunc(strings.Split(cell, "/"), func(b string) bool { return b == "skips" })
	isOnly := func(allowed ...string) bool {
		return !slices.ContainsFunc(does, func(b string) bool { return !slices.Contains(allowed, b) })
	}
	if len(does) == 0 {
		return -1
	}
	return slices.Index([]bool{
		isOnly("rejects"), slices.Contains(does, "rejects"), isOnly("rfc", "both"), isOnly("lenient", "rfc", "both"),
		isOnly("whatwg", "both"), true,
	}, true)
}

func andList(names []string) string {
	last := len(names) - 1
	return strings.TrimPrefix(strings.Join(names[:last], ", ")+" and "+names[last], " and ")
}

func TestDocsGiveTheProgramItsLineOnParsers(t *testing.T) {
	versions, rows := measuredTable(t)
	var titles []string
	for _, p := range wellKnown {
		titles = append(titles, p.name+" "+regexp.MustCompile(`\d[\d.]*`).FindString(versions[p.parser]))
	}
	text := "Measured with " + andList(titles) + ".\n"
	for _, row := range rows {
		var clauses []string
		for i, verb := range verbs {
			var names []string
			for _, p := range wellKnown {
				if verbOf(row[p.parser]) == i {
					names = append(names, p.name)
				}
			}
			if len(names) > 0 {
				clauses = append(clauses, andList(names)+" "+verb[min(len(names), 2)-1])
			}
		}
		text += fmt.Sprintf("%s On this cause's examples: %s.\n", row["cause"], strings.Join(clauses, "; "))
	}
	holdPage(t, "internal/explain/parsers.txt", text)
}

func TestTheMeasuredTableIsWhatTheParsersDo(t *testing.T) {
	versions, rows := measuredTable(t)
	var live struct {
		Parsers []struct{ Name, Version string }
		Causes  []struct{ Does map[string][]string }
	}
	if err := json.Unmarshal(
		[]byte(urlrift(t, 0, "", "matrix", "--parser", "all", "--format", "json")), &live,
	); err != nil {
		t.Fatal(err)
	}
	held := 0
	for _, p := range live.Parsers {
		measured, isInTable := versions[p.Name]
		if !isInTable {
			continue
		}
		if p.Version != measured {
			t.Logf("%s is %s here, and was measured as %s", p.Name, p.Version, measured)
			continue
		}
		held++
		for i, row := range rows {
			if got := strings.Join(live.Causes[i].Does[p.Name], "/"); got != row[p.Name] {
				t.Errorf("%s on %s: got %s, but the table has %s", p.Name, row["cause"], got, row[p.Name])
			}
		}
	}
	if held == 0 {
		t.Error("no parser has the version that was measured")
	}
}
