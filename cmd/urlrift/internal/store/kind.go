// Package store writes any file whole, tells a stored file by its start, and spools what has to wait.
package store

import (
	"io"
	"os"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/urlrift/urlrift/compare/regress/known"
)

// startOfHeader also finds a header below a merge conflict marker.
var startOfHeader = regexp.MustCompile(`^\s*(?:<{7}.*\s*)?\{[^\n]*"urlrift"\s*:\s*"(\w+)"`)

// KindOf returns the kind of the stored file at path, or "" if there is none.
func KindOf(path string) known.Kind {
	match := startOfHeader.FindSubmatch(Start(path, 4<<10))
	if match == nil || known.Kind(match[1]).Description() == "" {
		return ""
	}
	return known.Kind(match[1])
}

// Start returns the first bytes of a regular file's text, and nil for any other path.
func Start(path string, length int64) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer f.Close()
	text := transform.NewReader(f, unicode.BOMOverride(transform.Nop))
	start, _ := io.ReadAll(io.LimitReader(text, length)) // what was read will do
	return start
}
