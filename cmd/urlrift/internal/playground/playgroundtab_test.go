package playground_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/playground"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
)

// A playgroundTab is a browser, and a playground for it to visit.
type playgroundTab struct {
	*testkit.Browser
	address  string
	requests atomic.Int64
	// While standIn is set, it answers in place of the playground.
	standIn atomic.Pointer[http.HandlerFunc]
}

// A form is one of the two in which the playground comes.
type form string

const (
	served form = "served"
	static form = "static"
)

var siteFolder string

func TestMain(m *testing.M) {
	var err error
	if siteFolder, err = os.MkdirTemp("", "site"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(siteFolder)
	m.Run()
}

// sitePath is not the root, since the site has to work in any folder.
const sitePath = "/some/folder/"

var writeSite = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "run", "github.com/urlrift/urlrift/cmd/playground-site",
		filepath.Join(siteFolder, sitePath)).CombinedOutput()
})

// handler also returns the path of the page.
func (f form) handler(t *testing.T) (http.Handler, string) {
	t.Helper()
	if f == served {
		return playground.NewServer("127.0.0.1").Handler, "/"
	}
	testkit.Long(t)
	if said, err := writeSite(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	return http.FileServer(http.Dir(siteFolder)), sitePath
}

func inBothForms(t *testing.T, test func(*playgroundTab)) {
	t.Helper()
	for _, f := range []form{served, static} {
		t.Run(string(f), func(t *testing.T) { test(newPlaygroundTab(t, f)) })
	}
}

func newPlaygroundTab(t *testing.T, f form) *playgroundTab {
	t.Helper()
	p := &playgroundTab{}
	handler, path := f.handler(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.requests.Add(1)
		if standIn := p.standIn.Load(); standIn != nil {
			(*standIn)(w, r)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close) // after the browser has closed, which ends its requests
	p.Browser = testkit.NewBrowser(t)
	p.address = server.URL + path
	// The clipboard serves only a page that has the focus, and the permissions.
	if _, err := chromedp.Call(p.Tab, emulation.SetFocusEmulationEnabled,
		emulation.SetFocusEmulationEnabledParams{Enabled: true}); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		grant := cdpbrowser.SetPermissionParams{
			Permission: &cdpbrowser.PermissionDescriptor{Name: name}, Setting: cdpbrowser.PermissionSettingGranted,
			Origin: server.URL,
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
	p.Visit(p.address + fragment)
	p.Await(answerState, "current")
}

func (p *playgroundTab) openInput(text string) {
	p.Helper()
	p.open("#input=" + url.QueryEscape(text))
}

func (p *playgroundTab) click(selector string) {
	p.Helper()
	p.Do(chromedp.Click(chromedp.CSS(selector)))
}

// typeIn types over what the input field holds.
func (p *playgroundTab) typeIn(text string) {
	p.Helper()
	p.Run(`document.getElementById("input").select()`)
	p.Do(chromedp.SendKeys(chromedp.CSS("#input"), text))
}

func (p *playgroundTab) setClipboard(text string) {
	p.Helper()
	p.Run(fmt.Sprintf("navigator.clipboard.writeText(%q)", text))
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
