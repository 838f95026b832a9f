package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestAPairIsFoundAfterManyOrdinaryURLs(t *testing.T) {
	var list strings.Builder
	for i := range 200_000 {
		fmt.Fprintf(&list, "https://a.example/page/%d\n", i)
	}
	list.WriteString("http://a.example/~\nhttp://a.example/%7E\n")
	const want = "  http://a.example/~ at an earlier place\n  http://a.example/%7E at stdin:200002\n"
	if got := urlrift(t, 0, list.String(), "report", "--distinct"); !strings.Contains(got, want) {
		t.Errorf("got\n%s\nwant it to have\n%s", got, want)
	}
}
