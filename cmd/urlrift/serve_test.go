package main

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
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
			t.Errorf("%s /%s %s %.40q: got %s %s, %v",
				tc.method, tc.path, tc.header, tc.body, response.Status, text, err)
		}
	}

	second := start(t, "serve", "--listen", strings.Trim(address, "htp:/"))
	if said, _ := io.ReadAll(second.stderr); exitStatus(second.Wait()) != 2 ||
		!strings.Contains(string(said), "already in use") {
		t.Errorf("a second server said %q", said)
	}
	if status := r.interrupt(t); status != 0 {
		t.Errorf("Ctrl-C gave status %d", status)
	}
}
