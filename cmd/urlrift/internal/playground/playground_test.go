package playground_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/study"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
)

func TestPlaygroundInABrowser(t *testing.T) {
	inBothForms(t, func(p *playgroundTab) {
		const hosts = `.cut [data-component="host"]`

		p.Do(chromedp.Navigate(p.address))
		p.Await(textsOf(hosts), "b.example,a.example")

		p.typeIn("http://0x7f.1/é")
		p.Await(textsOf("#readings tr:nth-child(4) td"), "0x7f.1,127.0.0.1,127.0.0.1")
		p.Await(textsOf(".cause h3, .cause mark, #portable code, .departs"),
			"http://127.0.0.1/%C3%A9,ipv4-notation,0x7f.1,non-ascii,é")
		p.click("#copy")
		p.Await(`document.getElementById("copy").textContent === "Copy"`, "false")
		p.click("#insert button")
		p.Await(textsOf(".cause mark .unseen"), "<U+0009>")

		// A link reproduces the page.
		p.click("#working summary")
		link := "#input=" + url.QueryEscape("http://0x7f.1/é<U+0009>") + "&steps=1"
		p.Await("location.hash", link)
		p.Do(chromedp.Navigate(p.address + "?" + link))
		p.Await(`[`+textsOf(".cause h3")+`, document.getElementById("steps").innerText.includes("IPv4-too-few-parts")]`,
			"ipv4-notation,non-ascii,outer-whitespace,true")

		p.click("#set button:last-child")
		p.Await(textsOf("#outcome, #portable code"), "whatwg-only,./1bad:thing")
		p.click(`[aria-label="invalid-utf8"] button`)
		p.Await(textsOf(".cause h3, .cause mark"), "invalid-utf8,<0xE9>")
		p.click("#characters summary")
		p.click(`[aria-label^="' in the query"]`)
		p.Await(textsOf(".cause h3"), "query-apostrophe")
		p.Do(chromedp.SendKeys(chromedp.CSS(`#tables [tabindex="0"]`), kb.ArrowLeft+kb.Enter))
		p.Await(`document.getElementById("input").value`, "http://h/a'z")

		for _, text := range testkit.Hostile[:3] {
			p.typeIn(text)
			p.Await(textsOf(".cut")+`[0].replace("<U+0020>", " ")`, text)
		}
		p.Await(`[document.images.length, document.scripts.length]`, "0,1")

		p.WasClean(p.address)
	})
}

func TestPlaygroundShowsOnlyTheLatestAnswer(t *testing.T) {
	p := newPlaygroundTab(t, served)
	p.open("")
	// The answer for the first key is held back until the second's is shown, and
	// this browser is made to depart from the standard.
	p.Await(`(() => {
		const real = fetch;
		window.fetch = (path, options) => {
			window.fetch = real;
			return real(path, { ...options, signal: null })
			.then((response) => response.json()).then((answer) => new Promise((resolve) => {
				window.release = () => resolve({ ok: true, json: async () => answer });
			}));
		};
		window.URL = class { constructor() { throw new TypeError(); } };
	})()`, "undefined")
	p.typeIn("x:")
	p.Await(`[`+textsOf("#outcome, .departs")+`, typeof release]`, "agree,rejects,function")
	p.Await("release()", "undefined")
	p.Await(textsOf("#outcome"), "agree")
}

func TestPlaygroundShowsRequestTargetsAndRemarks(t *testing.T) {
	inBothForms(t, func(p *playgroundTab) {
		p.open("")
		var page screen.Page
		output.Lessons(&page, study.Set())
		printed := strings.Join(strings.Fields(page.String()), " ")
		for i, targets := range []string{
			"/a?x=1,/a?x=1", "(none),(none)", "/help?q=2,/help?q=2", "/img/a.png,/img/a.png", "(none),/docs/1bad:thing",
		} {
			remark := study.Set()[i].Remark
			if !strings.Contains(printed, remark) {
				p.Errorf("study does not print %q", remark)
			}
			p.click(fmt.Sprintf("#set button:nth-of-type(%d)", i+1))
			p.Await(textsOf("#remark"), remark)
			p.Await(textsOf(`#readings [data-row="request_target"] td:not(:last-child)`), targets)
		}
		p.typeIn("x:")
		p.Await(textsOf("#outcome, #remark"), "agree")
	})
}

