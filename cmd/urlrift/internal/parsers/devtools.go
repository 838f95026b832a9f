package parsers

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
)

// A page is a blank page of a browser, reached by the DevTools protocol over two
// pipes, on which each message is JSON that ends in NUL.
type page struct {
	browser  *exec.Cmd
	calls    *os.File
	messages *bufio.Reader
	lastID   int
	session  string
}

// devtoolsParams and devtoolsResult have the keys of all the methods that are called here.
type (
	devtoolsParams struct {
		URL        string `json:"url,omitempty"`
		TargetID   string `json:"targetId,omitempty"`
		Flatten    bool   `json:"flatten,omitempty"`
		Expression string `json:"expression,omitempty"`
	}
	devtoolsResult struct {
		TargetID, SessionID string
		Result              struct{ Type, Value, Description string }
	}
)

func openPage(browser *exec.Cmd) (*page, error) {
	browserReads, calls, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	messages, browserWrites, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	browser.Args = append(browser.Args, "--remote-debugging-pipe", "--no-startup-window")
	browser.ExtraFiles = []*os.File{browserReads, browserWrites}
	err = browser.Start()
	browserReads.Close()
	browserWrites.Close()
	if err != nil {
		return nil, err
	}
	p := &page{browser: browser, calls: calls, messages: bufio.NewReader(messages)}
	target, err := p.call("Target.createTarget", devtoolsParams{URL: "about:blank"})
	if err == nil {
		target, err = p.call("Target.attachToTarget", devtoolsParams{TargetID: target.TargetID, Flatten: true})
	}
	if err != nil {
		p.close()
		return nil, err
	}
	p.session = target.SessionID
	return p, nil
}

// evaluate runs JavaScript whose value is a string.
func (p *page) evaluate(script string) (string, error) {
	r, err := p.call("Runtime.evaluate", devtoolsParams{Expression: script})
	if err == nil && r.Result.Type != "string" {
		err = fmt.Errorf("the script failed: %s", r.Result.Description)
	}
	return r.Result.Value, err
}

func (p *page) call(method string, params devtoolsParams) (devtoolsResult, error) {
	p.lastID++
	call, _ := json.Marshal(struct { // strings and numbers cannot fail
		ID      int            `json:"id"`
		Session string         `json:"sessionId,omitempty"`
		Method  string         `json:"method"`
		Params  devtoolsParams `json:"params"`
	}{p.lastID, p.session, method, params})
	if _, err := p.calls.Write(append(call, 0)); err != nil {
		return devtoolsResult{}, fmt.Errorf("the browser has ended: %w", err)
	}
	for {
		data, err := p.messages.ReadBytes(0)
		if err != nil {
			return devtoolsResult{}, fmt.Errorf("the browser has ended: %w", err)
		}
		var message struct {
			ID     int
			Method string // of an event
			Result devtoolsResult
			Error  struct{ Message string }
		}
		switch err := json.Unmarshal(data[:len(data)-1], &message); {
		case err != nil:
			return devtoolsResult{}, fmt.Errorf("%s: %w", method, err)
		case message.Error.Message != "":
			return devtoolsResult{}, fmt.Errorf("%s: %s", method, message.Error.Message)
		case message.Method == "Inspector.targetCrashed":
			return devtoolsResult{}, fmt.Errorf("%s: the page has crashed", method)
		case message.ID == p.lastID:
			return message.Result, nil
		}
	}
}

// close does not ask the browser to end, since it has nothing to save.
func (p *page) close() {
	_ = p.browser.Process.Kill() // it fails when the browser has ended
	p.calls.Close()
	_ = p.browser.Wait() // it reports the kill
}
