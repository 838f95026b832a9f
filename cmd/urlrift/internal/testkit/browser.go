package testkit

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A Browser is a tab of headless Chromium, and what has gone on in it.
type Browser struct {
	*testing.T
	Tab context.Context

	mu                 sync.Mutex
	problems, requests []string
}

// NewBrowser starts one, which ends with the test.
func NewBrowser(t *testing.T) *Browser {
	t.Helper()
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(Need(t, "chromium")), chromedp.DisableGPU, chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := context.WithTimeout(context.Background(), 6*time.Minute)
	t.Cleanup(stop)
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(closeBrowser)
	b := &Browser{T: t}
	var closeTab context.CancelFunc
	b.Tab, closeTab = chromedp.NewContext(ctx, chromedp.WithListener(b.hear))
	t.Cleanup(closeTab)
	return b
}

func (b *Browser) hear(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		b.problems = append(b.problems, fmt.Sprintf("%+v", e.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		b.problems = append(b.problems, "console."+string(e.Type))
	case *log.EventEntryAdded:
		b.problems = append(b.problems, e.Entry.Text)
	case *network.EventRequestWillBeSent:
		b.requests = append(b.requests, e.Request.URL)
	}
}

// Do takes the steps, which must succeed.
func (b *Browser) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.Tab, steps...); err != nil {
		b.Fatal(err)
	}
}

// Await waits for a JavaScript expression to give a text.
func (b *Browser) Await(expression, want string) {
	b.Helper()
	await(b.T, b.Value, expression, want)
}

// Value returns a JavaScript expression's, as a text.
func (b *Browser) Value(expression string) (string, error) {
	return chromedp.Run(b.Tab, chromedp.Evaluate[string]("String("+expression+")"))
}

func await(t *testing.T, value func(string) (string, error), expression, want string) {
	t.Helper()
	var got string
	var err error
	for deadline := time.Now().Add(40 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		got, err = value(expression)
		if err == nil && got == want {
			return
		}
	}
	t.Fatalf("%s is %q, want %q (%v)", expression, got, want, err)
}

// Visit loads a page anew.
func (b *Browser) Visit(url string) {
	b.Helper()
	b.Do(chromedp.Navigate("about:blank"), chromedp.Navigate(url))
}

// Run runs a script, and waits for its promise if it gives one.
func (b *Browser) Run(script string) {
	b.Helper()
	b.Do(chromedp.Evaluate[chromedp.Void](script, chromedp.EvalAwaitPromise))
}

// WasClean checks that the console is empty, and all requests went to one place.
func (b *Browser) WasClean(prefix string) {
	b.Helper()
	b.Await("window.owned", "undefined")
	b.Do(chromedp.EmulateViewport(360, 700))
	b.Await("document.documentElement.scrollWidth", "360")
	b.mu.Lock()
	defer b.mu.Unlock()
	isElsewhere := func(url string) bool { return !strings.HasPrefix(url, prefix) && url != "data:," }
	if len(b.problems) > 0 || len(b.requests) == 0 || slices.ContainsFunc(b.requests, isElsewhere) {
		b.Errorf("console: %q, requests: %q", b.problems, b.requests)
	}
}

// OrderOnScreen is a JavaScript expression for some characters of an element, from left to right.
func OrderOnScreen(selector, characters string) string {
	return fmt.Sprintf(`((element, characters) => {
		const found = [];
		const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
		while (texts.nextNode()) {
			for (const { 0: character, index } of
			texts.currentNode.data.matchAll(new RegExp("[" + characters + "]", "g"))) {
				const range = new Range();
				range.setStart(texts.currentNode, index);
				range.setEnd(texts.currentNode, index + 1);
				found.push({ character, left: range.getBoundingClientRect().left });
			}
		}
		return found.sort((a, b) => a.left - b.left).map(({ character }) => character).join("");
	})(document.querySelector(%q), %q)`, selector, characters)
}
