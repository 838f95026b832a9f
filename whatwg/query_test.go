package whatwg_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/urlrift/urlrift/whatwg"
)

func TestParseEncoded(t *testing.T) {
	base, err := whatwg.NewBase("http://h/p?é")
	if err != nil {
		t.Fatal(err)
	}
	for _, tc := range []struct {
		encoding    whatwg.Encoding
		input, want string
	}{
		// The URL Standard's examples.
		{"shift_jis", "? ≡‽", "http://h/p?%20%81%DF%26%238253%3B [invalid-URL-unit]"},
		{"iso-2022-jp", "?¥", `http://h/p?%1B(J\%1B(B []`},

		{"windows-1252", "//é@h/é?é#é", "http://%C3%A9@h/%C3%A9?%E9#%C3%A9 [invalid-credentials]"},
		{"windows-1252", "?%C3%A9'é", "http://h/p?%C3%A9%27%E9 []"},
		{"windows-1252", " ?é\té ", "http://h/p?%E9%E9 [invalid-URL-unit]"},
		{"windows-1252", "?\xe2\x82", "http://h/p?%26%2365533%3B []"},
		{"windows-1252", "#?é", "http://h/p?%C3%A9#?%C3%A9 []"},
		{"windows-1252", "ftp://h?é", "ftp://h/?%E9 []"},
		{"windows-1252", "file:///?é", "file:///?%E9 []"},
		{"windows-1252", "ws://h?é", "ws://h/?%C3%A9 []"},
		{"windows-1252", "wss://h?é", "wss://h/?%C3%A9 []"},
		{"windows-1252", "mailto:a?é", "mailto:a?%C3%A9 []"},
		{"windows-1252", "http://?é", "fails: host-missing"},
		{"Latin1", "?€", "http://h/p?%80 []"},
		{"", "?é", "http://h/p?%C3%A9 []"},
		{"utf-16be", "?é", "http://h/p?%C3%A9 []"},
		{"utf-16le", "?é", "http://h/p?%C3%A9 []"},
		{"replacement", "?é", "http://h/p?%C3%A9 []"},
		{"iso-2022-jp", "?ああ‽a", "http://h/p?%1B$B$%22$%22%1B(B%26%238253%3Ba []"},
		{"iso-2022-jp", "?¥a‽~", `http://h/p?%1B(J\a%26%238253%3B%1B(B~ []`},
		{"iso-2022-jp", "?\x1b(J", "http://h/p?%26%2365533%3B(J [invalid-URL-unit]"},
		{"other", "?a", `unknown encoding "other" (try windows-1252, shift_jis or utf-16le)`},
	} {
		if got := answer(whatwg.ParseEncoded(tc.input, base, tc.encoding)); got != tc.want {
			t.Errorf("%q in %s: got %s, want %s", tc.input, tc.encoding, got, tc.want)
		}
	}
}

// Each case fails when x/text is mended, and its correction can go.
func TestEncoderCorrectionsAreRightAndStillNeeded(t *testing.T) {
	for _, tc := range []struct{ correction, encoding, character, standard string }{
		{"c1-controls", "windows-1252", "\u0081", "%81"},
		{"c1-controls", "iso-8859-8-i", "\u009f", "%9F"},
		{"c1-controls", "shift_jis", "\u0080", "%80"},
		{"big5-pointer", "big5", "À", "%26%23192%3B"},
		{"big5-pointer", "big5", "〃", "%A1%B2"},
		{"jis-substitutes", "shift_jis", "¥", `\`},
		{"jis-substitutes", "euc-jp", "‾", "~"},
		{"jis-substitutes", "euc-jp", "\u2212", "%A1%DD"},
		{"euc-jp-jis0212", "euc-jp", "é", "%26%23233%3B"},
		{"shift-jis-pointer", "shift_jis", "髙", "%FB%FC"},
		{"iso-2022-jp", "iso-2022-jp", "ｱ", "%1B$B%%22%1B(B"},
		{"gb18030-index", "gbk", "\ue000", "%AA%A1"},
		{"gb18030-index", "gbk", "ḿ", "%A8%BC"},
		{"gb18030-index", "gb18030", "\ufe10", "%A6%D9"},
		{"gb18030-index", "gb18030", "\ue5e5", "%26%2358853%3B"},
		{"gb18030-index", "gb18030", "\ue7c7", "%815%F47"},
	} {
		u, err := whatwg.ParseEncoded("http://h/?"+tc.character, nil, whatwg.Encoding(tc.encoding))
		if got, _ := u.Query(); err != nil || got != tc.standard {
			t.Errorf("[%s] %+q: got %s (%v), want %s", tc.correction, tc.character, got, err, tc.standard)
		}
		library, err := htmlindex.Get(tc.encoding)
		if err != nil {
			t.Fatal(err)
		}
		bytes, err := library.NewEncoder().String(tc.character)
		bothFail := err != nil && strings.HasPrefix(tc.standard, "%26%23")
		if bothFail || bytes == whatwg.PercentDecode(tc.standard) {
			t.Errorf("[%s] may no longer be needed for %+q in %s", tc.correction, tc.character, tc.encoding)
		}
	}
}
