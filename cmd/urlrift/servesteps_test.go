package main

import (
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestServeGivesTheWorkingOfCompare(t *testing.T) {
	_, address := startServing(t)
	want := urlrift(t, 0, "", "compare", "--steps", "--format=jsonl", "--base=http://h/a/b", "%2e%2e/<")
	body := strings.NewReader(`{"input": "%2e%2e/<", "base": "http://h/a/b", "steps": true}`)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, address+"api/compare", body)
	if err != nil {
		t.Fatal(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	got, err := io.ReadAll(response.Body)
	if err != nil || string(got) != want || !strings.Contains(want, `"state":"relative state"`) {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
