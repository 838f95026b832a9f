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

// foreignFolders are never read, since they hold none of the project's own documents.
var foreignFolders = []string{".git", "node_modules"}

func (s *Selection) findInFolder(folder string) error {
	before := len(s.Files)
	// The final separator makes a link to a folder count as the folder.
	root := folder + string(filepath.Separator)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if path == root {
			return err
		}
		below, relErr := filepath.Rel(folder, path)
		switch {
		case slices.Contains(foreignFolders, entry.Name()) || s.excludes(below) || s.excludes(path):
			s.Counts.Excluded++
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		case err != nil || relErr != nil || entry.IsDir():
			return errors.Join(err, relErr)
		}
		return s.addFromFolder(path, filepath.ToSlash(below))
	})
	if err != nil || len(s.Files) > before {
		return err
	}
	if s.From != "" {
		return fmt.Errorf("%s: the folder has no %s files to read (--from chooses another kind)", folder, s.From)
	}
	return fmt.Errorf("%s: the folder has no pages or other documents to read (--from chooses another kind)", folder)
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
