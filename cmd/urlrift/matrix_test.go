package main

import (
	"strings"
	"testing"
)

// Parsers cut these in many ways, so parts of a secret turn up in every field.
func TestNoMatrixShowsASecret(t *testing.T) {
	skipIfShort(t)
	need(t, "python3")
	need(t, "node")
	var inputs []string
	for _, start := range []string{"https://", " //", "https//", "http://CORP/", "postgres://", ""} {
		for punctuation := range strings.SplitSeq(` / \ @ : ? # % ; ?a= #a= /../ é [`, " ") {
			for _, end := range []string{"h/a b", "H:443/?k=ZQ", "[::1#ZQ", "h/;k=ZQ"} {
				inputs = append(inputs, start+"u:ZQ"+punctuation+"ZQ@"+end, start+"u:77"+punctuation+"ZQ@"+end)
			}
		}
	}
	inputs = append(inputs, "https://u:"+strings.Repeat("ZQ", 2<<20)+"@h")
	for _, format := range []string{"text", "markdown", "json", "jsonl"} {
		for _, base := range []string{"--from=lines", "--base=https://u:ZQ@h/?k=ZQ"} {
			out := urlrift(t, 0, strings.Join(inputs, "\n"), "matrix", "--redact", "--parser=net/url,nlnwa,python,node-legacy,rfc", "--format", format, base, "-")
			if i := strings.Index(strings.ToUpper(out), "ZQ"); i >= 0 {
				t.Errorf("%s shows a secret: %s", format, out[max(i-400, 0):i+2])
			}
			if !strings.Contains(out, "redacted") {
				t.Errorf("%s does not say that it is redacted", format)
			}
		}
	}
}
