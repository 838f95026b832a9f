//go:build js && wasm

// Wasm is the playground's engine in a browser. It gives JavaScript the object urlrift, whose
// functions take and return JSON.
package main

import (
	"encoding/json"
	"syscall/js"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/playground/engine"
	"github.com/urlrift/urlrift/compare/regress"
)

func main() {
	functions := js.Global().Get("Object").New()
	functions.Set("lessons", function(func(string) engine.Lessons { return engine.NewLessons() }))
	functions.Set("answer", function(answer))
	js.Global().Set("urlrift", functions)
	select {}
}

func answer(request string) engine.Answer {
	var in regress.Input
	if err := json.Unmarshal([]byte(request), &in); err != nil {
		panic(err) // only our own page makes requests
	}
	return engine.NewAnswer(new(in.Compare()))
}

func function[T any](compute func(request string) T) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		text, err := json.Marshal(compute(args[0].String()))
		if err != nil {
			panic(err) // each type is our own, and has a JSON form
		}
		return string(text)
	})
}
