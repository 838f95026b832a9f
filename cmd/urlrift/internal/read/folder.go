package read

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

func (s *Selection) findInFolder(folder string) error {
	var rules *ignoreRules
	if !s.NoIgnore {
		rules = newIgnoreRules(folder)
	}
	before, hasExcluded := len(s.Files), false
	// The final separator makes a link to a folder count as the folder.
	root := folder + string(filepath.Separator)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if path == root {
			return err
		}
		below, relErr := filepath.Rel(folder, path)
		switch {
		case entry.Name() == ".git":
		case s.excludes(below) || s.excludes(path):
			s.Counts.Excluded++
			_, isWanted := s.formatInFolder(path)
			hasExcluded = hasExcluded || isWanted || entry.IsDir()
		case rules.ignores(below, entry.IsDir()):
			s.Counts.Ignored++
		case entry.Name() == "node_modules": // it holds none of the project's own documents
			s.Counts.Excluded++
		case err != nil || relErr != nil:
			return errors.Join(err, relErr)
		case entry.IsDir():
			rules.read(below)
			return nil
		default:
			return s.addFromFolder(path, filepath.ToSlash(below))
		}
		if entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
	if err != nil || len(s.Files) > before || hasExcluded {
		return err
	}
	kind, advice := "pages or other documents", "--from chooses another kind"
	if s.From != "" {
		kind = string(s.From) + " files"
	}
	if s.Counts.Ignored > 0 {
		advice += ", and --no-ignore reads what Git ignores"
	}
	return fmt.Errorf("%s: the folder has no %s to read (%s)", folder, kind, advice)
}

func (s *Selection) addFromFolder(path, below string) error {
	format, isWanted := s.formatInFolder(path)
	info, err := os.Stat(path)
	switch {
	case err == nil && s.IsOwn != nil && s.IsOwn(info):
		return nil
	case err == nil && info.IsDir():
		s.note(path, "a link to a folder is not followed")
	case isWanted && errors.Is(err, fs.ErrNotExist):
		s.note(path, "a link to nothing is skipped")
	case isWanted && err != nil:
		return err
	case isWanted && info.Mode().IsRegular():
		s.Files = append(s.Files, File{
			Path: path, Format: format, Info: info, InFolder: below, FormatIsGiven: s.From != "",
		})
		return nil
	}
	s.Counts.Skipped[extension(path)]++
	return nil
}

// formatInFolder returns the format of a file in a folder, and whether the file is to be read.
func (s *Selection) formatInFolder(path string) (Format, bool) {
	format := formatOf(path)
	if s.From == "" {
		return format, format.Definition().IsDocument
	}
	// The ending is checked too, since sitemaps and feeds share ".xml". With --from log and --column, JSON
	// files count as logs.
	hasEnding := slices.Contains(s.From.Definition().Endings, extension(path))
	isJSONLog := s.From == Log && format == JSON && s.HasColumn
	return s.From, format == s.From || hasEnding || isJSONLog
}

func (s *Selection) checkGlobs() error {
	for _, glob := range s.Exclude {
		if glob == "" || !doublestar.ValidatePattern(glob) {
			return fmt.Errorf("--exclude %q is no glob", glob)
		}
	}
	return nil
}

// excludesNamed also tries the folders above a file, as far as the working folder, since a hook names files.
func (s *Selection) excludesNamed(path string) bool {
	working, _ := os.Getwd()
	if below, err := filepath.Rel(working, path); err == nil && !s.excludes(path) {
		path = below
	}
	for filepath.IsLocal(path) && !s.excludes(path) && filepath.Dir(path) != "." {
		path = filepath.Dir(path)
	}
	return s.excludes(path)
}

// excludes matches a glob with a slash against the whole path, and one without
// against its last name, as .gitignore does.
func (s *Selection) excludes(path string) bool {
	path = filepath.ToSlash(filepath.Clean(path))
	return slices.ContainsFunc(s.Exclude, func(glob string) bool {
		glob = strings.TrimSuffix(glob, "/")
		if !strings.Contains(glob, "/") {
			return doublestar.MatchUnvalidated(glob, filepath.Base(path))
		}
		glob = strings.TrimPrefix(glob, "./")
		return doublestar.MatchUnvalidated(glob, path) || doublestar.MatchUnvalidated(glob, "/"+path)
	})
}
