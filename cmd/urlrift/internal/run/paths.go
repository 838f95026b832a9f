package run

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
	"github.com/urlrift/urlrift/compare/regress/known"
)

// This file keeps a run from writing over an input, or over a stored file of another kind.

func exists(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func sameFile(a, b string) bool {
	infoA, _ := os.Stat(a) // nil for a missing file, which SameFile matches with nothing
	infoB, _ := os.Stat(b)
	destinationA, errA := store.Destination(a)
	destinationB, errB := store.Destination(b)
	return os.SameFile(infoA, infoB) || errA == nil && errB == nil && destinationA == destinationB
}

func (r *Run) checkPaths() error {
	if r.Prune && r.Accept == "" {
		return errors.New("--prune needs --accept FILE")
	}
	if r.Update && r.Accept == "" {
		return errors.New("--update needs --accept FILE")
	}
	if r.Accept != "" && r.Output != "" && sameFile(r.Accept, r.Output) {
		return errors.New("--output and --accept name the same file")
	}
	path, kind := r.Output, store.KindOf(r.Output)
	if inPlaceOfBaseline := store.KindOf(r.Baseline); kind == "" && inPlaceOfBaseline != known.Baseline {
		path, kind = r.Baseline, inPlaceOfBaseline
	}
	if kind != "" {
		return fmt.Errorf("%s is %s, and will not be overwritten", path, kind.Description())
	}
	return nil
}

// A target is a regular file that the run writes, or keeps its accepted findings in.
type target struct {
	path string // "" for standard output
	info fs.FileInfo
	// isOurs says that the file is empty, or is what an earlier run wrote.
	isOurs bool
}

func (r *Run) targets() (list []target) {
	for _, path := range []string{r.Output, r.Baseline, r.Accept} {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			isReport := r.IsEarlierOutput != nil && r.IsEarlierOutput(string(store.Start(path, read.ReportStart)))
			list = append(list, target{path, info, isReport || info.Size() == 0 || store.KindOf(path) != ""})
		}
	}
	printsResults := r.Output == "" && (r.Baseline == "" || r.Baseline == "-")
	if info, err := os.Stdout.Stat(); err == nil && info.Mode().IsRegular() && printsResults {
		list = append(list, target{info: info, isOurs: info.Size() == 0})
	}
	return list
}

// refuseToWriteTo returns an error if an input is one of the targets. The input's info is nil
// for standard input.
func refuseToWriteTo(name string, info fs.FileInfo, targets []target) error {
	if info == nil {
		info, _ = os.Stdin.Stat()
	}
	for _, t := range targets {
		switch {
		case !os.SameFile(t.info, info):
		case t.path == "":
			return fmt.Errorf("%s is both an input and standard output; write to another file", name)
		default:
			return fmt.Errorf("%s is also an input, and will not be overwritten", t.path)
		}
	}
	return nil
}

// OpenBaseline opens a baseline as the input of the run, and refuses to let the output replace it.
func (r *Run) OpenBaseline(path string) (*os.File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	info, err := f.Stat()
	if err == nil {
		isUpdated := func(t target) bool { return t.path == path && r.Baseline == path }
		err = refuseToWriteTo(path, info, slices.DeleteFunc(r.targets(), isUpdated))
	}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}
