package read_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/chromedp/chromedp"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
	"github.com/urlrift/urlrift/whatwg"
)

// pageEncodings are all those of the Encoding Standard, but for "replacement", in
// which a page has no links.
var pageEncodings = strings.Fields(`utf-8 utf-16be utf-16le ibm866 koi8-r koi8-u macintosh x-mac-cyrillic x-user-defined
	iso-8859-2 iso-8859-3 iso-8859-4 iso-8859-5 iso-8859-6 iso-8859-7 iso-8859-8 iso-8859-8-i iso-8859-10 iso-8859-13
	iso-8859-14 iso-8859-15 iso-8859-16 windows-874 windows-1250 windows-1251 windows-1252 windows-1253 windows-1254
	windows-1255 windows-1256 windows-1257 windows-1258 gbk gb18030 big5 euc-jp iso-2022-jp shift_jis euc-kr`)

// linksWithEveryCodePoint have each non-ASCII code point of planes 0 to 2 in a query.
// No index of the Encoding Standard goes further.
func linksWithEveryCodePoint() (links []string) {
	const perLink = 64
	for first := rune(utf8.RuneSelf); first < 0x30000; first += perLink {
		if !utf8.ValidRune(first) {
			continue
		}
		var query []rune
		for c := range rune(perLink) {
			query = append(query, first+c)
		}
		links = append(links, "http://h/?"+string(query))
	}
	return links
}

// linksWithMixedQueries take ISO-2022-JP from each of its states to each other one.
func linksWithMixedQueries() (links []string) {
	random := rand.New(rand.NewPCG(1, 1))
	characters := []rune("a\\~ '%&\t\x01\x7f\x0e\x0f\x1b¥‾−表アｱﾞé€‽\ufffd\U0010ffff")
	for range 500 {
		query := make([]rune, 1+random.IntN(5))
		for i := range query {
			query[i] = characters[random.IntN(len(characters))]
		}
		links = append(links, "http://h/é?"+string(query)+"#é")
	}
	return links
}

// hrefsOnPage is a script that has Chromium parse links on a page in an encoding.
const hrefsOnPage = `(() => {
	const a = document.createElement("a");
	return %s.map((link) => { a.href = link; return a.href; });
})()`

func TestQueriesAreEncodedAsInABrowser(t *testing.T) {
	testkit.Long(t)
	b := testkit.NewBrowser(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset="+r.URL.RawQuery)
		fmt.Fprint(w, "page")
	}))
	defer server.Close()
	links := append(linksWithEveryCodePoint(), linksWithMixedQueries()...)
	links = append(links, "https://h/?é", "ftp://h/?é", "file:///a?é")
	list, err := json.Marshal(links)
	if err != nil {
		t.Fatal(err)
	}
	for _, encoding := range pageEncodings {
		b.Do(chromedp.Navigate(server.URL + "/?" + encoding))
		b.Await("document.characterSet.toLowerCase()", encoding)
		hrefs, err := chromedp.Run(b.Tab, chromedp.Evaluate[[]string](fmt.Sprintf(hrefsOnPage, list)))
		if err != nil || len(hrefs) != len(links) {
			t.Fatalf("%s: %d hrefs for %d links: %v", encoding, len(hrefs), len(links), err)
		}
		for i, link := range links {
			u, err := whatwg.ParseEncoded(link, nil, whatwg.Encoding(encoding))
			if err != nil || u.String() != hrefs[i] {
				t.Errorf("%s: %+q is\n%s (%v), and in Chromium\n%s", encoding, link, u, err, hrefs[i])
				break
			}
		}
	}
}
