package playground_test

import (
	"encoding/json"
	"fmt"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
)

type firefoxTab struct{ *testkit.Firefox }

// Command presses the shortcut of an editing command.
func (b *playgroundTab) Command(name command) {
	b.Helper()
	press := input.DispatchKeyEventParams{Type: "keyDown", Commands: []string{string(name)}}
	if _, err := chromedp.Call(b.Tab, input.DispatchKeyEvent, press); err != nil {
		b.Fatal(err)
	}
}

// A command is an editing command, by Chromium's name for it.
type command string

// An editingTab is what both browsers do.
type editingTab interface {
	Helper()
	Visit(url string)
	Run(script string)
	Command(command)
	Await(expression, want string)
}

// shortcuts are in WebDriver's codes for keys: U+E009 is Control, and U+E008 Shift.
var shortcuts = map[command]string{
	"selectAll": "\uE009a", "copy": "\uE009c", "cut": "\uE009x", "paste": "\uE009v", "undo": "\uE009z",
	"redo":           "\uE009\uE008z",
	"deleteBackward": "\uE003", "deleteForward": "\uE017",
}

// Command presses the shortcut of an editing command.
func (f firefoxTab) Command(name command) {
	f.Helper()
	var presses []map[string]string
	for _, key := range shortcuts[name] {
		presses = append(presses, map[string]string{"type": "keyDown", "value": string(key)})
	}
	actions, _ := json.Marshal(presses) // strings always can be
	f.Must("WebDriver:PerformActions", fmt.Sprintf(`{"actions":[{"type":"key","id":"keys","actions":%s}]}`, actions))
	f.Must("WebDriver:ReleaseActions", "{}")
}
