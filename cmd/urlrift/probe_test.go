package main

import (
	"strings"
	"testing"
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
	for _, departure := range []string{"[[::1]]", "0x-1", "192.0.2.+1", "xn--", "ẞ"} {
		if !strings.Contains(out, departure) {
			t.Errorf("no word of %s", departure)
		}
	}
}
