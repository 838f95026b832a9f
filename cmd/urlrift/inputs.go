package main

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/study"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/tally"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/whatwg"
)

// inputFlags are those of every command that reads files.
type inputFlags struct {
	base             *baseFlag
	from             *read.Format
	column, encoding string
	exclude          []string
}

func newInputFlags(flags *pflag.FlagSet) *inputFlags {
	f := &inputFlags{
		base: newBaseFlag(flags),
		from: choiceFlag(flags, "from", "the `FORMAT` to read, if not the one that a file's name shows", "", read.FormatNames()...),
	}
	flags.StringVar(&f.column, "column", "", "the `NAME` or number of the CSV column, or the JSON key, that holds the URLs")
	flags.StringVar(&f.encoding, "encoding", "", "the `NAME` of the files' encoding, whatever they declare")
	flags.StringArrayVar(&f.exclude, "exclude", nil, "leave out the files and folders that match this `GLOB`; it may be repeated")
	return f
}

// inputs are the files of one run.
type inputs struct {
	*app
	read.Selection
	reader *read.Reader
	// coverage is what each has met so far.
	coverage read.Coverage
	// outputHasRemarks keeps each from repeating the coverage on standard error.
	outputHasRemarks bool
	// isBuiltin has each yield probe's built-in inputs. There are then no files.
	isBuiltin bool
}

func (f *inputFlags) open(a *app, args []string) (in *inputs, err error) {
	in = &inputs{
		app:       a,
		Selection: read.Selection{From: *f.from, Exclude: f.exclude, HasColumn: f.column != ""},
		reader:    &read.Reader{Column: f.column, Stdin: os.Stdin},
		coverage:  read.NewCoverage(),
	}
	if f.encoding != "" {
		in.reader.Encoding, err = whatwg.LookUpEncoding(f.encoding)
		if err != nil {
			return nil, err
		}
	}
	if err := in.Find(args); err != nil {
		return nil, err
	}
	hasColumns := func(file read.File) bool { return file.Format.Definition().HasColumns }
	if f.column != "" && !slices.ContainsFunc(in.Files, hasColumns) {
		return nil, fmt.Errorf("--column is for csv, json and logs in JSON, but %s is read as %s (see --from)", in.Files[0].Name(), in.Files[0].Format)
	}
	isInFolder := func(file read.File) bool { return file.InFolder != "" }
	if f.base.masked && slices.ContainsFunc(in.Files, isInFolder) && passwordMayEndInQuery(f.base.text.Text) {
		return nil, errors.New(`a page's address leaves out the query and fragment of --base, whose "@" may end a password; escape that, or drop them`)
	}
	in.reader.Base, err = f.base.load(a, true)
	return in, err
}

// openIfAny is for the commands that have inputs of their own. It returns nil without a file.
func (f *inputFlags) openIfAny(a *app, args []string, isStream bool) (*inputs, error) {
	if len(args) == 0 {
		if f.anyForReading() {
			return nil, errors.New("--base, --from, --column and --encoding are for files; give - to read standard input")
		}
		return nil, nil
	}
	in, err := f.open(a, args)
	if err != nil {
		return nil, err
	}
	return in, in.refuseToPrintToInput(isStream)
}

// openBuiltin is for --builtin, which takes the place of files.
func (f *inputFlags) openBuiltin(a *app, args []string) (*inputs, error) {
	if len(args) > 0 {
		return nil, fmt.Errorf("--builtin takes no files, but got %s", args[0])
	}
	if f.anyForReading() || len(f.exclude) > 0 {
		return nil, errors.New("--base, --from, --column, --encoding and --exclude are for files, and --builtin takes none")
	}
	return &inputs{app: a, isBuiltin: true}, nil
}

// anyForReading reports whether a flag was given that says how to read a file.
func (f *inputFlags) anyForReading() bool {
	return f.base.text.Present || *f.from != "" || f.column != "" || f.encoding != ""
}

