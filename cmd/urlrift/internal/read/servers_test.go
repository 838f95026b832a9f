package read_test

import (
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
)

func TestNoCharacterIsMadeUp(t *testing.T) {
	const envoy, traefik = `[2026-12-25T10:00:00.000Z] `, ` 404 1 "-" "-" 7 "web@file" "http://10.0.0.1" 3ms`
	const s3 = `owner bucket [03/Mar/2026:08:10:11 +0000] 192.0.2.9 - 11AA REST.GET.OBJECT a `
	const clf = ` 200 2750 "" "" 33317 123 "in" "app" "a" 10 0 30 69 109 ---- 1 1 1 1 0 0 0 "" ""`
	checkData(t, read.Log, []dataCase{
		{"", s3 + `"GET /" HTTP/1.1" 403 AccessDenied 243 - 8 - "-" "curl"`, `1:83 http://h/"`},
		{"", s3 + `"GET /a\\b" 200 x HTTP/1.1" 403 AccessDenied 243`, `1:83 http://h/a\\b" 200 x`},
		{"", logStart + `"GET /a"\b HTTP/1.1" 200 1`, `1:49 http://h/a"\b`},
		{"", logStart + `"GET /#C3#A9#23a HTTP/1.1"` + clf, `1:49 http://h/é#a`},
		{"", envoy + `"GET /a\new\\b HTTP/1.1" 400 - 0`, `1:33 http://h/a\new\\b`},
		{"", envoy + `"GET /a?q={"k":"v"} HTTP/1.1" 200 - 0 "-"`, `1:33 http://h/a?q={"k":"v"}`},
		{"", envoy + `"GET /a\" HTTP/1.1" 200 - 0 "-"`, `1:33 http://h/a\"`},
		{"", logStart + `"GET /a\tb\x22 HTTP/1.1"` + traefik, `1:49 http://h/a\tb\x22`},
		{"", logStart + `"GET /a"b HTTP/1.1"` + traefik, `1:49 http://h/a"b`},
		{"", logStart + `"GET /dir\new HTTP/1.1" 200 1`, `1:49 http://h/dir\new`},
		{"", logStart + `"GET /a\\b\x64 HTTP/1.1" 200 1`, `1:49 http://h/a\\b\x64`},
		{"", logStart + `"GET /a\\new HTTP/1.1" 200 1`, `1:49 http://h/a\new`},
		{"", logStart + `"GET /\xc3\xa9\t HTTP/1.1" 200 1`, "1:49 http://h/é\t"},
		{"", envoy + `"GET - HTTP/1.1" 400 - 0`, "1 empty request"},
		{"", balancerStart + `"OPTIONS http://a.example:80* HTTP/1.1" "-"`, "1 * request"},
		{"", `web "GET /a\tb HTTP/1.1" 400`, `1:10 http://h/a\tb`},
	})
}

func TestARequestThatWasCutShort(t *testing.T) {
	long := "/" + strings.Repeat("a", 1000)
	checkData(t, read.Log, []dataCase{
		{"", logStart + `"GET /a%2" 414 1`, "1 cut request|1:49 http://h/a"},
		{"", logStart + `"GET /a|\xC3" 414 1`, "1 cut request|1:49 http://h/a|"},
		{"", logStart + `"GET /a%2" 200 1`, "1:49 http://h/a%2"},
		{"", haproxyStart + `"GET ` + long + `%"`, "1 cut request|1:116 http://h" + long},
		{"", haproxyStart + `"GET ` + long + ` HT`, "1 cut request|1:116 http://h" + long},
	})
}

func TestTheW3CFormat(t *testing.T) {
	const (
		cloudFront = "#Fields: x-edge-location cs-uri-stem cs-uri-query\n"
		iis        = "#Software: Microsoft Internet Information Services 10.0\n#Fields: " +
			"cs-method cs-uri-stem cs-uri-query\n"
	)
	checkData(t, read.Log, []dataCase{
		{"", cloudFront + "A\t/a\t-\nA\t/b\tc[]=%20", "1 log directive|2:3 http://h/a|3:3 http://h/b?c[]=%20"},
		{"", "#Fields: cs(A) cs-uri cs(B)\n" + `"a ""b"" c" "/d" "e f"`, "1 log directive|2:14 http://h/d"},
		{"", cloudFront + "A\t/a%2520%7C\tu=%2520%26", "1 log directive|2:3 http://h/a%20|?u=%2520%26"},
		{
			"", iis + "GET /é/100%+a b=é||12|800a000d|Type_mismatch",
			"1 log directive|2 log directive|3:5 http://h/%C3%A9/100%25+a?b=é|",
		},
		{
			"", "#Fields: cs-uri\n/a?b\n#Fields: n cs-uri\n1 /c\n/d",
			"1 log directive|2:1 http://h/a?b|3 log directive|4:3 http://h/c|5 problem: 1 values, where #Fields ",
		},
	})
	got := located(read.Log, "", strings.NewReader(cloudFront+strings.Repeat("A\t/a\t-\n", 30_000)))
	if strings.Count(got, "http://h/a") != 30_000 {
		t.Error("the fields do not hold for the whole of a long file")
	}
}
