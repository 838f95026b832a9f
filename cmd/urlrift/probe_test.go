package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
)

func TestCheckAgainstTheWebPlatformTests(t *testing.T) {
	path := testkit.Suite(t, "wpt/urltestdata.json")
	if out := urlrift(t, 1, "", "check", "--parser=nlnwa", path); !strings.HasPrefix(out, "Drift on 15 of 891 inputs") {
		t.Errorf("got %.200s", out)
	}
	if out := urlrift(t, 0, "", "check", path); !strings.HasPrefix(out, "No drift on 891 inputs") {
		t.Errorf("got %.200s", out)
	}
}

// The library's departures are those that the package whatwg corrects.
func TestProbeFindsTheLibrarysDepartures(t *testing.T) {
	out := urlrift(t, 0, "", "probe", "--parser=nlnwa", "--expect=whatwg")
	for _, departure := range []string{"//[[::", "//+1", "//xn--", "ẞ", "/^"} {
		if !strings.Contains(out, departure) {
			t.Errorf("no word of %s", departure)
		}
	}
}

func TestAProfileFitsTwoScreens(t *testing.T) {
	out := urlrift(t, 0, "", "probe", "--parser=net/url")
	if lines := strings.Count(out, "\n"); lines > 48 || !strings.Contains(out, "more groups") {
		t.Errorf("%d lines:\n%s", lines, out)
	}
}

func TestACauseThatIsNotTheBugsTripsNoGate(t *testing.T) {
	// net/url lower-cases the scheme, and keeps the default port as RFC 3986 does.
	links := strings.Repeat("HTTP://a.example:80/\n", 5100) // more than are shrunk
	urlrift(t, 0, links, "probe", "--parser=net/url", "--expect=rfc", "--fail-on=default-port", "-")
	urlrift(t, 1, links, "probe", "--parser=net/url", "--expect=rfc", "--fail-on=scheme-case", "-")
}

func TestAGateOnACausePassesAfterItsOwnUpdate(t *testing.T) {
	testkit.Long(t)
	var links strings.Builder
	for i := range 5100 { // more than are shrunk
		fmt.Fprintf(&links, "http://a.example/%d/%%2e%%2e/b\n", i)
	}
	args := []string{
		"probe", "--parser=rfc", "--expect=whatwg", "--fail-on=escaped-dot-segments", "--accept",
		filepath.Join(t.TempDir(), "known"), "-",
	}
	urlrift(t, 0, links.String(), append(args, "--update")...)
	urlrift(t, 0, links.String(), args...)
}
