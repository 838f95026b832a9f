package parsers_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
	"github.com/urlrift/urlrift/compare/regress"
)

const exampleAdapter = "python3 ../../../../testdata/adapter.py"

// openBuiltIn treats a missing runtime as need does.
func openBuiltIn(t *testing.T, name parsers.Name) *parsers.Parser {
	t.Helper()
	p, err := parsers.Open(name, time.Minute)
	if errors.Is(err, parsers.ErrNotInstalled) {
		t.Log(err)
		testkit.Need(t, "the runtime of "+string(name))
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p
}

// On these the frames agree, and only a getter could make a parser seem not to.
var plainInputs = []regress.Input{
	{Text: "https://example.test/"}, {Text: "http://u:p@[::1]:8080/a%2Fb?q%20r#f%20g"}, {Text: "http://u@192.0.2.1:0/"},
	{Text: "http://a_b.example:81/"}, {Text: "http://u:p@a_b.example/"}, {Text: "http://u%40v@h/"},
	{Text: "http://h/?"}, {Text: "http://h/#"},
	{Text: "ftp://h/a/b"}, {Text: "ftp://h/a;type=i"}, {Text: "imap://u:p@h/a"}, {Text: "ws://h/a?b"},
	{Text: "x://h/a"}, {Text: "file:///a"},
	{Text: "urn:a:b"}, {Text: "mailto:a@b.example?subject=c#d"}, {Text: "x://A%C3%A9:0/"},
	{Text: "../c?q", Base: regress.Some("https://h/a/b")}, {Text: "//g/c#f", Base: regress.Some("https://h/a/b")},
}

// These are the parsers' own doing. One that no longer holds fails the test.
var departsOnPlainInputs = map[parsers.Name][]string{
	// It wants "//" after a scheme, and decodes a host.
	"curl": {"urn:a:b", "mailto:a@b.example?subject=c#d", "x://A%C3%A9:0/"},
	// getHost has no name that RFC 2396 does not allow a server.
	"java": {"http://a_b.example:81/", "http://u:p@a_b.example/", "x://A%C3%A9:0/"},
	// It looks for a host after any scheme, and ends one at "%".
	"node-legacy": {"urn:a:b", "mailto:a@b.example?subject=c#d", "x://A%C3%A9:0/"},
}

func holdToPlainInputs(t *testing.T, p *parsers.Parser) {
	t.Helper()
	_, err := regress.Probe(p.Parser, slices.Values(plainInputs), func(o regress.Observation) error {
		want := regress.FollowsBoth
		if slices.Contains(departsOnPlainInputs[p.Name], o.Input.Text) {
			want = regress.FollowsNone
		}
		if p.Name == "php" && o.Input.Base.Present {
			want = regress.SkippedInput
		}
		if o.Follows != want {
			t.Errorf("%s follows %s, want %s: %+v", o.Input.Text, o.Follows, want, o.Answer)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// A trap is an input, and keys that the answer must have.
type trap struct{ input, base, want string }

var traps = map[parsers.Name][]trap{
	"net/url": {{"http://[::1]:080/", "", `{"host":"[::1]","port":"080"}`}},
	"node": {
		{"http://a b/", "", `{"valid":false}`}, {"a", "b", `{"valid":false}`},
		{"x:////a", "", `{"host":"","path":"//a"}`},
	},
	"node-legacy": {
		{"http://u%40v@[::1]:080", "", `{"userinfo":"u%40v","host":"[::1]","port":"080"}`},
		{"http://%zz@h/", "", `{"valid":false}`},
		{"x:/a", "", `{"host":null}`},
	},
	"python": {
		{"ws:b", "http://h/", `{"href":"ws:b","path":"b"}`},
		{"http://H:080/", "", `{"host":"H","port":"080"}`},
		{"http://h:x/", "", `{"valid":false}`},
	},
	"java": {
		{"http://u@a_b.example:080/", "", `{"userinfo":null,"host":null,"port":null}`},
		{"http://[::1]:080/", "", `{"host":"[::1]","port":"080"}`},
		{"urn:a:b?c?d#e", "", `{"host":null,"path":"a:b","query":"c?d","fragment":"e"}`},
		{"b", "http://h:/a", `{"href":"http://h/b","port":null}`},
		{"x:é😀", "", `{"path":"é😀"}`},
		{`a","base":"x:/`, "", `{"valid":false}`},
	},
	"curl": {
		{"http://h/\x00a", "", `{"skip":true}`},
		{"a", "http://h/\x00", `{"skip":true}`},
		{"http://[fe80::1%25eth0]/", "", `{"host":"[fe80::1%25eth0]","port":null}`},
		{"imap://u:p;auth=x@h/", "", `{"userinfo":"u:p;auth=x"}`},
		{"http://%FF/", "", `{"host":"%FF"}`},
		{"b.example/x", "", `{"host":"b.example","path":"/x"}`},
		{"b.example/x", "http://h/", `{"host":"h","path":"/b.example/x"}`},
	},
	"ruby": {
		{"https://h/", "", `{"port":null}`},
		{"ftp://h/a/b;type=i", "", `{"port":null,"path":"/a/b;type=i"}`},
		{"urn:a?b", "", `{"path":"a","query":"b"}`},
		{"http://é/", "", `{"valid":false}`},
	},
	"php": {
		{"a", "http://h/", `{"skip":true}`},
		{"http://u:1@[::1]:080", "", `{"userinfo":"u:1","host":"[::1]","port":"080","path":""}`},
		{"http://h:65536/", "", `{"valid":false}`},
	},
	"chromium": {
		{"http://[/", "", `{"valid":false}`}, {"a", "b", `{"valid":false}`}, {`x:"+1+"`, "", `{"path":"\"+1+\""}`},
	},
}

func holdToTrap(t *testing.T, p regress.Parser, tc trap) {
	t.Helper()
	in := regress.Input{Text: tc.input}
	if tc.base != "" {
		in.Base = regress.Some(tc.base)
	}
	answer, err := p.Parse(in)
	if err != nil {
		t.Fatal(err)
	}
	line, err := json.Marshal(answer)
	var got, want map[string]any
	if err := errors.Join(err, json.Unmarshal(line, &got), json.Unmarshal([]byte(tc.want), &want)); err != nil {
		t.Fatal(err)
	}
	if answer.Fault != "" && want["fault"] == nil {
		t.Errorf("%q: got %s", tc.input, line)
	}
	for key, value := range want {
		if got[key] != value {
			t.Errorf("%q: got %s, want %s", tc.input, line, tc.want)
		}
	}
}

// These test how an adapter reads and writes its lines.
var hardToCarry = []string{
	"http://h/\r\n\x00\x7f\u0085\u2028\u2029\"\\", "http://h/\xff", "", "http://h/" + strings.Repeat("a", 200<<10),
}

func TestAdaptersReportTheParserAndNotItsGetters(t *testing.T) {
	for _, name := range parsers.Names {
		t.Run(string(name), func(t *testing.T) {
			p := openBuiltIn(t, name)
			if p.Version == "" && name != "rfc" {
				t.Error("no version")
			}
			holdToPlainInputs(t, p)
			for _, tc := range traps[name] {
				holdToTrap(t, p, tc)
			}
			for _, text := range hardToCarry {
				if a, err := p.Parse(regress.Input{Text: text}); err != nil || a.Fault != "" {
					t.Errorf("%.40q: %v %s %s", text, err, a.Fault, a.Error)
				}
			}
		})
	}
}

func TestAnExceptionThatIsNoRejectionIsACrash(t *testing.T) {
	testkit.Need(t, "ruby")
	patch := filepath.Join(t.TempDir(), "patch.rb")
	testkit.WriteFiles(t, map[string]string{patch: `require "uri"; def URI.join(*) = raise(KeyError, "lost")`})
	t.Setenv("RUBYOPT", "-r"+patch)
	holdToTrap(t, openBuiltIn(t, "ruby"), trap{"a", "http://h/", `{"fault":"crash","error":"KeyError: lost"}`})
}

func TestAnUnfitRuntimeIsNotInstalled(t *testing.T) {
	shell, python, path := testkit.Need(t, "sh"), testkit.Need(t, "python3"), os.Getenv("PATH")
	withoutLibcurl := fmt.Sprintf(`PATH=%q exec %q -c "import ctypes.util; ctypes.util.find_library = lambda _: None
$3"`, path, python)
	for _, tc := range []struct {
		parser                parsers.Name
		program, script, want string
	}{
		{"java", "java", "echo java.base@17.0.1", "can run a source file; install a JDK"},
		{"java", "java", "echo 'Unrecognized option\nError' >&2; exit 1", "Unrecognized option Error; install a JDK"},
		{"curl", "python3", withoutLibcurl, "libcurl was not found; install Python 3 and libcurl"},
		{"ruby", "other", "", "not on PATH; install Ruby"},
		{"php", "other", "", "not on PATH; install PHP"},
	} {
		folder := t.TempDir()
		testkit.WriteFiles(t, map[string]string{
			filepath.Join(folder, tc.program): "#!" + shell + "\n" + tc.script + "\n",
		})
		t.Setenv("PATH", folder)
		_, err := parsers.Open(tc.parser, time.Second)
		if !errors.Is(err, parsers.ErrNotInstalled) || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%s: got %v, want %q", tc.parser, err, tc.want)
		}
	}
}

func tryCommand(t *testing.T, command string) (p *parsers.Parser, warnings []string) {
	t.Helper()
	testkit.Need(t, "python3")
	warn := func(message string) { warnings = append(warnings, message) }
	p, err := parsers.Opener{Timeout: time.Minute, AtExit: t.Cleanup, Warn: warn}.Command(command)
	if err != nil {
		t.Fatal(err)
	}
	return p, warnings
}

func TestTheExampleAdapterGivesEveryField(t *testing.T) {
	p, warnings := tryCommand(t, exampleAdapter)
	if len(warnings) > 0 || p.Name != parsers.Exec || !strings.HasPrefix(p.String(), "urlsplit (3.") {
		t.Errorf("%s warns %q", p, warnings)
	}
	holdToPlainInputs(t, p)
	in := regress.Input{Text: "http://u@h:1/a?b#c"}
	got, err := p.Parse(in)
	if err != nil {
		t.Fatal(err)
	}
	want, err := regress.RFC.Parse(in)
	if diff := cmp.Diff(want.Fields, got.Fields); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

// adapterGiving is a program that accepts everything, with the keys of a Python dict
// in which u is the result of urlsplit.
func adapterGiving(t *testing.T, keys string) (command string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "adapter.py")
	testkit.WriteFiles(t, map[string]string{path: `import json, sys
from urllib.parse import *
for line in sys.stdin:
    u = urlsplit(json.loads(line)["input"].replace("[in step", "h"))
    print(json.dumps({"valid": True, ` + keys + `}), flush=True)`})
	return "python3 '" + path + "'"
}

func TestTheTrialWarnsOfHabitsOfGetters(t *testing.T) {
	for _, tc := range []struct{ keys, want string }{
		{``, ""},
		{`"path": u.path`, ""},
		{`"skip": True`, ""},
		{`"valid": False, "port": 443`, ""},
		{`"port": u.port, "query": u.query, "empty_or_absent": ["query"]`, ""},
		{`"host": "other.example"`, ""},
		{`"port": 443, "href": "https://h:443/"`, ""},
		{`"crash": u.port is None and u.path == "/a/b", "host": u.hostname`, ""},
		{`"hostname": u.hostname`, `unknown keys`},
		{
			`"host": u.hostname`,
			`"host" is "::1" for http://[::1]/, which looks like a getter's habit: give "[::1]", with the brackets`,
		},
		{`"host": u.netloc or None`, "without the userinfo and the port"},
		{`"host": None if "_" in u.netloc else "other"`, `give "a_b.example"`},
		{`"scheme": u.scheme + ":"`, `give "https", without the delimiter`},
		{`"userinfo": u.username`, `give "user:pass"`},
		{`"port": u.port or 443`, "not the default"},
		{`"port": u.port or -1`, "give null where no port is written"},
		{`"path": unquote(u.path)`, "not decoded"},
		{`"path": u.path[1:] if u.scheme == "ftp" else u.path`, "with the first slash"},
		{`"path": u.path if u.netloc else None`, "an opaque part is one"},
		{`"path": u.path + ("?" + u.query if u.query else "")`, "without the query"},
		{`"query": u.query`, `give null, as null is absent`},
		{`"fragment": u.fragment or None`, `or list "fragment" in "empty_or_absent"`},
	} {
		_, warnings := tryCommand(t, adapterGiving(t, tc.keys))
		isRight := len(warnings) == 0
		if tc.want != "" {
			isRight = len(warnings) == 1 && strings.Contains(warnings[0], tc.want)
		}
		if !isRight {
			t.Errorf("%s: got %q, want %q", tc.keys, warnings, tc.want)
		}
	}
}
