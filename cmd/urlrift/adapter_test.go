package main

import (
	"encoding/json"
	"os"
	"strings"

	"github.com/urlrift/urlrift/compare/regress"
)

// adapter is a program for --exec. It answers as WHATWG does, but for what its arguments
// say: "crash=TEXT" and "skip=TEXT" on an input that has the text, "host=NAME" for one
// that has "wrong", and "only-valid" for all.
func adapter() {
	requests, answers := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var in regress.Input
		if requests.Decode(&in) != nil {
			return
		}
		answer, err := regress.WHATWG.Parse(in)
		if err != nil {
			panic(err)
		}
		var line json.Marshaler = &answer
		for _, arg := range os.Args[1:] {
			switch name, text, _ := strings.Cut(arg, "="); {
			case name == "crash" && strings.Contains(in.Text, text):
				line = json.RawMessage(`{"crash": "ImportError"}`)
			case name == "skip" && strings.Contains(in.Text, text):
				answer = regress.Answer{Skip: true}
			case name == "host" && strings.Contains(in.Text, "wrong"):
				answer = regress.Serialized("http://" + text + "/")
			case name == "only-valid":
				answer.Fields = nil
			}
		}
		if err := answers.Encode(line); err != nil {
			panic(err)
		}
	}
}
