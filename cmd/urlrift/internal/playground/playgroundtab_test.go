package playground_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync/atomic"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/playground"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
)

// A playgroundTab is a browser, and a playground for it to visit.
type playgroundTab struct {
	*testkit.Browser
	address string
	// While standIn is set, it answers in place of the playground.
	standIn atomic.Pointer[http.HandlerFunc]
}

func newPlaygroundTab(t *testing.T) *playgroundTab {
	t.Helper()
	p := &playgroundTab{}
	handler := playground.NewServer("127.0.0.1").Handler
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if standIn := p.standIn.Load(); standIn != nil {
			(*standIn)(w, r)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close) // after the browser has closed, which ends its requests
	p.Browser = testkit.NewBrowser(t)
	p.address = server.URL + "/"
	// The clipboard serves only a page that has the focus, and the permissions.
	if _, err := chromedp.Call(p.Tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		grant := cdpbrowser.SetPermissionParams{
			Permission: &cdpbrowser.PermissionDescriptor{Name: name}, Setting: cdpbrowser.PermissionSettingGranted, Origin: server.URL,
		}
		if _, err := chromedp.CallBrowser(p.Tab, cdpbrowser.SetPermission, grant); err != nil {
			t.Fatal(err)
		}
	}
	return p
}

// textsOf is a JavaScript expression for the texts of the elements that match.
func textsOf(selector string) string {
	return `[...document.querySelectorAll('` + selector + `')].map((e) => e.textContent)`
}

const (
	answerState = `document.getElementById("answer").dataset.state`
	inputValue  = `document.getElementById("input").value`
)

// open loads the page anew, as when a link is followed, and waits for the answer.
func (p *playgroundTab) open(fragment string) {
	p.Helper()
	p.Do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.address+fragment))
	p.Await(answerState, "current")
}

func (p *playgroundTab) openInput(text string) {
	p.Helper()
	p.open("#input=" + url.QueryEscape(text))
}

func (p *playgroundTab) run(script string) {
	p.Helper()
	p.Do(chromedp.Evaluate[chromedp.Void](script, chromedp.EvalAwaitPromise))
}

func (p *playgroundTab) click(selector string) {
	p.Helper()
	p.Do(chromedp.Click(chromedp.CSS(selector)))
}

// typeIn types over what the input field holds.
func (p *playgroundTab) typeIn(text string) {
	p.Helper()
	p.run(`document.getElementById("input").select()`)
	p.Do(chromedp.SendKeys(chromedp.CSS("#input"), text))
}

// command presses the shortcut of an editing command, such as "paste".
func (p *playgroundTab) command(name string) {
	p.Helper()
	press := input.DispatchKeyEventParams{Type: "keyDown", Commands: []string{name}}
	if _, err := chromedp.Call(p.Tab, input.DispatchKeyEvent, press); err != nil {
		p.Fatal(err)
	}
}

func (p *playgroundTab) setClipboard(text string) {
	p.Helper()
	p.run(fmt.Sprintf("navigator.clipboard.writeText(%q)", text))
}

func (p *playgroundTab) awaitClipboard(want string) {
	p.Helper()
	p.Await("(navigator.clipboard.readText().then((text) => window.clipboardText = text), window.clipboardText)", want)
}

// awaitInView waits until each element is on the screen from top to bottom, with nothing over it.
func (p *playgroundTab) awaitInView(selectors ...string) {
	p.Helper()
	for _, selector := range selectors {
		p.Await(`((element) => {
			const { left, width, top, bottom } = element.getBoundingClientRect();
			return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(left + width / 2, y)));
		})(document.querySelector('`+selector+`'))`, "true")
	}
}
