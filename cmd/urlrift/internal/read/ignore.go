package read

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
)

// ignoreRules are the patterns of the .gitignore files that a walk has met. A user's global file is
// left out, so that a checkout gives the same report on every machine. Nil ignores nothing.
type ignoreRules struct {
	top      []string // the absolute path of the folder that was named
	patterns []gitignore.Pattern
}

// newIgnoreRules reads the rules from the top of the repository down to a folder. It returns nil if they
// ignore all that is in the folder, since what is named is read.
func newIgnoreRules(folder string) *ignoreRules {
	path, _ := filepath.Abs(folder) // without a working folder, the walk fails too
	rules := &ignoreRules{top: segments(path)}
	chain := []string{path}
	for !exists(filepath.Join(path, ".git")) {
		if path == filepath.Dir(path) {
			chain = chain[:1] // the folder is in no repository
			break
		}
		path = filepath.Dir(path)
		chain = append(chain, path)
	}
	for _, path := range slices.Backward(chain) {
		rules.read(path)
	}
	if rules.ignores("\x00", false) { // a name that only a wildcard can match
		return nil
	}
	return rules
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func segments(path string) []string { return strings.Split(path, string(filepath.Separator)) }

// read adds the rules that stand in a folder.
func (r *ignoreRules) read(folder string) {
	if r == nil {
		return
	}
	folder, _ = filepath.Abs(folder)
	for _, name := range []string{".git/info/exclude", ".gitignore"} {
		text, _ := os.ReadFile(filepath.Join(folder, name)) // without its rules, more is read and not less
		for line := range strings.Lines(strings.TrimPrefix(string(text), "\ufeff")) {
			if line = strings.TrimRight(line, "\r\n"); strings.TrimSpace(line) != "" && line[0] != '#' {
				r.patterns = append(r.patterns, gitignore.ParsePattern(line, segments(folder)))
			}
		}
	}
}

// ignores takes a path below the folder that was named.
func (r *ignoreRules) ignores(below string, isFolder bool) bool {
	return r != nil && gitignore.NewMatcher(r.patterns).Match(slices.Concat(r.top, segments(below)), isFolder)
}
