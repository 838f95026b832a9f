package output_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress"
)

// The secrets are spelled with ZQ, which nothing else in an output has.
func TestNoOutputShowsASecret(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 12))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	punctuation := strings.Split(`  / \ @ : ? # % ; = & ?a= #a= /../ é | " ' , [`, " ")
	secret := func() string {
		return pick("ZQZQ", "77") + pick(punctuation...) + "ZQZQ" + pick(punctuation...) + "ZQZQ"
	}
	var inputs []string
	for range 1000 {
		start := pick("https://", " //", "https//", "http://CORP/", "postgres://", "", "jdbc:x://")
		inputs = append(inputs,
			start+"u:"+secret()+"@"+pick("h", "H:443", "[::1")+pick("", "/a b", `/a\b`)+
				pick("", "?k=ZQZQ", "#ZQZQ", ";k=ZQZQ"))
		inputs = append(inputs,
			pick("https://", "//", "x://")+pick("", "ZQZQ@", "ZQZQ:@")+"H/a|"+
				pick("&k=", "%3Fk=", "%253fk%253d", "/k=")+secret())
		inputs = append(inputs,
			"https://H/"+pick("?", "#", ";", "?a=b&")+pick("ZQZQ9xZQZQ", "ZQZQ")+
				pick("=;", "=?", "==", "=%3D", "= ", "=,")+"k=ZQZQ")
	}
	// These are refused, and the reader does not hold the second as far as its "@".
	inputs = append(inputs, "https://u:"+strings.Repeat("ZQZQ", 400_000)+"@h",
		"https://u:"+strings.Repeat("ZQZQ", 1_000_000)+"@h")

	for _, format := range output.Report.Names() {
		for _, base := range []string{"", "https://u:ZQZQ@h/?k=ZQZQ"} {
			out := command{stdin: strings.Join(inputs, "\n"), base: base, Options: masking(redact.Secrets)}.report(t, 0,
				format)
			mustBeRedacted(t, format, out, "ZQZQ")
		}
	}
}

func mustBeRedacted(t *testing.T, format output.Format, out, secret string) {
	t.Helper()
	if i := strings.Index(strings.ToUpper(out), secret); i >= 0 {
		t.Errorf("%s shows a secret: %s", format, out[max(i-400, 0):i+len(secret)])
	}
	if !strings.Contains(out, "redacted") {
		t.Errorf("%s does not say that it is redacted", format)
	}
}

// Parsers cut these in many ways, so parts of a secret turn up in every field.
func TestNoOutputOnParsersShowsASecret(t *testing.T) {
	testkit.Long(t)
	testkit.Need(t, "python3")
	testkit.Need(t, "node")
	var inputs []string
	for _, start := range []string{"https://", " //", "https//", "http://CORP/", "postgres://", ""} {
		for punctuation := range strings.SplitSeq(` / \ @ : ? # % ; ?a= #a= /../ é [`, " ") {
			for _, end := range []string{"h/a b", "H:443/?k=ZQ", "[::1#ZQ", "h/;k=ZQ"} {
				inputs = append(inputs, start+"u:ZQ"+punctuation+"ZQ@"+end, start+"u:77"+punctuation+"ZQ@"+end)
			}
		}
	}
	inputs = append(inputs, "https://u:"+strings.Repeat("ZQ", 2<<20)+"@h")
	inputs = append(inputs, "https://ZQ@H/", "https://h/a|b&k=ZQ", "https://h/r%3Fk=ZQ|", "https://h/?ZQ|ZQ")
	set := openParsers(t, "net/url", "nlnwa", "python", "node-legacy", "rfc")
	for _, format := range output.Matrix.Names() {
		for _, base := range []string{"", "https://u:ZQ@h/?k=ZQ"} {
			c := command{stdin: strings.Join(inputs, "\n"), base: base, Options: masking(redact.Secrets)}
			mustBeRedacted(t, format, c.matrix(t, set, format), "ZQ")
			// One letter is enough, since shrinking cuts a secret down.
			profile := c.probe(t, set[0], regress.WHATWG, format)
			mustBeRedacted(t, format, strings.ReplaceAll(profile, string(regress.Normalization), ""), "Z")
			mustBeRedacted(t, format, c.migrate(t, set[0], set[4], format), "ZQ")
		}
	}
}

func TestAPublishedFormatShowsNoPassword(t *testing.T) {
	inputs := []string{
		"https://u:ZQ@H/?k=v w", `https://u:ZQ@h\@other/`, `https:\\u:ZQ@h/`, "x://u:ZQ|@h/", "https://u:Z\tQ@h:x/",
		"a b", "https://u:" + strings.Repeat("ZQ", 5000) + "@h/",
	}
	for _, format := range []output.Format{"github", "sarif"} {
		c := command{stdin: strings.Join(inputs, "\n"), base: "https://u:ZQ@H/", Options: masking(redact.Credentials)}
		if out := c.report(t, 0, format); strings.Contains(out, ":Z") || !strings.Contains(out, "https://u:**@H/?k=v") {
			t.Errorf("%s: %s", format, out)
		}
	}
}
