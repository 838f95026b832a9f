package playground_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
)

func TestTheSiteIsSmall(t *testing.T) {
	static.handler(t)
	paths, _ := filepath.Glob(filepath.Join(siteFolder, sitePath, "*"))
	var compressed bytes.Buffer
	for _, path := range paths {
		content, err := os.ReadFile(path)
		w := gzip.NewWriter(&compressed)
		if _, _ = w.Write(content); err != nil || w.Close() != nil {
			t.Fatal(err)
		}
	}
	t.Logf("%d files, in %d bytes", len(paths), compressed.Len())
	if len(paths) == 0 || compressed.Len() > 4_000_000 {
		t.Error("want at most 4 MB")
	}
}

func TestBothFormsGiveTheSameAnswers(t *testing.T) {
	const examples = `document.querySelectorAll("#set button, #catalogue button")`
	const answer = `["summary", "result", "steps", "causes"].map((id) => document.getElementById(id).innerHTML)`
	site, server := newPlaygroundTab(t, static), newPlaygroundTab(t, served)
	site.open("")
	server.open("")
	requests := site.requests.Load()
	var count int
	text, err := server.Value(examples + ".length")
	if _, _ = fmt.Sscan(text, &count); err != nil || count < 50 {
		t.Fatal(count, err)
	}
	for i := range count {
		for _, p := range []*playgroundTab{site, server} {
			p.Run(fmt.Sprintf("%s[%d].click()", examples, i))
			p.Await(answerState, "current")
		}
		want, err := server.Value(answer)
		if err != nil || strings.Contains(want, "--base") {
			t.Fatal(want, err)
		}
		site.Await(answer, want)
	}
	if site.requests.Load() != requests {
		t.Error("the site has made a request after it had loaded")
	}
	site.Await(textsOf("#privacy")+`[0].includes("never leaves your browser")`, "true")
	site.WasClean(site.address)
}

func TestTheSiteAnswersDuringLongWork(t *testing.T) {
	p := newPlaygroundTab(t, static)
	p.open("")
	p.Run(`{
		const field = document.getElementById("input");
		field.value = "data:" + "%".repeat(2000000);
		field.dispatchEvent(new Event("input"));
	}`)
	p.typeIn("x:a")
	p.Await(textsOf("#where"), "Both frames read x:a.")
}

func TestTheSiteShowsHowItsLoadingGoes(t *testing.T) {
	p := newPlaygroundTab(t, static)
	files, _ := static.handler(t)
	resume := make(chan struct{})
	halfOfTheEngine := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, ".wasm") {
			files.ServeHTTP(w, r)
			return
		}
		engine, _ := os.ReadFile(filepath.Join(siteFolder, r.URL.Path))
		_, _ = w.Write(engine[:len(engine)/2])
		select {
		case <-resume:
		case <-r.Context().Done():
		}
	})
	p.standIn.Store(&halfOfTheEngine)
	p.Visit(p.address)
	p.Await(`[document.getElementById("loading").position.toFixed(1), `+textsOf("#status")+`]`, "0.5,Loading…")
	close(resume)
	p.Await(textsOf("#status")+`[0].startsWith("No answer: engine.wasm did not load")`, "true")
	p.standIn.Store(nil)
	p.click("#retry")
	p.Await(`[`+answerState+`, document.getElementById("loading").hidden]`, "current,true")
}

func TestPlaygroundOnAPhone(t *testing.T) {
	testkit.Long(t)
	inBothForms(t, func(p *playgroundTab) {
		p.Do(chromedp.EmulateViewport(390, 844))
		p.open("#steps=1&input=http://h/%D7%90%D7%91/%D7%92<U%2B0009>/./")
		p.click("#characters summary")
		const visible = `[...document.querySelectorAll("main *")].filter((e) => e.checkVisibility())`
		p.Await(visible+`.filter((e) => e.matches("button, input, summary") && e.offsetHeight < 44).length`, "0")
		p.Await(visible+`.filter((e) => parseFloat(getComputedStyle(e).fontSize) < 12).length`, "0")
		// A word is drawn from the right, and the words from the left.
		p.Await(testkit.OrderOnScreen(".cut code", "אבג"), "באג")
	})
}
