package playground_test

import (
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
)

func TestPlaygroundWhenItsScriptsAreLate(t *testing.T) {
	p := newPlaygroundTab(t, served)
	handler, _ := served.handler(t)
	withoutScripts := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".js") {
			http.NotFound(w, r)
			return
		}
		handler.ServeHTTP(w, r)
	})
	p.standIn.Store(&withoutScripts)
	p.Visit(p.address)
	p.Run("document.getAnimations().forEach((animation) => animation.finish())")
	p.Await(`document.getElementById("answer").innerText.split("\n")[0]`,
		"The page's scripts have not loaded. Load the page again.")

	p.Await(`document.body.innerText.includes("Loading")`, "false")

	p.typeIn("http://early.example/a b")
	p.standIn.Store(nil)
	p.Run(`void import("./main.js?again")`)
	p.Await(textsOf("#broken, #portable code"), "http://early.example/a%20b")
	p.Await(inputValue, "http://early.example/a b")
}

func TestPlaygroundSaysThatAStateIsTooLongForALink(t *testing.T) {
	testkit.Long(t)
	p := newPlaygroundTab(t, served)
	p.openInput("x:earlier")
	p.Run(`document.getElementById("input").select(); ` +
		`document.execCommand("insertText", false, "data:," + ",".repeat(340000))`)
	p.Await(`[document.getElementById("unsaved").hidden, location.hash]`, "false,#input=")
}

func TestATripleClickTakesOnlyTheSpelling(t *testing.T) {
	p := newPlaygroundTab(t, served)
	p.openInput("http://a.example/a b")
	const spelling = `document.querySelector("#portable code").getBoundingClientRect()`
	x, y := p.number(spelling+".left + 20"), p.number(spelling+".top + 8")
	for count := range 3 {
		p.Do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(count+1)))
	}
	p.Await("getSelection().toString().trim()", "http://a.example/a%20b")
}

func TestTheClickThatGivesFocusSelectsAll(t *testing.T) {
	p := newPlaygroundTab(t, served)
	p.open("#input=http://a.example/b&base=http://c.example/d")
	const selection = `((field) => field.id + ":" + field.value.slice(field.selectionStart, field.selectionEnd))` +
		`(document.activeElement)`
	clickIn := func(id string, offset float64) {
		box := `document.getElementById("` + id + `").getBoundingClientRect()`
		p.Do(chromedp.MouseClickXY(p.number(box+".left")+offset, p.number(box+".top + 16")))
	}
	// The page has focused the input by itself, and the first click there still selects all.
	clickIn("input", 30)
	p.Await(selection, "input:http://a.example/b")
	clickIn("input", 90)
	p.Await(selection, "input:")
	clickIn("base", 30)
	p.Await(selection, "base:http://c.example/d")
	clickIn("input", 60)
	p.Await(selection, "input:http://a.example/b")
}

func (p *playgroundTab) number(expression string) float64 {
	p.Helper()
	text, err := p.Value(expression)
	if err != nil {
		p.Fatal(err)
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil {
		p.Fatal(err)
	}
	return n
}

func TestTheStaticSiteHasItsLicences(t *testing.T) {
	static.handler(t)
	text := testkit.ReadFile(t, filepath.Join(siteFolder, sitePath, "licenses.txt"))
	for _, want := range []string{
		"Apache License", "Redistribution and use", "Permission is hereby granted", "UNICODE LICENSE V3",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("licenses.txt lacks %q", want)
		}
	}
}
