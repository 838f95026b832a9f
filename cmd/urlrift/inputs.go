package main

import (
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/tally"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// inputFlags are those of every command that reads files.
type inputFlags struct {
	base             *baseFlag
	from             *read.Format
	column, encoding string
}

func newInputFlags(flags *pflag.FlagSet) *inputFlags {
	f := &inputFlags{
		base: newBaseFlag(flags),
		from: choiceFlag(flags, "from", "the `FORMAT` to read, if not the one that a file's name shows", "", read.Formats...),
	}
	flags.StringVar(&f.column, "column", "", "the `NAME` or number of the CSV column, or the JSON key, that holds the URLs")
	flags.StringVar(&f.encoding, "encoding", "", "the `NAME` of the files' encoding, if not UTF-8 or marked UTF-16")
	return f
}

// inputs are the files of one run.
type inputs struct {
	*app
	files  []read.File
	reader *read.Reader
	failed []string // the error of each file that could not be read whole
	// anyFailed can be read while files are still being produced.
	anyFailed atomic.Bool
}

func (f *inputFlags) open(a *app, args []string) (in *inputs, err error) {
	in = &inputs{app: a, reader: &read.Reader{Column: f.column, Stdin: os.Stdin, Note: a.warn}}
	if f.encoding != "" {
		in.reader.Encoding, err = read.LookUpEncoding(f.encoding)
		if err != nil {
			return nil, err
		}
	}
	in.files, err = in.reader.List(args, *f.from)
	if err != nil {
		return nil, err
	}
	hasColumns := func(file read.File) bool { return file.Format == read.CSV || file.Format == read.JSON }
	if f.column != "" && !slices.ContainsFunc(in.files, hasColumns) {
		return nil, fmt.Errorf("--column is for csv and json, but %s is read as %s (see --from)", in.files[0].Name(), in.files[0].Format)
	}
	in.reader.Base, err = f.base.load(a, true)
	return in, err
}

// refuseToOverwrite returns an error if the path that a flag names is an input.
func (in *inputs) refuseToOverwrite(flag, path string) error {
	target, _ := os.Stat(path) // nil if there is nothing to overwrite
	for _, file := range in.files {
		if file.Info == nil {
			file.Info, _ = os.Stdin.Stat()
		}
		if os.SameFile(target, file.Info) && target.Mode().IsRegular() {
			return fmt.Errorf("%s %s is also an input, and will not be overwritten", flag, path)
		}
	}
	return nil
}

// produce reads every file, and goes on to the next after one that fails.
func (in *inputs) produce(emit func(read.Batch)) {
	for _, file := range in.files {
		empty, err := in.reader.Read(file, emit)
		switch {
		case err != nil:
			in.warn(err.Error())
			in.failed = append(in.failed, err.Error())
			in.anyFailed.Store(true)
		case empty && file.InFolder == "":
			in.warnf("%s has no inputs, read as %s (see --from and --encoding)", file.Name(), file.Format)
		}
	}
}

func (in *inputs) showProgress() (stop func()) {
	var total int64
	for _, file := range in.files {
		if file.Info == nil {
			if isTerminal(os.Stdin) {
				in.warn("reading standard input; Ctrl-D ends it")
				return func() {}
			}
			total = 0
			break
		}
		total += file.Info.Size()
	}
	return in.app.showProgress(in.reader.BytesRead.Load, total)
}

// each yields the inputs one by one, for the commands that run a parser. It
// names what is not an input on standard error. With failOnTruncated, a line too
// long to hold fails its file; otherwise its start is the input.
func (in *inputs) each(failOnTruncated bool) iter.Seq[regress.Input] {
	return func(yield func(regress.Input) bool) {
		stopProgress := in.showProgress()
		defer stopProgress()
		unreadable, skipped := 0, map[string]int{}
		// produce cannot be stopped, so it runs in a goroutine, which is abandoned if
		// the caller stops early.
		batches := make(chan read.Batch)
		go func() {
			defer close(batches)
			in.produce(func(batch read.Batch) { batches <- batch })
		}()
		more := true
		total, unparsed := 0, 0
		for batch := range batches {
			batch(func(e *read.Entry) {
				switch {
				case !more:
				case e.Skipped != "":
					skipped[e.Skipped]++
				case e.Problem != "":
					unreadable++
					if unreadable <= tally.NamedProblems {
						in.warn(e.Place.String() + ": " + e.Problem)
					}
				case e.Truncated && failOnTruncated:
					in.warn(e.Place.String() + ": the line is too long to record")
					in.anyFailed.Store(true)
				default:
					input := regress.Input{Text: strings.Clone(e.Input), Source: e.Place.String()}
					if e.Base != nil {
						input.Base = regress.Some(e.Base.String())
					}
					total++
					if compare.Compare(e.Input, e.Base).Outcome == compare.Neither {
						unparsed++
					}
					more = yield(input)
				}
			})
			if !more {
				return
			}
		}
		if 2*unparsed > total {
			in.warn("most inputs parse in neither frame; if the file is in another format, name it with --from")
		}
		for _, line := range render.Remarks(&tally.Summary{Unreadable: unreadable, Skipped: skipped}) {
			in.warn(line)
		}
	}
}
