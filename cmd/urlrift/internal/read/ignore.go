package read

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/git-pkgs/gitignore"
)

// ignoreRules are the patterns of the .gitignore files that a walk has met. A user's global file is
// left out, so that a checkout gives the same report on every machine. Nil ignores nothing.
type ignoreRules struct {
	*gitignore.Matcher
	top   string // the top of the repository, or the named folder if that is in none
	named string // the named folder's path below top
}

// newIgnoreRules reads the rules from the top of the repository down to a folder. It returns nil if they
// ignore the folder or all that is in it, since what is named is read.
func newIgnoreRules(folder string) *ignoreRules {
	folder, _ = filepath.Abs(folder) // without a working folder, the walk fails too
	r := &ignoreRules{Matcher: gitignore.New(""), top: folder}
	for above := folder; above != filepath.Dir(above); above = filepath.Dir(above) {
		if _, err := os.Lstat(filepath.Join(above, ".git")); err == nil {
			r.top = above
			break
		}
	}
	r.AddFromFile(filepath.Join(r.top, ".git/info/exclude"), "")
	r.read("")
	if r.top == folder {
		return r
	}
	below, _ := filepath.Rel(r.top, folder)
	for name := range strings.SplitSeq(below, string(filepath.Separator)) {
		r.named = filepath.Join(r.named, name)
		r.read("")
	}
	if r.ignores("\x00", false) { // only a wildcard can match this name
		return nil
	}
	return r
}

// read adds the rules of a folder. It and ignores take a path below the named folder.
func (r *ignoreRules) read(folder string) {
	if r != nil {
		folder = filepath.Join(r.named, folder)
		r.AddFromFile(filepath.Join(r.top, folder, ".gitignore"), filepath.ToSlash(folder))
	}
}

func (r *ignoreRules) ignores(path string, isFolder bool) bool {
	return r != nil && r.MatchPath(filepath.ToSlash(filepath.Join(r.named, path)), isFolder)
}
