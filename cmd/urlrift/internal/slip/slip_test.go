package slip_test

import (
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/slip"
	"github.com/urlrift/urlrift/compare"
)

func TestEachKindFindsItsExampleAndNotItsLookAlike(t *testing.T) {
	for _, kind := range slip.Kinds {
		if found := slip.Find(kind.Example, slip.InMarkdown); found == nil || found.ID != kind.ID {
			t.Errorf("%s: got %v", kind.Example, found)
		}
		if found := slip.Find(kind.LookAlike, slip.InMarkdown); found != nil {
			t.Errorf("%s: got %v", kind.LookAlike, found)
		}
	}
}

func TestWhatWasMeant(t *testing.T) {
	for link, want := range map[string]string{
		"a.md###b":                           "a.md#b",
		"%22https://h/x%22":                  "https://h/x",
		"((https://h/Tide_(film)))":          "https://h/Tide_(film)",
		"%5Ba%5D(https://h/)":                "https://h/",
		"https://tide.example%EF%BC%8C%E6":   "https://tide.example",
		"http://localhost:8080。欢迎":           "http://localhost:8080",
		"http://https//h/":                   "https://h/",
		"www.example.test":                   "https://www.example.test",
		"postgres://app:k7@W#x9@db:5432/a":   "postgres://app:k7%40W%23x9@db:5432/a",
		"redis://:a/b?c@db?user=a@b":         "redis://:a%2Fb%3Fc@db?user=a@b",
		"mongodb://u:p@a:1,b:2/db?user=a@b":  "",
		"postgres://u:p@db.example/a@b":      "",
		"https://registry.example:8/@a/b@1":  "",
		"http://https.example/":              "",
		"https://h/a，b":                      "",
		"[https://h/x](https://h/x)":         "https://h/x",
		"https://https://h/##a":              "https://h/#a",
		"https://tide.example。":              "https://tide.example",
		`URL="postgres://u:9/a#b@db"`:        `URL="postgres://u:9%2Fa%23b@db"`,
		"jdbc:mysql://u:p@ss/x@db/a":         "jdbc:mysql://u:p%40ss%2Fx@db/a",
		"amqp://u:p@rabbit/vhost@x":          "",
		"smtp://u:p@h?from.addr=a@b.example": "",
		"postgres://u:p@[::1]:5432/a@b.c":    "",
		"irc://irc.example/##rust":           "",
		"https://www。例子。com/":                "",
		"##":                                 "",
	} {
		got := ""
		if found := slip.Find(link, slip.InDocument); found != nil {
			got = found.Meant
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", link, got, want)
		}
	}
	if slip.Find("www.example.test/docs", slip.InList) != nil {
		t.Error("a list may hold bare hosts")
	}
}

func TestTheQuickTestMissesNoSlipOnWhichTheFramesAgree(t *testing.T) {
	base := compare.NewBase("https://docs.example/a/")
	for _, link := range []string{
		"WWW.example.test/docs", "%5Ba/b%5D(https://h/x)", "http://https//h/", "https://http//h/",
		"postgres://app:5/a@db.example/shop", "httpd://app:5/a@db.example/shop",
	} {
		if compare.Compare(link, base).Outcome != compare.Agree || slip.Find(link, slip.InDocument) == nil {
			t.Errorf("%s is no case of this test", link)
		}
		if !slip.MayBeIn(link) {
			t.Errorf("%s is missed", link)
		}
	}
}
