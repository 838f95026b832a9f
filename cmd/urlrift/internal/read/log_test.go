package read_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/compare"
)

func TestTheRequestLineWhereverItStands(t *testing.T) {
	checkData(t, read.Log, []dataCase{
		{"", logStart + `"GET /a HTTP/1.1" 200 1 "-" "GET /agent HTTP/1.1"`, "1:49 http://h/a"},
		{"", logStart + `"get  /a b HTTP/1.1" 400 1`, "1:50 http://h/a b"},
		{"", logStart + `"GET /a" 200 1`, "1:49 http://h/a"},
		{"", logStart + `"/a HTTP/1.1" 400 1`, "1:45 http://h/a"},
		{"", logStart + `"é.example" "GET /a HTTP/1.1" 200 1`, "1:61 http://h/a"},
		{"", logStart + `"/a" 404 1`, "1:45 http://h/a"},
		{"", `- "" [25/Dec/2026:10:00:00 +0000] "GET /a HTTP/1.1" 401 1`, "1:40 http://h/a"},
		{"", `[2026-12-25T10:00:00.000Z] "GET /a HTTP/2" 200 - 0 5`, "1:33 http://h/a"},
		{"", strings.Repeat("\x00", 100) + logStart + `"GET /a HTTP/1.1" 200 1`, "1:149 http://h/a"},
		{"", haproxyStart + `"GET /a\b#22#C3#A9#23 HTTP/1.1"`, `1:116 http://h/a\b"é#`},
		{"", logStart + `"GET /a#22\xC3\xA9 HTTP/1.1" 200 1`, `1:49 http://h/a#22é`},
		{"", balancerStart + `"GET https://a.example:443/b HTTP/2.0" "agent" - -`, "1:97 https://a.example/b"},
		{
			"", logStart + "\"GET /a HTTP/1.1\" 200 1\r" + logStart + "\"GET /b HTTP/1.1\" 200 1\n",
			"1:49 http://h/a|2:49 http://h/b",
		},
	})
}

func TestLogNoiseIsSetAside(t *testing.T) {
	checkData(t, read.Log, []dataCase{
		{"", logStart + `"-" 408 0 "http://r/" "GET /agent HTTP/1.1"`, "1 empty request"},
		{"", logStart + `"" 400 0 "-" "-"`, "1 empty request"},
		{"", logStart + `"-"`, "1 empty request"},
		{"", haproxyStart + `"<BADREQ>"`, "1 empty request"},
		{"", balancerStart + `"- - - " "-" - -`, "1 empty request"},
		{"", balancerStart + `"- https://lb.example:443- -" "-" - -`, "1 empty request"},
		{"", logStart + `"\x16\x03\x01\x02\x00 \x01" 400 157 "-" "-"`, "1 non-HTTP request"},
		{"", logStart + `"\n" 400 157`, "1 non-HTTP request"},
		{"", logStart + `"t3 12.1.2\n" 400 157`, "1 non-HTTP request"},
		{"", logStart + `"SSH-2.0-Go" 400 157`, "1 non-HTTP request"},
		{"", logStart + `"OPTIONS / RTSP/1.0" 400 157`, "1 non-HTTP request"},
		{"", logStart + `"GET  HTTP/1.1" 400 157`, "1 non-HTTP request"},
		{"", logStart + `"27;wget%20http://%s:%d/Mozi.m HTTP/1.0" 400 157`, "1 non-HTTP request"},
		{"", logStart + `"{\x22id\x22: 1, \x22url\x22: \x22stratum://x\x22}" 400 157`, "1 non-HTTP request"},
		{"", logStart + `"quit" 200 157 "-" "-"`, "1 non-HTTP request"},
		{"", logStart + `"PRI * HTTP/2.0" 400 157`, "1 * request"},
		{"", `lb haproxy[1]: Server app/a is DOWN, info: "Connection refused"`, "1 server message"},
		{"", `lb haproxy[1]: [NOTICE]   (1) : path to executable is /usr/sbin/haproxy`, "1 server message"},
	})
}

func TestALogLineThatMayHideATargetIsAProblem(t *testing.T) {
	const noRequestLine = "1 problem: no request line in quote"
	checkData(t, read.Log, []dataCase{
		{"", logStart + `GET /a 200 "-" "agent"`, noRequestLine},
		{"", logStart + `"GET" 200 1 "/a"`, "1 problem: the request target is ne"},
		{"", haproxyStart + `"GET /a`, noRequestLine},
		{"", logStart + `"GET /a` + logStart + `"GET /b HTTP/1.1" 200 1`, noRequestLine},
		{
			"", logStart + `"GET /a HTTP/1.1" 200 1` + logStart + `"GET /b HTTP/1.1" 200 1`,
			"1 problem: two requests stand on on",
		},
		{"", logStart + `"a.example GET /a HTTP/1.1" 404 1`, "1 problem: the request target is ne"},
		{"", `{"request":"GET /a HTTP/1.1"}`, "1 problem: a log in JSON needs --co"},
	})
}

func TestARelativeTargetIsResolvedAgainstTheOrigin(t *testing.T) {
	r := &read.Reader{Base: compare.NewBase("http://h/folder/")}
	log := logStart + `"GET login.cgi HTTP/1.0" 400 1` + "\n" + logStart + `"GET \\a HTTP/1.1" 400 1`
	got := linksWithColumns(r, read.File{Format: read.Log}, log)
	want := []string{"1:49 login.cgi <- http://h/", `2:49 \a <- http://h/`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLogsInJSON(t *testing.T) {
	checkData(t, read.Log, []dataCase{
		{
			"request.uri", `{"msg":"started"}` + "\n" + `{"request":{"uri":"//a"},"base":"x:/"}`,
			"1 server message|2:20 http://h//a",
		},
		{
			"request", `{"request":"GET http://a/ HTTP/1.1"}` + "\n" + `{"request":"GET /a\u0020b HTTP/1.1"}`,
			"1:17 http://a/|2:17 http://h/a b",
		},
		{"u", `[{"u":"/a"},{"u":""},{"u":"-"},{"u":null},{"u":"*"},{"u":"192.0.2.1:443"},{"u":"\u0016\u0003"}]`,
			"1:8 http://h/a|1 empty request|1 empty request|1 empty request|1 * request|1 CONNECT request|" +
				"1 non-HTTP request"},
		{"u", `{"u":"a b"}`, "1 problem: the request target is ne"},
		{"u", logStart + `"GET /a HTTP/1.1" 200 1`, "1:49 http://h/a"},
		{"request.url", `{"request":{"uri":"/a"}}`, `1 problem: no string under "request`},
		{"uri", `{"request":{"uri":"/a"}}`, `1 server message|failure: nothing stands under the`},
	})
}
