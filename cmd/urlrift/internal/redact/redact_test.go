package redact_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/redact"
	"github.com/urlrift/urlrift/compare"
)

func TestText(t *testing.T) {
	for input, want := range map[string]string{
		"https://u:pw@h:1/a?k=v&flag&b64==#t=é&x": "https://u:**@h:1/a?k=*&****&*****#t=**&*",
		"https://u:pa/ss@a.example/":              "https://u:*****@a.example/",
		"https://u:p@s?s@a.example/?k=v":          "https://u:********************",
		"https://h/#/reset/token?l=en":            "https://h/#*****************",
		"https://u:#pw=x@h":                       "https://u:*******",
		"jdbc:sqlserver://h;Password=pw;a=b":      "jdbc:sqlserver://h;Password=**;a=b",
		"https://h/go/https://u:pw@g/":            "https://h/go/https://u:**@g/",
		"https://h:8443/@me":                      "https://h:8443/@me",
		"https://h/Talk:X/a@2x.png":               "https://h/Talk:X/a@2x.png",
		"u:pw@h/":                                 "u:**@h/",
		"jdbc:postgresql://u:pw@h/db":             "jdbc:postgresql://u:**@h/db",
		`HTTP:\\u:pw@h`:                           `HTTP:\\u:**@h`,
		"https://h:8080/a?to=u@h":                 "https://h:8080/a?to=***",
		"https://[::1]/@me":                       "https://[::1]/@me",
		"https://h/@me":                           "https://h/@me",
		"mailto:u@h":                              "mailto:u@h",
		"?q=%1B$B0&0=0!%1B(B&k=v":                 "?q=****************&k=*",
	} {
		if got := redact.Text(input); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

// The secrets are spelled in letters that the rest of a record does not have.
func TestNoSecretIsLeftInARecord(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	pick := func(options string) string {
		list := strings.Split(options, " ")
		return list[random.IntN(len(list))]
	}
	secret := func(punctuation string) string {
		return pick("ZQ ZQ  77 ZQ") + pick(punctuation) + "ZQ" + pick(punctuation) + "ZQ"
	}
	withSecrets := func() string {
		return pick("https:// https:// x:// // http: file:// blob:https://") + "u:" + secret(`  / \ @ : ? # % [ /../ é`) + "@" +
			pick("h H:443 [::1] ü") + pick(" / /a/../b /a|b") + pick(" ?k="+secret("  / ? @ : = ' | \xff")) + pick(" #k="+secret("  # | ?"))
	}
	for range 20_000 {
		r := compare.Compare(withSecrets(), nil)
		switch random.IntN(3) {
		case 0:
			r = compare.Compare(pick(" x ../é ?a=b #"), compare.NewBase(r.Input))
		case 1:
			r = compare.Compare(r.Input, compare.NewBase("https://h/"))
		}
		plain, masked := r.Record(), redact.Record(&r)
		text := string(masked.AppendJSON(nil))
		if strings.Contains(strings.ToUpper(text), "ZQ") || strings.Contains(text, "base64") {
			t.Fatalf("%q against %q leaks: %s", r.Input, plain.Base.Text, text)
		}
		if masked.Outcome != plain.Outcome || len(masked.Input) != len(plain.Input) || !reflect.DeepEqual(masked.Causes, plain.Causes) {
			t.Fatalf("%q: masking changed the result: %s", r.Input, text)
		}
	}
}
