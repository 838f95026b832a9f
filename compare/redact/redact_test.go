package redact_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
)

func TestTheMaskOfRedact(t *testing.T) {
	for input, want := range map[string]string{
		"https://u:pw@h:1/a?k=v&flag&b64==#t=é&x": "https://u:**@h:1/a?k=*&****&*****#t=**&*",
		"https://u:pa/ss@a.example/":              "https://u:*****@a.example/",
		"https://u:p@s?s@a.example/?k=v":          "https://u:********************",
		"https://h/#/reset/token?l=en":            "https://h/#*****************",
		" //u:pw@h/":                              " //u:**@h/",
		"https//u:pw@h/":                          "https//u:**@h/",
		"http://CORP/u:pw@h":                      "http://CORP/u:**@h",
		"postgres://u:p@ss#x=9@h/a b":             "postgres://u:**************",
		"https://u:12?ab=c@h":                     "https://u:*********",
		"jdbc:sqlserver://h;Password=p&w=;a=b":    "jdbc:sqlserver://h;Password=********",
		"?q=%1B$B0&0=0!%1B(B":                     "?******************",
		"/a;jsessionid=1F":                        "/a;jsessionid=**",
		"https://h/go/https://u:pw@g/":            "https://h/go/https:******@g/",
		"https://u:1pw/x":                         "https://u:*****",
		"http://[::1]:80/a:b":                     "http://[::1]:80/a:b",
		"https://u@x:pw":                          "https://*@x:**",
		"u:pw@h/":                                 "u:**@h/",
		"https://h/@me":                           "https://h/@me",
		"https://TOKEN@h/":                        "https://*****@h/",
		"https://TOKEN:@h/":                       "https://*****:@h/",
		"/go/https://TOKEN@h":                     "/go/https:*******@h",
		"https://u:p=w@h/a":                       "https://u:***@h/a",
		"/a&password=p/w?k=v":                     "/a&password=*******",
		"/r%3Ftoken=abc":                          "/r%3Ftoken=***",
		"/r%253ftoken%253dabc":                    "/r%253f*************",
		"/token=abc/x":                            "/token=*****",
		"/r/https%3A%2F%2Fu%3Apw%40h":             "/r/https%3A%2F%2F******%40h",
		"https://u%3Apw%40h/":                     "https://******%40h/",
		"/Q&A/":                                   "/Q&A/",
		"?dG9rZW4=/x&utm_source=a&pageId=2":       "?**********&utm_source=*&pageId=*",
		";token=;a=b":                             ";**********",
		"https://h:8443/a":                        "https://h:8443/a",
	} {
		if got := redact.Secrets.Text(input); got != want {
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
		const punctuation = `  / \ @ : ? # % [ ] /../ é ; = & ?a= #a= &a= ;a= ' | // ` + "\t \xff"
		start := pick("https:// https:// x:// // http: " +
			"file:// blob:https:// https// http://CORP/ jdbc:x:// https:\\\\ /go/https:// \t// http://[")
		password := pick(" u:" + secret(punctuation) + "@ u@x:" + secret(punctuation) + "@")
		if strings.HasSuffix(start, "://") && random.IntN(4) == 0 {
			password = "ZQ" + pick(`  \ @ % é = & |`) + "ZQ" + pick("@ :@") // a token as the user name
		}
		return start + password + pick("h H:443 [::1] ü") + pick(" / /a/../b /a|b") +
			pick("  "+pick(";k= &k= %3Fk= /k=")+secret(punctuation)) +
			pick(" ?k="+secret("  / ? @ : = ' | ; \xff")) + pick(" #k="+secret("  # | ? ; @"))
	}
	for range 20_000 {
		r := compare.Compare(withSecrets(), nil)
		switch random.IntN(3) {
		case 0:
			r = compare.Compare(pick(" x ../é ?a=b #"), compare.NewBase(r.Input))
		case 1:
			r = compare.Compare(r.Input, compare.NewBase("https://h/"))
		}
		plain, masked := r.Record(), redact.New(redact.Secrets).Record(&r, "")
		text := string(masked.AppendJSON(nil))
		if strings.Contains(strings.ToUpper(text), "ZQ") || strings.Contains(text, "base64") {
			t.Fatalf("%q against %q leaks: %s", r.Input, plain.Base.Text, text)
		}
		if strings.Contains(masked.Portable.Text, "*") {
			t.Fatalf("%q: masked text is offered as the spelling to write: %s", r.Input, text)
		}
		if masked.Outcome != plain.Outcome || len(masked.Input) != len(plain.Input) ||
			!reflect.DeepEqual(masked.Causes, plain.Causes) {
			t.Fatalf("%q: masking changed the result: %s", r.Input, text)
		}
	}
}

func TestTheDefaultMask(t *testing.T) {
	for input, want := range map[string]string{
		"https://u:pw@h/?k=v":                            "https://u:**@h/?k=v",
		"https:u:pw@h":                                   "https:u:**@h",
		`\\u:pw@h`:                                       `\\u:**@h`,
		`https://h:80\@other/`:                           `https://h:***@other/`,
		"https://h:80/a@b":                               "https://h:80/a@b",
		"https://TOKEN@h/":                               "https://*****@h/",
		"https://TOKEN:@h/":                              "https://*****:@h/",
		`https://example.test\@other.example/`:           `https://example.test\@other.example/`,
		"https://h/?token=abc&q=v#access_token=abc":      "https://h/?token=***&q=v#access_token=***",
		"https://h/?monkey=a&apiKey=b&X-Amz-Signature=c": "https://h/?monkey=a&apiKey=*&X-Amz-Signature=*",
		"/?AWSKey=a&SSHkey=b&DBPass2=c&MONKEY=d":         "/?AWSKey=*&SSHkey=*&DBPass2=*&MONKEY=d",
		"jdbc:sqlserver://h;user=u;Password=p&w;a=b":     "jdbc:sqlserver://h;user=u;Password=***;a=b",
		"postgres://h/d?password=p#w&ssl=1":              "postgres://h/d?password=***&ssl=1",
		"/a;jsessionid=1F?q=v":                           "/a;jsessionid=**?q=v",
		"/r?next=%2Fa%3Ftoken%3Dabc":                     "/r?next=%2Fa%3Ftoken%3D***",
		"/r?next=https%3A%2F%2Fu%3Apw%40h":               "/r?next=https%3A%2F%2Fu%3A**%40h",
		"/r?next=https://TOKEN@h/":                       "/r?next=https://*****@h/",
		"https://a.example;key=@b.example/":              "https://**************@b.example/",
		"https://h/key=a/b c;jsessionid=1F/d":            "https://h/key=*/b c;jsessionid=**/d",
		"Endpoint=https://h;AccountKey=a/b==;c=d":        "Endpoint=https://h;AccountKey=*****;c=d",
		"https://u:p#w@h/":                               "https://u:***@h/",
		"jdbc:x://u:pw@h/":                               "jdbc:x://u:**@h/",
		"mailto:a@b.example":                             "mailto:a@b.example",
	} {
		if got := redact.Credentials.Text(input); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func TestTheDefaultMaskOnAnInputPastALimit(t *testing.T) {
	long := strings.Repeat("z", 9000)
	for input, isShown := range map[string]bool{"http://" + long + "/": true, "http://" + long + "@h/": false} {
		record := redact.New(redact.Credentials).Record(new(compare.Compare(input, nil)), "")
		if strings.Contains(record.Input, "zzz") != isShown {
			t.Errorf("got %s", record.Input)
		}
	}
}

func TestAMessageMayQuoteAnyPassword(t *testing.T) {
	for message, want := range map[string]string{
		"parsing https://u:it's@h/ failed":     "parsing https://u:****@h/ failed",
		`bad URL 'https://u:a "b"@h/' here`:    `bad URL 'https://u:*****@h/' here`,
		`"https://h/?token=a'b" is bad`:        `"https://h/?token=***" is bad`,
		"bad 'https:u:pw@h/' and '//TOKEN@h/'": "bad 'https:u:**@h/' and '//*****@h/'",
		"bad 'https://u:p?w@h/'":               "bad 'https://u:***@h/'",
		"see https://h/ or write to a@b":       "see https://h/ or write to a@b",
	} {
		if got := redact.Credentials.Message(message); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
