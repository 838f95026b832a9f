package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	library "github.com/nlnwa/whatwg-url/url"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

// Each benchmark reports a ratio to a peer that takes turns with it, so that a
// noisy machine slows both alike. docs/performance.md has the figures.

func against(b *testing.B, inputs int, measured, peer func()) {
	b.Helper()
	var spent [2]time.Duration
	for b.Loop() {
		for i, work := range []func(){measured, peer} {
			start := time.Now()
			work()
			spent[i] += time.Since(start)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(spent[0])/float64(b.N*inputs), "ns/input")
	b.ReportMetric(float64(spent[0])/float64(spent[1]), "ratio")
}

func webList(b *testing.B) []string {
	b.Helper()
	return linesOf(b, testkit.Suite(b, "web-48k.txt"))
}

func linesOf(b *testing.B, path string) []string {
	b.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(strings.TrimPrefix(string(data), "\ufeff")), "\n")
}

// These keep the compiler from dropping the work, or moving its result to the stack.
var (
	findings int
	parsed   *url.URL
)

func explainAll(inputs []string, base *compare.Base) {
	for _, input := range inputs {
		findings += len(compare.Compare(input, base).Causes())
	}
}

func BenchmarkAbsolute(b *testing.B) { againstParse(b, webList(b)) }

func againstParse(b *testing.B, inputs []string) {
	b.Helper()
	against(b, len(inputs), func() { explainAll(inputs, nil) }, func() {
		for _, input := range inputs {
			parsed, _ = url.Parse(input)
		}
	})
}

// BenchmarkNonASCII has the list's sites, with a title in one of eight languages as the path.
func BenchmarkNonASCII(b *testing.B) {
	titles := []string{"Café_de_Flore", "Köln", "Łódź_Fabryczna", "Москва", "Αθήνα_(πόλη)", "東京タワー", "서울특별시", "القاهرة"}
	inputs := webList(b)
	for i, input := range inputs {
		origin, _ := compare.Compare(input, nil).WHATWG.Origin()
		inputs[i] = origin + "/wiki/" + titles[i%len(titles)]
	}
	againstParse(b, inputs)
}

func BenchmarkUntidy(b *testing.B) {
	path := os.Getenv("URLRIFT_UNTIDY")
	if path == "" {
		b.Skip("URLRIFT_UNTIDY does not name a list: see docs/performance.md")
	}
	againstParse(b, linesOf(b, path))
}

// BenchmarkFileURLs has inputs that all go to the library.
func BenchmarkFileURLs(b *testing.B) {
	inputs := webList(b)
	for i, input := range inputs {
		inputs[i] = "file:///" + strings.TrimPrefix(input, "https://")
	}
	againstParse(b, inputs)
}

func BenchmarkAwkward(b *testing.B) {
	byBase, count := map[string][]string{}, 0
	for decoder := json.NewDecoder(gzipped(b, "awkward.jsonl.gz")); decoder.More(); count++ {
		var e compare.Example
		if err := decoder.Decode(&e); err != nil {
			b.Fatal(err)
		}
		byBase[e.Base] = append(byBase[e.Base], e.Input)
	}
	// Both sides parse each base once.
	against(b, count, func() {
		for base, inputs := range byBase {
			if base == "" {
				explainAll(inputs, nil)
			} else {
				explainAll(inputs, compare.NewBase(base))
			}
		}
	}, func() {
		for base, inputs := range byBase {
			parse := library.Parse
			if u, err := library.Parse(base); err == nil {
				parse = u.Parse
			}
			for _, input := range inputs {
				_, _ = parse(input)
			}
		}
	})
}

// BenchmarkLongest makes the whole record of inputs at the limits. Its growth is
// the time against that for a tenth of the length.
func BenchmarkLongest(b *testing.B) {
	const authority, whole = whatwg.MaxAuthorityLength - 2, whatwg.MaxLength - 12
	const opaque = whatwg.MaxOpaquePathLength - 12
	var distinct strings.Builder
	for c := '\u4e00'; distinct.Len() < authority-3; c++ {
		distinct.WriteRune(c)
	}
	for _, tc := range []struct {
		name, before, unit, after string
		length                    int
	}{
		{"at-signs", "http:", "@", "h", authority},
		{"opaque-host", "x://", "é", "", authority},
		{"host-dots", "http://", "a.", "", authority},
		{"unicode-labels", "http://", "é.", "", authority},
		{"unicode-label", "http://", distinct.String(), "", authority},
		{"leading-slashes", "http:", `/\`, "h", whole},
		{"dot-segments", "http://h/", "../", "", 3 * (whatwg.MaxPathSegments - 1)},
		{"backslashes", "http://h", `\`, "", whatwg.MaxPathSegments},
		{"long-segments", "http://h", "/" + strings.Repeat("é", 127), "", 255 * whatwg.MaxPathSegments},
		{"percent", "http://h/", "%", " .", whole},
		{"spaces", "http://h/", " ", "a", whole},
		{"tabs", "http://h/", "a\t", "", whole},
		{"opaque-percent", "data:", "%", "", opaque},
		{"opaque-slashes", "data:a", "/..", "", opaque},
		{"opaque-tabs", "data:", "\t|", "", opaque},
		{"opaque-controls", "data:", "\x01", "a", opaque},
	} {
		b.Run(tc.name, func(b *testing.B) {
			base := compare.NewBase("http://h/")
			record := func(length int) func() {
				input := tc.before + strings.ToValidUTF8(strings.Repeat(tc.unit, length/len(tc.unit)+1)[:length], "") +
					tc.after
				return func() {
					if rec := compare.Compare(input, base).Record(); rec.Outcome == compare.Refused {
						b.Fatal(rec.Reason)
					}
				}
			}
			against(b, 1, record(tc.length), record(tc.length/10))
		})
	}
}

// parseLines is the peer of the report command.
func parseLines() {
	file, err := os.Open(os.Args[1])
	if err != nil {
		panic(err)
	}
	valid := 0
	for lines := bufio.NewScanner(file); lines.Scan(); {
		parsed, err = url.Parse(lines.Text())
		if err == nil {
			valid++
		}
	}
	fmt.Println(valid)
}

// A page is a base and the links that are on it.
type page struct {
	base  string
	links []string
}

func siteLinks(b *testing.B) (pages []page, links int) {
	b.Helper()
	for lines := bufio.NewScanner(gzipped(b, "site-links.tsv.gz")); lines.Scan(); links++ {
		base, link, _ := strings.Cut(lines.Text(), "\t")
		if len(pages) == 0 || pages[len(pages)-1].base != base {
			pages = append(pages, page{base: base})
		}
		last := &pages[len(pages)-1]
		last.links = append(last.links, link)
	}
	return pages, links
}

func BenchmarkSiteLinks(b *testing.B) {
	pages, links := siteLinks(b)
	against(b, links, func() {
		for _, p := range pages {
			explainAll(p.links, compare.NewBase(p.base))
		}
	}, func() {
		for _, p := range pages {
			base, _ := url.Parse(p.base)
			for _, link := range p.links {
				parsed, _ = base.Parse(link)
			}
		}
	})
}

func gzipped(b *testing.B, name string) io.Reader {
	b.Helper()
	data, err := os.ReadFile(testkit.Suite(b, name))
	if err != nil {
		b.Fatal(err)
	}
	text, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		b.Fatal(err)
	}
	return text
}