func TestPlaygroundAnswersOnTheFirstScreen(t *testing.T) {
	testkit.Long(t)
	inBothForms(t, func(p *playgroundTab) {
		manyViolations := "http://a.example/?" + strings.Repeat("abcdefg[]=a b&", 35) + "c"
		for _, size := range []struct{ width, height int64 }{{1280, 800}, {390, 844}} {
			p.Do(chromedp.EmulateViewport(size.width, size.height))
			p.open("")
			p.Await(textsOf("#where, #why, #portable"),
				"RFC 3986 rejects it, and a lenient parser goes to http://b.example; "+
					"WHATWG goes to http://a.example.,Why: A backslash read as a slash.,Write: "+
					"http://a.example/@b.example/ Copy")
			p.awaitInView("#where", "#why", "#copy")

			p.openInput(manyViolations)
			p.awaitInView("#where", "#why", "#copy")
			p.Await("document.documentElement.scrollWidth <= innerWidth", "true")
			p.Await(textsOf(".cause h3")+".sort()", "bracket-outside-host,character-escaped")
			p.Await(`document.querySelectorAll("#violations li").length`, "3") // "[", "]" and the space
			p.Await(textsOf("#answer code")+".every((text) => text.length < 300)", "true")
		}
	})
}

func TestPlaygroundSummaryDoesNotMislead(t *testing.T) {
	testkit.Long(t)
	inBothForms(t, func(p *playgroundTab) {
		for _, c := range []struct{ input, base, selector, want string }{
			{"http://h/{id}", "", "#advice, #portable, #summary p.faint",
				"Advice: This looks like a template. " +
					"Fill in the placeholder, and do not escape it.,Portable spelling: http://h/%7Bid%7D Copy"},
			{
				"http://{host}/", "", "#advice, #portable",
				"Advice: This looks like a template. Fill in the placeholder, and do not escape it.",
			},
			{
				"http://h/é", "http://b/a b", "#advice",
				"Advice: Check the base by itself, and use its portable spelling if there is one.",
			},
			{"http://h/", "/docs", "#why",
				"Why: for RFC 3986, in the base, a URI starts with a scheme and a colon; " +
					"for WHATWG, in the base, there is no scheme."},
			{
				"java<U+0009>script:x", "", "#where",
				"RFC 3986 rejects it, and a lenient parser finds no scheme; WHATWG reads the scheme javascript.",
			},
			{"x:/.//a", "", "#where", "RFC 3986 reads the path /.//a; WHATWG reads the path //a."},
			{
				"a b", "http://h/", `#workings [data-row="result"] td:first-of-type li:last-child`,
				"verdict rejected; only a lenient parser gets this far",
			},
		} {
			p.open("#" + url.Values{"input": {c.input}, "base": {c.base}}.Encode())
			p.Await(textsOf(c.selector), c.want)
		}
	})
}

func TestPlaygroundShowsAndCopiesALateDifference(t *testing.T) {
	testkit.Long(t)
	inBothForms(t, func(p *playgroundTab) {
		filler := strings.Repeat("a", 2500)
		p.openInput("http://h/" + filler + "/x/%2e%2e/" + filler)
		p.Await(textsOf(`#where mark:not(:empty), #readings [data-row="path"] mark:not(:empty), .cause mark`),
			"x/%2e%2e/,x/%2e%2e/,%2e%2e")
		p.Await(textsOf("#answer code")+".every((text) => text.length < 300)", "true")
		p.click(`#readings [data-row="path"] .fold`)
		p.Await(textsOf(`#readings [data-row="path"] td`)+`[0].split("x")[0]`, "/"+filler+"/")

		portable := "http://h/" + filler + "/" + filler
		p.click("#copy")
		p.Await(textsOf("#copy"), "Copied")
		p.awaitClipboard(portable)

		// Where the page may not write to the clipboard, the keyboard copies the whole text.
		p.setClipboard("something else")
		p.Run(`navigator.clipboard.writeText = () => Promise.reject(new Error("not allowed"))`)
		p.click("#copy")
		p.Await("document.activeElement.localName", "textarea")
		p.Command("copy")
		p.awaitClipboard(portable)

		// Other differences at both ends do not hide the gravest one.
		p.openInput("HTTP://h/" + filler + "/%2e/" + filler + "?'")
		p.Await(textsOf("#where mark:not(:empty)"), "%2e/")
		p.openInput("http://" + filler + ".%EF%BD%82." + filler + "/")
		p.Await(textsOf("#where mark"), "%EF%BD%82,b")
	})
}

