package whatwg

import (
	"cmp"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	library "github.com/nlnwa/whatwg-url/url"
)

// holdToLibrary reports whether the shortcut took the whole input.
func holdToLibrary(t *testing.T, input, baseText string) bool {
	t.Helper()
	base, _ := NewBase(baseText) // nil, for none, where it fails
	if checkLimits(input, base) != nil {
		return false
	}
	got, gotErr := Parse(input, base)
	if want, err := parseWithLibrary(input, base); got != want || !reflect.DeepEqual(gotErr, err) {
		t.Fatalf("%q against %q: the shortcut gives %#v, %v; the library %#v, %v",
			input, baseText, got, gotErr, want, err)
	}
	taken := new(URL).recognise(input, base) || new(URL).recogniseRespelled(input, base)
	if taken || base == nil && isPlainReference(input) {
		holdToBareLibrary(t, input, baseText, base != nil, got)
	}
	return taken
}

// holdToBareLibrary is the oracle that shares no code with the shortcut: the library
// parses the base and the input, and its own getters give the components.
func holdToBareLibrary(t *testing.T, input, base string, hasBase bool, got URL) {
	t.Helper()
	// The library misreads some hosts: see [ascii-domain] and [ends-in-a-number]. It also has [caret-in-path].
	if misreadLabel.MatchString(input + " " + base) {
		return
	}
	want, err := library.Parse(input)
	if hasBase {
		want, err = library.ParseRef(base, input)
	}
	if err != nil {
		if got.Valid() {
			t.Fatalf("%q against %q: the shortcut gives %s; the library %v", input, base, got, err)
		}
		return
	}
	text := func(s string, _ bool) string { return s }
	byShortcut := []string{
		got.String(), text(got.Scheme()), text(got.Host()), text(got.Port()), got.Path(), text(got.Query()),
		text(got.Fragment()),
	}
	byLibrary := []string{
		want.Href(false), want.Scheme(), want.Hostname(), want.Port(), want.Pathname(), want.Query(), want.Fragment(),
	}
	if !slices.Equal(byShortcut, byLibrary) {
		t.Fatalf("%q against %q: the shortcut gives %q; the library %q", input, base, byShortcut, byLibrary)
	}
}

var misreadLabel = regexp.MustCompile(`(?i)xn--|[-+][0-9]|0x|\^`)

var shortcutBases = []string{
	"", "https://u:p@h:1/a/b?q#f", "http://_h", "http://[::1]/a/", "http://h/a//b/c/?q/r#f/g", "http://h/C:/a",
	"ws://h/a", "file:///C:/a", "x:/a", "x:a ?q",
}

func TestShortcutEqualsLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(most int, from string) string {
		options, picked := strings.Split(from, " "), ""
		for range random.IntN(most + 1) {
			picked += options[random.IntN(len(options))]
		}
		return picked
	}
	const tail = `/ / / a b . .. %2e %2E %41 % ? # : @ ' [ | \ ^ { } " < ! é 語 %2 e ` + "` \u0080 \ufdd0 \xc3 " + `  ` +
		"\t \x00"
	taken := 0
	for range 30_000 {
		host := pick(5, "a a example .com . - -- _ 0 1 0x x f xn--a xn--bcher-kva 192.0.2.1 A "+strings.Repeat("a", 60))
		absolute := cmp.Or(pick(1, "HTTP hTTp"), "http") + pick(1, "s") + "://" + host +
			pick(1, "   : :0 :80 :443 :080 :8080 :65535 :65536") + pick(1, "/ / ? #") + pick(4, tail)
		for _, input := range []string{
			absolute, strings.TrimLeft(absolute, "HTPhtps:"), " " + absolute + pick(2, "a / ? #") + " " + pick(1, "a"),
			pick(5, tail), pick(5, "../ ../ ./") + pick(3, tail),
			pick(1, "file: ws: x:") + pick(3, `/ \`) + pick(1, "u@ C: C|") + absolute[len("http://"):],
		} {
			if holdToLibrary(t, input, shortcutBases[random.IntN(len(shortcutBases))]) {
				taken++
			}
		}
	}
	for c := range 256 {
		for _, frame := range []string{
			"http://a_b.test/", "http://h/a_b", "http://h/?a_b", "http://h/#a_b", "http://h/_", "http://h_", "_", "_a",
			"a_", "/_a",
		} {
			holdToLibrary(t, strings.Replace(frame, "_", string([]byte{byte(c)}), 1), shortcutBases[1])
		}
	}
	for _, link := range []string{
		"", "../a", "./a", "../../../../a?b#c", "../", "../#f", "/wiki/Köln", "HTTP://H:80/a b?'{}#<", "//h/語",
	} {
		if !holdToLibrary(t, link, shortcutBases[1]) {
			t.Errorf("the shortcut leaves %q to the library", link)
		}
	}
	if taken < 5000 {
		t.Errorf("the shortcut took only %d inputs", taken)
	}
}

func FuzzShortcut(f *testing.F) {
	for _, base := range shortcutBases {
		f.Add("https://a-b.example:8080/a/%2f?q=[#f", base)
		f.Add("a/b?c#d", base)
	}
	f.Fuzz(func(t *testing.T, input, base string) { holdToLibrary(t, input, base) })
}
