package main

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/compare/regress"
)

func TestCheckAgainstTheWebPlatformTests(t *testing.T) {
	path := suite(t, "wpt/urltestdata.json")
	if out := urlrift(t, 1, "", "check", "--parser=nlnwa", path); !strings.HasPrefix(out, "Drift on 15 of 891 inputs") {
		t.Errorf("got %.200s", out)
	}
	if out := urlrift(t, 0, "", "check", path); !strings.HasPrefix(out, "No drift on 891 inputs") {
		t.Errorf("got %.200s", out)
	}
}

func TestProbeFindsTheLibrarysDepartures(t *testing.T) {
	out := urlrift(t, 0, "", "probe", "--parser=nlnwa")
	for _, departure := range []string{"[[::1]]", "0x-1", "1.2.3.+4", "xn--", "%5E"} {
		if !strings.Contains(out, departure) {
			t.Errorf("no word of %s", departure)
		}
	}
}

// On these the frames agree, and only a getter could make a parser seem not to.
func TestAdaptersShowNoArtefacts(t *testing.T) {
	plain := jsonLines(t, []regress.Input{
		{Text: "http://u:p@[::1]:8080/a%2Fb?q#f"}, {Text: "urn:a:b"}, {Text: "http://h/?"}, {Text: "http://h/#"},
		{Text: "file:///a"}, {Text: "x://A%C3%A9:0/"}, {Text: "../c?q", Base: regress.Some("https://h/a/b")},
	})
	for parser, runtime := range map[string]string{"net/url": "", "nlnwa": "", "node": "node", "python": "python3"} {
		t.Run(parser, func(t *testing.T) {
			if runtime != "" {
				need(t, runtime)
			}
			if out := urlrift(t, 0, plain, "probe", "--parser", parser, "--from=json", "-"); !strings.Contains(out, "follows both frames: 7 ") {
				t.Error(out)
			}
		})
	}
}

func TestPythonDepartsWhereTheFramesAgree(t *testing.T) {
	need(t, "python3")
	out := urlrift(t, 0, "c", "probe", "--parser=python", "--base=s3://bucket/a/b", "-")
	if !strings.Contains(out, "host dropped, where the frames agree: 1 input") {
		t.Error(out)
	}
}

func TestAMissingRuntimeIsOneLine(t *testing.T) {
	cmd := exec.Command("urlrift", "probe", "--parser=node")
	cmd.Env = append(cmd.Environ(), "PATH="+t.TempDir())
	if out, err := cmd.CombinedOutput(); exitStatus(err) != 2 || string(out) != "urlrift: the parser node needs node, which is not on PATH\n" {
		t.Errorf("got %q, %v", out, err)
	}
}