func TestPlaygroundSetsTheWorkingsSideBySide(t *testing.T) {
	inBothForms(t, func(p *playgroundTab) {
		const partingRows = `[...document.querySelectorAll("#workings .differs")].map((row) => row.dataset.row)`
		p.open("#steps=1&input=" + url.QueryEscape("http://u@a.example:80/a/%2e%2e/b"))
		p.Await(partingRows, "port,path")
		p.Await(textsOf(`#workings [data-row="path"] td:first-of-type code`), "/a/%2e%2e/b")
		p.Await(textsOf(`#workings [data-row="path"] td:last-child li:last-child :is(b, code)`), "path state,/b")
		p.Await(textsOf(`#workings [data-row="result"] td:last-child code`), "http://u@a.example/b")
		p.Await(textsOf("#whatwg-validation-errors li")+`.map((text) => text.split(":")[0])`, "invalid-credentials")
		p.Await(`document.getElementById("workings").textContent.includes("invalid-credentials")`, "false")

		p.typeIn("http://h:65536/a")
		p.Await(partingRows, "port")
		p.Await(textsOf(`#workings [data-row="path"] small`), "not compared")
	})
}

func TestPlaygroundBlamesTheBrowserOnlyWhereOurTablesKnow(t *testing.T) {
	testkit.Long(t)
	inBothForms(t, func(p *playgroundTab) {
		p.open("")
		// This stands for a browser of the future, which accepts every host.
		p.Run(`window.URL = class extends URL { constructor() { super("http://a.example/"); } }`)
		const verdict = `#readings [data-row="verdict"] td:last-child`
		// Plane 5 is unassigned.
		for _, input := range []string{"http://<U+50000>.example/", "http://%F1%90%80%80.example/"} {
			p.typeIn(input)
			p.Await(textsOf(verdict+", .departs"), "accepts; its Unicode tables may be newer than urlrift's")
			p.Await(`document.querySelectorAll(".departs").length`, "0")
			p.Await(textsOf("#where")+`[0].endsWith("with this build's Unicode tables.")`, "true")
		}
		p.typeIn("http://<U+FFFF>.example/") // a noncharacter in every version
		p.Await(textsOf(".departs"), "accepts")
	})
}

func TestPlaygroundExamplesByKeyboard(t *testing.T) {
	testkit.Long(t)
	inBothForms(t, func(p *playgroundTab) {
		p.open("")
		p.Await(textsOf("#catalogue h3"),
			"Whitespace, scheme and slashes,Userinfo and port,Host,Path,Characters,File URLs,The base")
		p.Await(`document.querySelector('[aria-label="dot-segments"]').closest("section").firstChild.textContent`,
			"Path")
		p.Await(`document.querySelectorAll('#catalogue [tabindex="0"]').length`, "7")

		const cell = `#tables table:first-child [aria-label^="~ in the path"]`
		p.click("#characters summary")
		for _, size := range []struct{ width, height int64 }{{1280, 800}, {390, 500}} {
			p.Do(chromedp.EmulateViewport(size.width, size.height),
				chromedp.Focus(chromedp.CSS(cell)), chromedp.KeyEvent(kb.Enter))
			p.Await("[document.activeElement.id, document.activeElement.value]", "input,http://h/a~z")
			p.awaitInView("#where")
			p.Do(chromedp.KeyEvent(kb.Tab + kb.Enter))
			p.Await("document.activeElement.matches('"+cell+"')", "true")
			p.awaitInView(cell, "#tables .caption b", "#tables .legend")

			for range 30 {
				p.Do(chromedp.KeyEvent(kb.ArrowUp))
				p.awaitInView("#tables :focus")
			}
			p.Await("document.activeElement.matches('"+cell+"')", "false")
		}
	})
}
