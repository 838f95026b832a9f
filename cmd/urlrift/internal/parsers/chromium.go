package parsers

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/chromedp/chromedp"
)

var browsers = []string{
	"chromium", "chromium-browser", "google-chrome", "google-chrome-stable",
	"/Applications/Chromium.app/Contents/MacOS/Chromium",
	"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
}

// A browser does not read JSON lines, so its adapter is a second urlrift, started as
// "urlrift --chromium-adapter BROWSER FOLDER". It is timed and restarted like any other.
const chromiumAdapterFlag = "--chromium-adapter"

// The adapter runs before main, so that it works in any binary with this package, a test too.
func init() {
	if len(os.Args) != 4 || os.Args[1] != chromiumAdapterFlag {
		return
	}
	if err := adaptBrowser(os.Args[2], os.Args[3]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func openChromium(timeout time.Duration) (*Parser, error) {
	if runtime.GOOS == "windows" {
		return nil, lack("needs Linux or macOS") // os/exec cannot pass the browser its pipes
	}
	i := slices.IndexFunc(browsers, func(name string) bool {
		_, err := exec.LookPath(name)
		return err == nil
	})
	if i < 0 {
		return nil, notOnPath(browsers[0])
	}
	version, err := outputOf(browsers[i], "--version")
	if err != nil {
		return nil, err
	}
	return slowAdapter(browserVersion.FindString(version), timeout, func(folder string) ([]string, error) {
		self, err := os.Executable()
		return []string{self, chromiumAdapterFlag, browsers[i], folder}, err
	})
}

// browserVersion leaves out what follows the number, such as "built on Debian".
var browserVersion = regexp.MustCompile(`(?m)^[A-Za-z ]+ \d[\d.]+`)

func adaptBrowser(browser, folder string) error {
	// If urlrift has gone, the profile must still be removed.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	profile, err := os.MkdirTemp(folder, "")
	if err != nil {
		return err
	}
	defer os.RemoveAll(profile)
	profile, err = filepath.Abs(profile)
	if err != nil {
		return err
	}
	allocator, endBrowser := chromedp.NewExecAllocator(context.Background(), chromedp.ExecPath(browser),
		chromedp.UserDataDir(profile), chromedp.ModifyCmdFunc(func(cmd *exec.Cmd) { confine(cmd, profile) }))
	defer endBrowser()
	page, closePage := chromedp.NewContext(allocator)
	defer closePage()
	if _, err := chromedp.Run(page, chromedp.Evaluate[string](urlJS+answerJS+`"ready"`)); err != nil {
		return err
	}
	for requests := bufio.NewReader(os.Stdin); ; {
		line, err := requests.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		literal, _ := json.Marshal(line) // a string cannot fail
		answer, err := chromedp.Run(page, chromedp.Evaluate[string]("answer("+string(literal)+")"))
		if err != nil {
			return err
		}
		fmt.Println(answer)
	}
}

// confine keeps the browser off the network, and inside its profile.
func confine(cmd *exec.Cmd, profile string) {
	cmd.Args = append(cmd.Args,
		"--headless", "--disable-gpu", "--no-first-run",
		"--password-store=basic", "--use-mock-keychain", "--disable-extensions",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
		"--no-proxy-server", "--host-resolver-rules=MAP * ^NOTFOUND",
	)
	// Its crash reports, caches and socket would outlast the profile. TMPDIR is
	// relative, since the path of a socket is limited to about 100 bytes.
	cmd.Dir = profile
	cmd.Env = append(os.Environ(), "XDG_CONFIG_HOME="+profile, "XDG_CACHE_HOME="+profile, "XDG_DATA_HOME="+profile,
		"TMPDIR=.")
}
