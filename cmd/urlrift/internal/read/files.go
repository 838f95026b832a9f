package read

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
)

// A File is one file to read, or "-" for standard input.
type File struct {
	Path   string
	Format Format
	Info   fs.FileInfo // nil for standard input
	// InFolder is the file's path below the folder that was named. It is empty for a file that was named
	// itself.
	InFolder string
	// FormatIsGiven says that --from named the format, and not the file's name.
	FormatIsGiven bool
}

// HoldsDocuments reports whether a path is a folder, or has the ending of a page or another document.
func HoldsDocuments(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || formatOf(path).Definition().IsDocument)
}

// Name returns the name by which places and messages call the file.
func (f File) Name() string {
	if f.Path == "-" {
		return "stdin"
	}
	return f.Path
}

// A Selection is the files behind a command's arguments.
type Selection struct {
	From      Format   // empty leaves the format to each file's name
	Exclude   []string // globs
	NoIgnore  bool     // a folder includes what Git ignores
	HasColumn bool     // whether --column is given
	// IsOwn, if set, tells the files that the run itself writes. A folder leaves them out.
	IsOwn func(fs.FileInfo) bool

	Files  []File
	Counts FileCounts // complete only after every batch has been read
	notes  []Entry
}

// Find fills in the files, so that a missing one is known before any work is done.
func (s *Selection) Find(args []string) error {
	s.Counts.Skipped = map[string]int{}
	if err := s.checkGlobs(); err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"-"}
	}
	for _, path := range args {
		if err := s.find(path); err != nil {
			return withoutOperation(err)
		}
	}
	return nil
}

func (s *Selection) find(path string) error {
	file := File{Path: path, Format: s.From, FormatIsGiven: s.From != ""}
	if path != "-" {
		var err error
		file.Info, err = os.Stat(path)
		switch {
		case err != nil && strings.Contains(path, "://"):
			return fmt.Errorf("%s is no file, and URLs are never fetched (urlrift compare takes one)",
				redact.Secrets.Text(path))
		case err != nil:
			return err
		case file.Info.IsDir():
			return s.findInFolder(path)
		case s.excludesNamed(path):
			s.Counts.Excluded++
			return nil
		}
	}
	if s.From == "" {
		if err := refuseUnreadFormat(path); err != nil {
			return err
		}
		file.Format = formatOf(path)
	}
	s.Files = append(s.Files, file)
	return nil
}

func (s *Selection) note(path, text string) {
	s.notes = append(s.notes, Entry{Place: Place{Location: compare.Location{File: path}}, Kind: Note, Why: text})
}

// ReadAll emits the entries of every file, and goes on to the next after one that fails.
func (r *Reader) ReadAll(s *Selection, emit func(Batch)) {
	if len(s.notes) > 0 {
		emit(batchOf(s.notes, 0))
	}
	skipped := 0
	for _, file := range s.Files {
		if isSkipped := r.Read(file, emit); isSkipped {
			s.Counts.Skipped[extension(file.Path)]++
			skipped++
		}
	}
	s.Counts.Read = len(s.Files) - skipped
	if skipped > 0 && skipped == len(s.Files) {
		emit(batchOf([]Entry{{Kind: Failed, Why: "no file is of a kind that is read (see --from)"}}, 0))
	}
}

func withoutOperation(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w", cause.Path, cause.Err)
	}
	return err
}
