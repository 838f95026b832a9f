package html_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
)

func TestEveryPlaceIsWhereItsURLStarts(t *testing.T) {
	pieces := []string{
		"<a ", "<svg>", "<style>", "</style>", "<noscript>", "<iframe srcdoc=\"", "<![CDATA[", "]]>", "<!--", "-->",
		"<", ">", ">", "/",
		" href=", " srcset='", " ping=", " style=", "<meta http-equiv=refresh content='0;", "url(", "@import",
		"image-set(", ")",
		`"`, "'", "&quot;", "&amp;", "&#10;", "&", ",", " ", "\n", "\r\n", "\x00", `\`, "é", "😀", "Z", "Z", "Z",
	}
	random := rand.New(rand.NewPCG(1, 1))
	checked := 0
	for i := range 3000 {
		var text string
		for range 60 {
			text += pieces[random.IntN(len(pieces))]
		}
		lines := strings.Split(text, "\n")
		r := &read.Reader{Stdin: strings.NewReader(text)}
		r.Read(read.File{Path: "-", Format: []read.Format{read.HTML, read.CSS}[i%2]}, func(batch read.Batch) {
			batch.Each(func(e *read.Entry) {
				if !strings.HasPrefix(e.Input, "Z") {
					return
				}
				checked++
				if first := []rune(lines[e.Place.Line-1])[e.Place.Column-1]; first != 'Z' && first != '\\' {
					t.Errorf("%q: %q is not at %d:%d", text, e.Input, e.Place.Line, e.Place.Column)
				}
			})
		})
	}
	if checked < 100 {
		t.Errorf("only %d URLs were checked", checked)
	}
}