// lookUp returns the input that is the regular file target, which may be nil.
func (in *inputs) lookUp(target os.FileInfo) (read.File, bool) {
	for _, file := range in.Files {
		info := file.Info
		if info == nil {
			info, _ = os.Stdin.Stat()
		}
		if os.SameFile(target, info) && target.Mode().IsRegular() {
			return file, true
		}
	}
	return read.File{}, false
}

// refuseToOverwrite returns an error if the path that a flag names is an input.
func (in *inputs) refuseToOverwrite(flag, path string) error {
	target, _ := os.Stat(path) // nil if there is nothing to overwrite
	if _, isInput := in.lookUp(target); isInput {
		return fmt.Errorf("%s %s is also an input, and will not be overwritten", flag, path)
	}
	return nil
}

// refuseToPrintToInput returns an error if standard output is an input. isStream says
// that the command prints while it reads.
func (in *inputs) refuseToPrintToInput(isStream bool) error {
	target, _ := os.Stdout.Stat() // nil if it is closed
	file, isInput := in.lookUp(target)
	if !isInput {
		return nil
	}
	// In "report --format html . > report.html" the file is empty until all is read.
	if !isStream && file.InFolder != "" && target.Size() == 0 {
		return nil
	}
	return fmt.Errorf("%s is both an input and standard output; write to another file", file.Name())
}

func (in *inputs) produce(emit func(read.Batch)) { in.reader.ReadAll(&in.Selection, emit) }

func (in *inputs) noInputs() string {
	if len(in.Files) != 1 {
		return "the files have no inputs"
	}
	return fmt.Sprintf("%s has no inputs, read as %s (see --from and --encoding)", in.Files[0].Name(), in.Files[0].Format)
}

// anyFailed reports whether each has met a file that could not be read whole.
func (in *inputs) anyFailed() bool { return in != nil && len(in.coverage.Incomplete) > 0 }

func (in *inputs) showProgress() (stop func()) {
	var total int64
	for _, file := range in.Files {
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

// count takes an entry that is no input.
func (in *inputs) count(e *read.Entry) {
	if warning := in.coverage.Add(e); warning != "" {
		in.warn(warning)
	}
}

func hasEncoding(e *read.Entry) bool { return e.Encoding != "" && e.Encoding != whatwg.UTF8 }

// each yields the inputs one by one, for the commands that run a parser. It
// names what is not an input on standard error. With failOnTruncated, a line too
// long to hold fails its file; otherwise its start is the input.
func (in *inputs) each(failOnTruncated bool) iter.Seq[regress.Input] {
	if in.isBuiltin {
		return study.ProbeInputs()
	}
	return func(yield func(regress.Input) bool) {
		stopProgress := in.showProgress()
		defer stopProgress()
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
			batch.Each(func(e *read.Entry) {
				if e.Truncated && failOnTruncated {
					e = &read.Entry{Place: e.Place, Failure: "the line is too long to record"}
				}
				switch {
				case !more:
				case !e.IsInput():
					in.count(e)
				default:
					input := regress.Input{Text: strings.Clone(e.Input), Source: e.Place.String()}
					if e.Base != nil {
						input.Base = regress.Some(e.Base.String())
					}
					total++
					asUTF8 := compare.Compare(e.Input, e.Base)
					if asUTF8.Outcome == compare.Neither {
						unparsed++
					}
					if hasEncoding(e) && e.Compare().WHATWG.String() != asUTF8.WHATWG.String() {
						in.count(&read.Entry{Place: e.Place, Note: "a parser is not told a page's encoding, so this query and others like it are read as UTF-8"})
					}
					more = yield(input)
				}
			})
			if !more {
				return
			}
		}
		if total == 0 && in.coverage.Unreadable > 0 {
			in.count(&read.Entry{Failure: "no entry could be read (see --from, --column and --encoding)"})
		}
		if 2*unparsed > total {
			in.warn("most inputs parse in neither frame; if the file is in another format, name it with --from")
		}
		in.coverage.Files = in.Counts
		if in.outputHasRemarks {
			return
		}
		for _, line := range output.Remarks(&tally.Summary{Coverage: in.coverage}) {
			in.warn(line)
		}
	}
}
