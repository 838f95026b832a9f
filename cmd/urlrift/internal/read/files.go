package read

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/redact"
)

// A Format is a value of --from.
type Format string

// The formats.
const (
	Lines   Format = "lines"
	CSV     Format = "csv"
	JSON    Format = "json"
	HAR     Format = "har"
	Log     Format = "log"
	Sitemap Format = "sitemap"
	HTML    Format = "html"
)

// Formats lists them in the order of the help.
var Formats = []Format{Lines, CSV, JSON, HAR, Log, Sitemap, HTML}

var readers = map[Format]func(*source) error{
	Lines: readLines, CSV: readCSV, JSON: readJSON, HAR: readHAR, Log: readLog, Sitemap: readSitemap, HTML: readHTML,
}

var extensions = map[string]Format{
	".csv": CSV, ".tsv": CSV, ".json": JSON, ".jsonl": JSON, ".ndjson": JSON, ".har": HAR,
	".xml": Sitemap, ".html": HTML, ".htm": HTML, ".xhtml": HTML,
}

// Logs get rotated: access.log, access_log.1, access.log-20260101.
var logName = regexp.MustCompile(`[._]log([.-][0-9-]+)?$`)

func extension(path string) string { return filepath.Ext(plainName(path)) }

func plainName(path string) string { return strings.TrimSuffix(strings.ToLower(path), ".gz") }

func formatOf(path string) Format {
	if format, ok := extensions[extension(path)]; ok {
		return format
	}
	if logName.MatchString(plainName(path)) {
		return Log
	}
	return Lines
}

// A File is one file to read, or "-" for standard input.
type File struct {
	Path   string
	Format Format
	Info   fs.FileInfo // nil for standard input
	// InFolder is its path below the folder that was named, if one was.
	InFolder string
}

// Name is how sources and messages call the file.
func (f File) Name() string {
	if f.Path == "-" {
		return "stdin"
	}
	return f.Path
}

// List finds the files behind the arguments, so that a missing one is known
// before any work is done. An empty from leaves the format to each name.
func (r *Reader) List(args []string, from Format) (files []File, err error) {
	if len(args) == 0 {
		args = []string{"-"}
	}
	for _, path := range args {
		file := File{Path: path, Format: from}
		if from == "" {
			file.Format = formatOf(path)
		}
		if path != "-" {
			file.Info, err = os.Stat(path)
			if err != nil && strings.Contains(path, "://") {
				return nil, fmt.Errorf("%s is no file, and URLs are never fetched (urlrift compare takes one)", redact.Text(path))
			}
			if err != nil {
				return nil, withoutOperation(err)
			}
		}
		if file.Info == nil || !file.Info.IsDir() {
			files = append(files, file)
			continue
		}
		inside, err := r.listFolder(path, from)
		if err != nil {
			return nil, err
		}
		files = append(files, inside...)
	}
	return files, nil
}

func (r *Reader) listFolder(folder string, format Format) (files []File, err error) {
	if format == "" {
		format = HTML
	}
	// The final separator makes a link to a folder count as the folder.
	err = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := os.Stat(path)
		switch wanted := formatOf(path) == format; {
		case err == nil && info.IsDir():
			r.Note(path + " is a link to a folder, and is not followed")
			return nil
		case wanted && errors.Is(err, fs.ErrNotExist):
			r.Note(path + " is a link to nothing, and is left out")
			return nil
		case !wanted:
			return nil
		case err != nil || !info.Mode().IsRegular():
			return err
		}
		below, err := filepath.Rel(folder, path)
		files = append(files, File{path, format, info, filepath.ToSlash(below)})
		return err
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s: the folder has no %s files (--from chooses another kind)", folder, format)
	}
	return files, withoutOperation(err)
}

func withoutOperation(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w", cause.Path, cause.Err)
	}
	return err
}
