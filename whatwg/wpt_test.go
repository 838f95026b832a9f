package whatwg_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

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
		if want.Failure != (err != nil) || err == nil && (gettersOf(u) != want.getters || want.Origin != nil && origin != *want.Origin) {
			t.Errorf("%q against %q: got %+v, origin %s, error %v; want %+v", want.Input, want.Base, gettersOf(u), origin, err, want)
		}
	}
}

// changedSinceUnicode15 is true of code points that are new in Unicode 16 or 17,
// and of those whose IDNA status UTS #46 has changed since version 15.0.
func changedSinceUnicode15(c rune) bool {
	for _, r := range [][2]rune{
		{0x04C0, 0x04C0}, {0x10A0, 0x10C5}, {0x115F, 0x1160}, {0x17B4, 0x17B5}, {0x1806, 0x1806}, {0x180E, 0x180E},
		{0x1E9E, 0x1E9E}, {0x2061, 0x2063}, {0x206A, 0x206F}, {0x2132, 0x2132}, {0x2183, 0x2183}, {0x3164, 0x3164},
		{0xFFA0, 0xFFA0}, {0x1D173, 0x1D17A}, {0x2F868, 0x2F868}, {0x2F874, 0x2F874}, {0x2F91F, 0x2F91F},
		{0x2F95F, 0x2F95F}, {0x2F9BF, 0x2F9BF},
	} {
		if r[0] <= c && c <= r[1] {
			return true
		}
	}
	return !unicode.In(c, unicode.L, unicode.M, unicode.N, unicode.P, unicode.S, unicode.Z, unicode.Cc, unicode.Cf, unicode.Co)
}

func TestHosts(t *testing.T) {
	for name, count := range map[string]int{"toascii.json": 87, "IdnaTestV2.json": 2671} {
		excused := 0
		for _, want := range cases[struct{ Input, Output string }](t, name, count) {
			u, _ := whatwg.Parse("https://"+want.Input+"/x", nil) // a failure has no host, as in the file
			switch host, _ := u.Host(); {
			case host == want.Output || want.Input == "":
			case whatwg.UnicodeVersion == "15.0.0" && strings.ContainsFunc(want.Input, changedSinceUnicode15):
				excused++
			default:
				t.Errorf("%s: %+q: got %q, want %q", name, want.Input, host, want.Output)
			}
		}
		t.Logf("%s: %d wrong owing to the tables of Unicode %s", name, excused, whatwg.UnicodeVersion)
	}
}
