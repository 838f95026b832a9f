package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestNoMessageShowsASecret(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, tc := range []struct {
		file, text string
		status     int
		flags      []string
	}{
		{"a.csv", "https://u:Z,Z@h/,3", 2, nil},
		{"a.csv", "1,https://h/?k=Z,Z", 2, []string{"--column", "9"}},
		{"a.csv", "url,n\nhttps://u:Z,Z@h/", 0, nil},
		{"a.csv", "alice,Z,https://h/", 2, nil},
		{"a.csv", "alice,Z,h.example", 2, nil},
		{"a.md", "See https://u:Z<Z@h/", 0, nil},
		{"a.jsonl", `{"url":"https://u:p\Z@h"}`, 2, nil},
		{"a.json", `[{"url":"https://u:p"Z@h"}]`, 2, nil},
		{"a.txt", "a b", 2, []string{"--base", "https://u:1/Z/Z@h/../a b"}},
		{
			"accepted", `{"urlrift":"accept","version":1}` + "\n" + `{"input":"x://u:*@Z#k=***","cause":"neither"}`, 0,
			[]string{"--accept"},
		},
	} {
		if err := os.WriteFile(tc.file, []byte(tc.text+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		args := slices.Concat([]string{"report", "--redact", "--format", "concise"}, tc.flags, []string{tc.file})
		out, err := exec.Command("urlrift", args...).CombinedOutput()
		if exitStatus(err) != tc.status || strings.Contains(string(out), "Z") {
			t.Errorf("%q gives %q, %v", tc.text, out, err)
		}
	}
}
