package main

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func startServing(t *testing.T) (r running, address string) {
	t.Helper()
	r = start(t, "serve", "--listen=0")
	line, err := bufio.NewReader(r.stdout).ReadString('\n')
	address = regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(line)
	if address == "" {
		t.Fatal(line, err)
	}
	return r, address
}

func TestServe(t *testing.T) {
	r, address := startServing(t)
	const body = `{"input": "../a b", "base": "https://example.test/docs/start"}`
	record := urlrift(t, 0, "", "compare", "--format=jsonl", "--base=https://example.test/docs/start", "../a b")
	for _, tc := range []struct {
		method, path, header, body string
		status                     int
	}{
		{"POST", "api/compare", "", body, 200},
		{"POST", "api/compare", "Origin: " + strings.TrimSuffix(address, "/"), body, 200},
		{"POST", "api/compare", "Host: localhost:1", body, 200},
		{"POST", "api/compare", "Host: other.example", body, 403},
		{"POST", "api/compare", "Host: 192.0.2.1", body, 403},
		{"POST", "api/compare", "Origin: https://other.example", body, 403},
		{"POST", "api/compare", "Origin: null", body, 403},
		{"GET", "lessons", "Sec-Fetch-Site: cross-site", "", 403},
		{"GET", "api/compare", "", "", 405},
		{"GET", "nothing", "", "", 404},
		{"POST", "api/compare", "", `{"base": "x:"}`, 400},
		{"POST", "api/compare", "", `{"input": 1}`, 400},
		{"POST", "api/compare", "", "null", 400},
		{"POST", "api/compare", "", body + body, 400},
		{"POST", "api/compare", "", "{\"input\": \"\xff\"}", 400},
		{"POST", "api/compare", "", strings.Repeat(" ", 4<<20) + body, 413},
	} {
		request, err := http.NewRequestWithContext(t.Context(), tc.method, address+tc.path, strings.NewReader(tc.body))
		if err != nil {
			t.Fatal(err)
		}
		name, value, ok := strings.Cut(tc.header, ": ")
		if name == "Host" {
			request.Host = value
		} else if ok {
			request.Header.Set(name, value)
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		text, err := io.ReadAll(response.Body)
		response.Body.Close()
		var message struct{ Error string }
		if err != nil || json.Unmarshal(text, &message) != nil || response.StatusCode != tc.status ||
			string(text) != record && tc.status == 200 || message.Error == "" && tc.status != 200 ||
			!strings.HasPrefix(response.Header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s /%s %s %.40q: got %s %s, %v", tc.method, tc.path, tc.header, tc.body, response.Status, text, err)
		}
	}

	second := start(t, "serve", "--listen", strings.Trim(address, "htp:/"))
	if said, _ := io.ReadAll(second.stderr); exitStatus(second.Wait()) != 2 || !strings.Contains(string(said), "already in use") {
		t.Errorf("a second server said %q", said)
	}
	if status := r.interrupt(t); status != 0 {
		t.Errorf("Ctrl-C gave status %d", status)
	}
}

func TestPlaygroundInABrowser(t *testing.T) {
	b := newBrowser(t)
	r, address := startServing(t)
	defer r.interrupt(t)
	texts := func(selector string) string {
		return `[...document.querySelectorAll('` + selector + `')].map((e) => e.textContent)`
	}
	click := func(selector string) { b.do(chromedp.Click(chromedp.CSS(selector))) }
	typeIn := func(text string) {
		b.await(`document.getElementById("input").select()`, "undefined")
		b.do(chromedp.SendKeys(chromedp.CSS("#input"), text))
	}
	const hosts = `.cut [data-component="host"]`

	b.do(chromedp.Navigate(address))
	b.await(texts(hosts), "b.example,a.example")

	typeIn("http://0x7f.1/é")
	b.await(texts("#readings tr:nth-child(4) td"), "0x7f.1,127.0.0.1,127.0.0.1")
	b.await(texts(".cause h3, .cause mark, #portable code, .departs"), "http://127.0.0.1/%C3%A9,ipv4-notation,0x7f.1,non-ascii,é")
	click("#copy")
	b.await(`document.getElementById("copy").textContent === "Copy"`, "false")
	click("#insert button")
	b.await(texts(".cause mark .unseen"), "<U+0009>")

	// A link reproduces the page.
	click("#working summary")
	link := "#input=" + url.QueryEscape("http://0x7f.1/é<U+0009>") + "&steps=1"
	b.await("location.hash", link)
	b.do(chromedp.Navigate(address + "?" + link))
	b.await(`[`+texts(".cause h3")+`, document.getElementById("steps").innerText.includes("IPv4-too-few-parts")]`, "ipv4-notation,non-ascii,outer-whitespace,true")

	click("#set button:last-child")
	b.await(texts("#outcome, #portable code"), "whatwg-only,./1bad:thing")
	click(`[aria-label="invalid-utf8"] button`)
	b.await(texts(".cause h3, .cause mark"), "invalid-utf8,<0xE9>")
	click("#characters summary")
	click(`[aria-label^="' in the query"]`)
	b.await(texts(".cause h3"), "query-apostrophe")
	b.do(chromedp.SendKeys(chromedp.CSS(`#tables [tabindex="0"]`), kb.ArrowLeft+kb.Enter))
	b.await(`document.getElementById("input").value`, "http://h/a'z")

	for _, text := range hostile[:3] {
		typeIn(text)
		b.await(texts(".cut")+`[0].replace("<U+0020>", " ")`, text)
	}
	b.await(`[document.images.length, document.scripts.length]`, "0,1")

	// The answer for the first key is held back until the second's is shown, and
	// this browser is made to depart from the standard.
	b.await(`(() => {
		const real = fetch;
		window.fetch = (path, options) => {
			window.fetch = real;
			return real(path, { ...options, signal: null }).then((response) => response.json()).then((answer) => new Promise((resolve) => {
				window.release = () => resolve({ ok: true, json: async () => answer });
			}));
		};
		window.URL = class { constructor() { throw new TypeError(); } };
	})()`, "undefined")
	typeIn("x:")
	b.await(`[`+texts("#outcome, .departs")+`, typeof release]`, "agree,rejects,function")
	b.await("release()", "undefined")
	b.await(texts("#outcome"), "agree")
	b.wasClean(address)
}
