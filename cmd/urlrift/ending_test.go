package main

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
)

const (
	goodRow    = `{"url": "http://good.example/"}` + "\n"
	wrongRow   = `{"url": "http://wrong.example\\@b.example/"}` + "\n"
	oddRow     = `{"url": "http://odd.example/"}` + "\n"
	brokenRow  = `{"url": 7}` + "\n"
	accessLine = `a.example:443 192.0.2.1 - - [25/Dec/2026:10:00:00 +0000] "GET /a/%2e%2e/b HTTP/1.1" 200 5` + "\n"
)

var endingFiles = map[string]string{
	"good.jsonl":       goodRow,
	"wrong.jsonl":      goodRow + wrongRow,
	"odd.jsonl":        goodRow + oddRow,
	"long.jsonl":       goodRow + `{"url": "http://` + strings.Repeat("a", 9000) + `/"}` + "\n",
	"unreadable.jsonl": goodRow + brokenRow,
	"cut.json":         `["http://good.example/",`,
	"empty.txt":        "",
	"relative.txt":     "/a\n/\\other.example/\n",
	"prose.txt":        "no links here\n",
	"access":           accessLine,
}

// An ending is a row of the table in docs/runs.md, as one command should meet it.
type ending struct {
	file, adapter string
	gate          int // the exit status with a gate
	store         int // that of a run which is to write the stored file
	isWritten     bool
}

const notTried = -1

func TestEveryCommandEndsByTheTable(t *testing.T) {
	withParser := map[string]ending{
		"clean":              {"good.jsonl", "", 0, 0, true},
		"a finding":          {"wrong.jsonl", "host=b.example", 1, 0, true},
		"past a limit":       {"long.jsonl", "", 1, 0, true},
		"a fault":            {"odd.jsonl", "crash=odd", 1, 0, true},
		"unreadable":         {"unreadable.jsonl", "", 1, 2, false},
		"a broken file":      {"cut.json", "", 2, 2, false},
		"crashes on all":     {"good.jsonl", "crash=", 2, 2, false},
		"crashes on its own": {"good.jsonl", "crash=good", 1, 2, false},
		"skips all":          {"good.jsonl", "skip=", 2, 2, false},
		"gives no host":      {"good.jsonl", "only-valid", 2, notTried, false},
		"a log as a list":    {"access", "", 2, 2, false},
		"no inputs":          {"empty.txt", "", 2, 2, false},
	}
	except := func(changes map[string]ending) map[string]ending {
		rows := maps.Clone(withParser)
		maps.Copy(rows, changes)
		return rows
	}
	const accept = " --accept stored --update"
	for _, c := range []struct {
		line, gate, store string
		rows              map[string]ending
	}{
		{"report", " --fail-on path", accept, map[string]ending{
			"clean":           withParser["clean"],
			"a finding":       withParser["a finding"],
			"past a limit":    withParser["past a limit"],
			"unreadable":      withParser["unreadable"],
			"a broken file":   withParser["a broken file"],
			"a log as a list": withParser["a log as a list"],
			"no base":         {"relative.txt", "", 2, 0, true},
			"no URLs":         {"prose.txt", "", 2, 2, false},
			"no inputs":       {"empty.txt", "", 0, 0, false},
		}},
		{"probe --expect whatwg --exec ADAPTER", " --fail-on destination", accept, except(map[string]ending{
			"skips one": {"odd.jsonl", "skip=odd", 0, 0, true},
		})},
		{"matrix --parser whatwg --exec ADAPTER", " --fail-on destination", accept, except(map[string]ending{
			"skips one": {"odd.jsonl", "skip=odd", 1, 0, true},
		})},
		{"snapshot --exec ADAPTER", "", " --output stored", except(map[string]ending{
			"unreadable": {"unreadable.jsonl", "", notTried, 0, true},
		})},
	} {
		for name, row := range c.rows {
			t.Run(strings.Fields(c.line)[0]+"/"+name, func(t *testing.T) {
				inFolderWith(t, endingFiles)
				if c.gate != "" {
					runLine(t, row.gate, c.line+c.gate+" "+row.file, row.adapter)
				}
				runLine(t, 0, c.line+c.store+" wrong.jsonl", "host=c.example")
				row.checkStore(t, c.line+c.store+" "+row.file)
			})
		}
	}
}

// check has a baseline in place of files, and its gate needs no flag.
func TestCheckEndsByTheTable(t *testing.T) {
	const header = `{"urlrift":"baseline","version":1,"parser":"exec","parser_version":"","inputs":1}` + "\n"
	for name, row := range map[string]ending{
		"a finding":      {"wrong.jsonl", "host=b.example", 1, 0, true},
		"a fault":        {"odd.jsonl", "crash=odd", 1, 0, true},
		"crashes on all": {"good.jsonl", "crash=", 2, 2, false},
		"skips all":      {"good.jsonl", "skip=", 1, 2, false},
		"a broken file":  {header + "{", "", 2, 2, false},
		"has only ever failed": {
			header + `{"input":"http://odd.example/","base":null,"valid":false,"fault":"crash"}`, "crash=odd", 2, 2,
			false,
		},
		"no inputs": {strings.Replace(header, `"inputs":1`, `"inputs":0`, 1), "", 2, 2, false},
	} {
		t.Run(name, func(t *testing.T) {
			inFolderWith(t, endingFiles)
			if _, isList := endingFiles[row.file]; isList {
				runLine(t, 0, "snapshot --exec ADAPTER --output stored "+row.file, "")
			} else {
				testkit.WriteFiles(t, map[string]string{"stored": row.file})
			}
			runLine(t, row.gate, "check --exec ADAPTER stored", row.adapter)
			runLine(t, row.store, "check --exec ADAPTER --accept known --update stored", row.adapter)
			if _, err := os.Stat("known"); (err == nil) != row.isWritten {
				t.Errorf("the known departures: %v", err)
			}
			row.checkStore(t, "check --exec ADAPTER --update stored")
		})
	}
}

func (row ending) checkStore(t *testing.T, line string) {
	t.Helper()
	if row.store == notTried {
		return
	}
	before := testkit.ReadFile(t, "stored") + "\n" // so that any rewriting shows
	testkit.WriteFiles(t, map[string]string{"stored": before})
	runLine(t, row.store, line, row.adapter)
	if isWritten := testkit.ReadFile(t, "stored") != before; isWritten != row.isWritten {
		t.Errorf("%s: written is %v", line, isWritten)
	}
}

func runLine(t *testing.T, status int, line, adapterArgs string) {
	t.Helper()
	args := strings.Fields(line)
	if i := slices.Index(args, "ADAPTER"); i >= 0 {
		args[i] = "adapter " + adapterArgs
	}
	urlrift(t, status, "", args...)
}
