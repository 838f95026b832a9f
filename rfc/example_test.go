package rfc_test

import (
	"errors"
	"fmt"

	"github.com/urlrift/urlrift/rfc"
)

func ExampleParse() {
	ref, err := rfc.Parse("https://example.test/a?#part")
	if err != nil {
		panic(err)
	}
	query, hasQuery := ref.Query()
	port, hasPort := ref.Port()
	fmt.Printf("%s, query %q %t, port %q %t\n", ref.Kind(), query, hasQuery, port, hasPort)
	// Output: URI, query "" true, port "" false
}

func ExampleSyntaxError() {
	_, err := rfc.Parse("1bad:thing")
	if syntax, ok := errors.AsType[*rfc.SyntaxError](err); ok {
		for _, v := range syntax.Violations {
			fmt.Printf("%d %s: %s [%s]\n", v.Offset, v.Rule, v.Message(), v.Hint())
		}
	}
	// Output:
	// 0 scheme: a scheme must start with a letter []
	// 4 path-noscheme: a colon is not allowed in the first segment of a relative reference [write ./1bad:thing]
}

func ExampleReference_ResolveSteps() {
	base := rfc.Split("https://example.test/docs/start")
	for _, step := range base.ResolveSteps(rfc.Split("../img/a.png")) {
		fmt.Println(step.Section, step.Text)
	}
	// Output:
	// 5.2.3 /docs/../img/a.png
	// 5.2.4 /img/a.png
	// 5.3 https://example.test/img/a.png
}
