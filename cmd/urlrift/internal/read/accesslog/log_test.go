package accesslog_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
	"github.com/urlrift/urlrift/compare"
)

func TestTheRequestLineWhereverItStands(t *testing.T) {
	testkit.CheckData(t, read.Log, []testkit.DataCase{
		{"", testkit.LogStart + `"GET /a HTTP/1.1" 200 1 "-" "GET /agent HTTP/1.1"`, "1:49 http://h/a"},
		{"", testkit.LogStart + `"get  /a b HTTP/1.1" 400 1`, "1:50 http://h/a b"},
		{"", testkit.LogStart + `"GET /a" 200 1`, "1:49 http://h/a"},
		{"", testkit.LogStart + `"/a HTTP/1.1" 400 1`, "1:45 http://h/a"},
		{"", testkit.LogStart + `"é.example" "GET /a HTTP/1.1" 200 1`, "1:61 http://h/a"},
		{"", testkit.LogStart + `"/a" 404 1`, "1:45 http://h/a"},
		{"", `- "" [25/Dec/2026:10:00:00 +0000] "GET /a HTTP/1.1" 401 1`, "1:40 http://h/a"},
		{"", `[2026-12-25T10:00:00.000Z] "GET /a HTTP/2" 200 - 0 5`, "1:33 http://h/a"},
		{"", strings.Repeat("\x00", 100) + testkit.LogStart + `"GET /a HTTP/1.1" 200 1`, "1:149 http://h/a"},
		{"", testkit.HAProxyStart + `"GET /a\b#22#C3#A9#23 HTTP/1.1"`, `1:116 http://h/a\b"é#`},
		{"", testkit.LogStart + `"GET /a#22\xC3\xA9 HTTP/1.1" 200 1`, `1:49 http://h/a#22é`},
		{"", testkit.BalancerStart + `"GET https://a.example:443/b HTTP/2.0" "agent" - -`, "1:97 https://a.example/b"},
		{
			"", testkit.LogStart + "\"GET /a HTTP/1.1\" 200 1\r" + testkit.LogStart + "\"GET /b HTTP/1.1\" 200 1\n",
			"1:49 http://h/a|2:49 http://h/b",
		},
	})
}

func TestLogNoiseIsSetAside(t *testing.T) {
	testkit.CheckData(t, read.Log, []testkit.DataCase{
		{"", testkit.LogStart + `"-" 408 0 "http://r/" "GET /agent HTTP/1.1"`, "1 empty request"},
		{"", testkit.LogStart + `"" 400 0 "-" "-"`, "1 empty request"},
		{"", testkit.LogStart + `"-"`, "1 empty request"},
		{"", testkit.HAProxyStart + `"<BADREQ>"`, "1 empty request"},
		{"", testkit.BalancerStart + `"- - - " "-" - -`, "1 empty request"},
		{"", testkit.BalancerStart + `"- https://lb.example:443- -" "-" - -`, "1 empty request"},
		{"", testkit.LogStart + `"\x16\x03\x01\x02\x00 \x01" 400 157 "-" "-"`, "1 non-HTTP request"},
		{"", testkit.LogStart + `"\n" 400 157`, "1 non-HTTP request"},
		{"", testkit.LogStart + `"t3 12.1.2\n" 400 157`, "1 non-HTTP request"},
		{"", testkit.LogStart + `"SSH-2.0-Go" 400 157`, "1 non-HTTP request"},
		{"", testkit.LogStart + `"OPTIONS / RTSP/1.0" 400 157`, "1 non-HTTP request"},
		{"", testkit.LogStart + `"GET  HTTP/1.1" 400 157`, "1 non-HTTP request"},
		{"", testkit.LogStart + `"27;wget%20http://%s:%d/Mozi.m HTTP/1.0" 400 157`, "1 non-HTTP request"},
		{"", testkit.LogStart + `"{\x22id\x22: 1, \x22url\x22: \x22stratum://x\x22}" 400 157`, "1 non-HTTP request"},
		{"", testkit.LogStart + `"quit" 200 157 "-" "-"`, "1 non-HTTP request"},
		{"", testkit.LogStart + `"PRI * HTTP/2.0" 400 157`, "1 * request"},
		{"", `lb haproxy[1]: Server app/a is DOWN, info: "Connection refused"`, "1 server message"},
		{"", `lb haproxy[1]: [NOTICE]   (1) : path to executable is /usr/sbin/haproxy`, "1 server message"},
	})
}

func TestALogLineThatMayHideATargetIsAProblem(t *testing.T) {
	const noRequestLine = "1 problem: no request line in quote"
	testkit.CheckData(t, read.Log, []testkit.DataCase{
		{"", testkit.LogStart + `GET /a 200 "-" "agent"`, noRequestLine},
		{"", testkit.LogStart + `"GET" 200 1 "/a"`, "1 problem: the request target is ne"},
		{"", testkit.HAProxyStart + `"GET /a`, noRequestLine},
		{"", testkit.LogStart + `"GET /a` + testkit.LogStart + `"GET /b HTTP/1.1" 200 1`, noRequestLine},
		{
			"", testkit.LogStart + `"GET /a HTTP/1.1" 200 1` + testkit.LogStart + `"GET /b HTTP/1.1" 200 1`,
			"1 problem: two requests stand on on",
		},
		{"", testkit.LogStart + `"a.example GET /a HTTP/1.1" 404 1`, "1 problem: the request target is ne"},
		{"", `{"request":"GET /a HTTP/1.1"}`, "1 problem: a log in JSON needs --co"},
	})
}

func TestARelativeTargetIsResolvedAgainstTheOrigin(t *testing.T) {
	r := &read.Reader{Base: compare.NewBase("http://h/folder/")}
	log := testkit.LogStart + `"GET login.cgi HTTP/1.0" 400 1` + "\n" + testkit.LogStart + `"GET \\a HTTP/1.1" 400 1`
	got := testkit.LinksWithColumns(r, read.File{Format: read.Log}, log)
	want := []string{"1:49 login.cgi <- http://h/", `2:49 \a <- http://h/`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLogsInJSON(t *testing.T) {
	testkit.CheckData(t, read.Log, []testkit.DataCase{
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
		{"u", testkit.LogStart + `"GET /a HTTP/1.1" 200 1`, "1:49 http://h/a"},
		{"request.url", `{"request":{"uri":"/a"}}`, `1 problem: no string under "request`},
		{"uri", `{"request":{"uri":"/a"}}`, `1 server message|failure: nothing stands under the`},
	})
}
