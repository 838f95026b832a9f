package playground_test

import (
	"io"
	"net/http"
	"net/url"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
)

func TestPlaygroundWhenTheServerFails(t *testing.T) {
	testkit.Long(t)
	hang := http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // the server notices a client that goes only after this
		<-r.Context().Done()
	})
	busy := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, `{"error": "the server is busy"}`, http.StatusServiceUnavailable)
	})
	p := newPlaygroundTab(t, served)
	p.openInput("http://a.example/a b")
	// The test says when the time is up.
	p.Run(`AbortSignal.timeout = () => (window.deadline = new AbortController()).signal`)

	p.standIn.Store(&hang)
	p.Do(chromedp.SendKeys(chromedp.CSS("#input"), kb.End+"c"))
	p.Await(textsOf("#status"), "Stale: waiting for the new answer…")
	p.Await(`[document.getElementById("copy").disabled, `+
		`getComputedStyle(document.getElementById("summary")).opacity < 1]`, "true,true")

	p.Run("deadline.abort()")
	p.Await(textsOf("#status, #copy, #readings, .cause"),
		"No answer: the server was silent for 10 seconds. The page keeps trying, and Enter tries now.")

	// The page's own tries leave the failure in view, so only Enter shows this.
	p.Do(chromedp.KeyEvent(kb.Enter))
	p.Await(textsOf("#status"), "Waiting for the answer…")

	p.standIn.Store(&busy)
	p.Do(chromedp.KeyEvent(kb.Enter))
	p.Await(textsOf("#status")+`[0].split(".")[0]`, "No answer: the server is busy")
	p.click("#retry")
	p.Await("document.activeElement.id", "input")

	p.standIn.Store(nil)
	p.Await(answerState, "current")
	p.click("#copy")
	p.awaitClipboard("http://a.example/a%20bc")
}

func TestPlaygroundUndoesAnExample(t *testing.T) {
	testkit.Long(t)
	inBothForms(t, func(p *playgroundTab) {
		p.open("")
		p.typeIn("x:mine")
		p.click(`[aria-label="host-case"] button`)
		p.Await(inputValue, "http://A.example/")
		p.Command("undo")
		p.Await(inputValue, "x:mine")
		p.Await(textsOf("#where"), "Both frames read x:mine.")

		const bothValues = `[` + inputValue + `, document.getElementById("base").value]`
		// After an example, a character is inserted in the input, even if the base was edited last.
		p.click("#base")
		p.click("#set button:last-child")
		p.click("#insert button")
		p.Await(bothValues, "1bad:thing<U+0009>,https://example.test/docs/start")
	})
}

func TestPlaygroundTakesTextAsItIs(t *testing.T) {
	inBothForms(t, func(p *playgroundTab) {
		const whatwgPath = `#readings [data-row="path"] td:nth-of-type(2)`

		p.openInput("http://h/")
		p.setClipboard("http://h/<U+0041>\n<0x41>")
		p.Command("paste")
		p.Await(inputValue, "http://h/<U+003C>U+0041><U+000A><U+003C>0x41>")
		p.Await(textsOf(whatwgPath), "/%3CU+0041%3E%3C0x41%3E")

		// What is cut from a field comes back as it was.
		p.typeIn("http://h/<U+0041>")
		for _, name := range []command{"selectAll", "cut", "paste"} {
			p.Command(name)
		}
		p.Await(inputValue, "http://h/<U+0041>")
		p.Await(textsOf(whatwgPath), "/A")

		p.openInput("http://h/")
		p.dropAtEndOfInput("a\nb")
		p.Await(inputValue, "http://h/a<U+000A>b")
		p.Await(textsOf(whatwgPath), "/ab")

		p.open("#steps=1&input=" + url.QueryEscape("http://h/é<0xE9>?\uFFFD"))
		p.Await(textsOf(`#readings :is([data-row="path"], [data-row="query"]) td:first-of-type`), "/é<0xE9>,\uFFFD")
		p.Await(textsOf(`#workings [data-row="path"] td:first-of-type code`), "/é<0xE9>")
	})
}

func (p *playgroundTab) dropAtEndOfInput(text string) {
	p.Helper()
	box, err := chromedp.Run(p.Tab,
		chromedp.Evaluate[map[string]float64](`document.getElementById("input").getBoundingClientRect().toJSON()`))
	if err != nil {
		p.Fatal(err)
	}
	const copyOperation = 1
	data := &input.DragData{
		Items: []*input.DragDataItem{{MimeType: "text/plain", Data: text}}, DragOperationsMask: copyOperation,
	}
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		event := input.DispatchDragEventParams{
			Type: kind, X: box["right"] - 30, Y: box["top"] + box["height"]/2, Data: data,
		}
		if _, err := chromedp.Call(p.Tab, input.DispatchDragEvent, event); err != nil {
			p.Fatal(err)
		}
	}
}

func TestPlaygroundGoesBackToASharedLink(t *testing.T) {
	testkit.Long(t)
	inBothForms(t, func(p *playgroundTab) {
		const (
			link  = "#input=a%3CU%2B0009%3E%3C0xE9%3E+b&base=http%3A%2F%2Fh%2F&steps=1" // as release 1.0.0 writes it
			state = `[location.hash, ` + inputValue +
				`, document.getElementById("base").value, document.getElementById("working").open]`
		)
		p.open(link)
		p.Await(state, link+",a<U+0009><0xE9> b,http://h/,true")

		// The first edit types "b" over "b", and changes nothing.
		p.Run(`((field) => field.selectionStart = field.value.length - 1)(document.getElementById("input"))`)
		p.Do(chromedp.KeyEvent("bcd"))
		p.Await(`location.hash.includes("+bcd&")`, "true")
		p.Run("history.back()")
		p.Await(state, link+",a<U+0009><0xE9> b,http://h/,true")
		p.Await(textsOf("#portable code"), "a%EF%BF%BD%20b")
		p.Run("history.forward()")
		p.Await(inputValue, "a<U+0009><0xE9> bcd")
	})
}
