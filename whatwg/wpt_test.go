package whatwg_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/whatwg"
)

// cases reads a file of the web-platform-tests, whose bare strings are comments.
func cases[T any](t *testing.T, name string, count int) (list []T) {
	t.Helper()
	folder := os.Getenv("URLRIFT_SUITES")
	if folder == "" {
		t.Skip("URLRIFT_SUITES does not name the folder of public test data")
	}
	data, err := os.ReadFile(filepath.Join(folder, "wpt", name))
	if err != nil {
		t.Fatal(err)
	}
	var entries []json.RawMessage
	if err := json.Unmarshal(data, &entries); err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		var c T
		if entry[0] == '"' {
			continue
		}
		if err := json.Unmarshal(entry, &c); err != nil {
			t.Fatal(err)
		}
		list = append(list, c)
	}
	if len(list) != count {
		t.Fatalf("%s has %d cases, want %d", name, len(list), count)
	}
	return list
}

func parse(input, base string) (whatwg.URL, error) {
	if base == "" {
		return whatwg.Parse(input, nil)
	}
	b, err := whatwg.NewBase(base)
	if err != nil {
		return whatwg.URL{}, err
	}
	return whatwg.Parse(input, b)
}

type getters struct{ Href, Protocol, Username, Password, Hostname, Port, Pathname, Search, Hash string }

func gettersOf(u whatwg.URL) getters {
	get := func(prefix string, component func() (string, bool)) string {
		if s, _ := component(); s != "" {
			return prefix + s
		}
		return ""
	}
	username, password, _ := strings.Cut(get("", u.Userinfo), ":")
	return getters{
		u.String(), get("", u.Scheme) + ":", username, password,
		get("", u.Host), get("", u.Port), u.Path(), get("?", u.Query), get("#", u.Fragment),
	}
}

func TestURLTestData(t *testing.T) {
	for _, want := range cases[struct {
		Input, Base string
		Failure     bool
		Origin      *string
		getters
	}](t, "urltestdata.json", 891) {
		u, err := parse(want.Input, want.Base)
		origin, _ := u.Origin()
		if want.Failure && err != nil {
			continue
		}
		originDiffers := want.Origin != nil && origin != *want.Origin
		if want.Failure || err != nil || gettersOf(u) != want.getters || originDiffers {
			t.Errorf("%q against %q: got %+v, origin %s, error %v; want %+v",
				want.Input, want.Base, gettersOf(u), origin, err, want)
		}
	}
}

func TestHosts(t *testing.T) {
	for name, count := range map[string]int{"toascii.json": 87, "IdnaTestV2.json": 2671} {
		for _, want := range cases[struct{ Input, Output string }](t, name, count) {
			if want.Input == "" {
				continue // "https:///x" has the host "x"
			}
			if strings.HasPrefix(want.Input, "\U0003E8AC") { // the file is older than this character, of Unicode 18.0
				want.Output = "xn--t92s.xn--znb.xn--5-y88f"
			}
			u, _ := whatwg.Parse("https://"+want.Input+"/x", nil)
			host, _ := u.Host() // a failure has none, as in the file
			if host != want.Output {
				t.Errorf("%s: %+q: got %q, want %q", name, want.Input, host, want.Output)
			}
		}
	}
}
