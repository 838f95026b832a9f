package testkit

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// A Firefox is a tab of headless Firefox, driven by its Marionette protocol.
type Firefox struct {
	*testing.T
	connection net.Conn
	replies    *bufio.Reader
}

// firefoxPreferences have it choose a free port, and resolve no name.
const firefoxPreferences = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

// NewFirefox starts one, which ends with the test.
func NewFirefox(t *testing.T) *Firefox {
	t.Helper()
	Long(t)
	program, profile := Need(t, "firefox-esr"), t.TempDir()
	WriteFiles(t, map[string]string{filepath.Join(profile, "user.js"): firefoxPreferences})
	browser := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile)
	browser.Env = append(os.Environ(), "HOME="+profile)
	if err := browser.Start(); err != nil {
		t.Fatal(err)
	}
	f := &Firefox{T: t}
	t.Cleanup(func() {
		if f.connection == nil || f.Call("Marionette:Quit", "{}", nil) != nil {
			_ = browser.Process.Kill() // it may have ended
		}
		_ = browser.Wait() // its status is not under test
	})
	await(t, func(string) (string, error) {
		port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort")) // it is missing at first
		if len(port) == 0 {
			return "", errors.New("no port")
		}
		var err error
		f.connection, err = net.Dial("tcp", "127.0.0.1:"+string(port))
		return "open", err
	}, "the connection to Firefox", "open")
	f.replies = bufio.NewReader(f.connection)
	if _, err := f.read(); err != nil { // a greeting
		t.Fatal(err)
	}
	f.Must("WebDriver:NewSession", "{}")
	return f
}

// read returns a message, which comes after its length and a colon.
func (f *Firefox) read() ([]byte, error) {
	var length int
	if _, err := fmt.Fscanf(f.replies, "%d:", &length); err != nil {
		return nil, err
	}
	message := make([]byte, length)
	_, err := io.ReadFull(f.replies, message)
	return message, err
}

// Call takes the parameters as JSON, and sets value, unless that is nil, to the text of the result.
func (f *Firefox) Call(command, parameters string, value *string) error {
	request := fmt.Sprintf("[0,0,%q,%s]", command, parameters)
	if _, err := fmt.Fprintf(f.connection, "%d:%s", len(request), request); err != nil {
		return err
	}
	message, err := f.read()
	if err != nil {
		return err
	}
	var reply [4]json.RawMessage // its type, its id, an error and the result
	if err := json.Unmarshal(message, &reply); err != nil || string(reply[2]) != "null" {
		return fmt.Errorf("%s: %s", command, message)
	}
	if value == nil {
		return nil
	}
	return json.Unmarshal(reply[3], &struct{ Value *string }{value})
}

// Must is [Firefox.Call] for a command that has to succeed.
func (f *Firefox) Must(command, parameters string) {
	f.Helper()
	if err := f.Call(command, parameters, nil); err != nil {
		f.Fatal(err)
	}
}

func quote(text string) []byte {
	quoted, _ := json.Marshal(text) // a string always can be
	return quoted
}

// Visit loads a page anew.
func (f *Firefox) Visit(url string) {
	f.Helper()
	for _, url := range []string{"about:blank", url} {
		f.Must("WebDriver:Navigate", fmt.Sprintf(`{"url":%s}`, quote(url)))
	}
}

// Run runs a script.
func (f *Firefox) Run(script string) {
	f.Helper()
	f.Must("WebDriver:ExecuteScript", fmt.Sprintf(`{"script":%s,"args":[]}`, quote(script)))
}

// Await waits for a JavaScript expression to give a text.
func (f *Firefox) Await(expression, want string) {
	f.Helper()
	await(f.T, func(expression string) (value string, err error) {
		err = f.Call("WebDriver:ExecuteScript",
			fmt.Sprintf(`{"script":%s,"args":[]}`, quote("return String("+expression+")")), &value)
		return value, err
	}, expression, want)
}
