package main

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/study"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/compare/regress/known"
	"github.com/urlrift/urlrift/whatwg"
)

// runFlags are those of every command that judges inputs and writes a summary.
type runFlags struct {
	run.Options
	flags    *pflag.FlagSet
	format   *output.Format
	redact   bool
	isPublic func(redact.Input) bool // for the redactor
}

func newRunFlags(flags *pflag.FlagSet, formats []output.Format, kind known.Kind) *runFlags {
	f := &runFlags{flags: flags, Options: run.Options{AcceptKind: kind}}
	f.format = choiceFlag(flags, "format", "the `FORMAT` to write", formats[0], formats...)
	flags.StringVar(&f.Output, "output", "", "write to this `FILE`, whose ending chooses the format")
	flags.BoolVar(&f.redact, "redact", false, "mask whatever could be a password, a token or a value")
	flags.StringVar(&f.Accept, "accept", "", "let the findings in this `FILE` pass")
	flags.BoolVar(&f.Update, "update", false, "add this run's findings to the --accept file")
	flags.BoolVar(&f.Prune, "prune", false,
		"remove the entries of the --accept file that this run does not find; for a run over everything")
	return f
}

// newParserRunFlags is for the commands that test parsers.
func newParserRunFlags(flags *pflag.FlagSet, formats []output.Format) *runFlags {
	f := newRunFlags(flags, formats, known.Departures)
	f.ListsAdded, f.NeedsInputs, f.isPublic = true, true, redact.OneOf(study.ProbeInputs)
	return f
}

func (f *runFlags) addMinSeverity() {
	const usage = "list only this `SEVERITY` and graver: spelling, content, verdict, path, destination"
	f.flags.TextVar(&f.Filter.MinSeverity, "min-severity", compare.SeverityNone, usage)
}

// do makes the run, and gives it to the command.
func (f *runFlags) do(p *process.Process, command func(*run.Run) error) error {
	r, err := f.newRun(p)
	if r == nil {
		return err
	}
	if err == nil {
		err = command(r)
	}
	return r.Explain(err)
}

// newRun settles the format, and checks what is to be written.
func (f *runFlags) newRun(p *process.Process) (*run.Run, error) {
	if f.flags.Changed("accept") && f.Accept == "" {
		return nil, errors.New("--accept needs the name of a file")
	}
	if f.Output == "-" || f.Output == "/dev/stdout" {
		f.Output = ""
	}
	if f.Output != "" && !f.flags.Changed("format") {
		named, _ := output.FormatOf(f.Output)
		if f.flags.Set("format", string(named)) != nil {
			return nil, fmt.Errorf("the ending of --output %s names no format of this command; give --format", f.Output)
		}
	}
	f.Redactor = redact.New(redact.Credentials)
	f.Redactor.IsPublic = f.isPublic
	switch {
	case f.redact:
		f.Redactor.Level = redact.Secrets
	case f.format.Definition().IsExact:
		f.Redactor.Level = redact.Nothing
	}
	f.Filter.SparesSpelling = f.format.Definition().SparesSpelling
	f.IsEarlierOutput = func(start string) bool { return output.IsReport(start) || f.format.Starts(start) }
	return run.New(p, f.Options)
}

// inputFlags are those of every command that reads files.
type inputFlags struct {
	base                 *baseFlag
	from                 *read.Format
	baseColumn, encoding string
	columns, exclude     []string
	noIgnore             bool
}

func newInputFlags(flags *pflag.FlagSet) *inputFlags {
	f := &inputFlags{
		base: newBaseFlag(flags),
		from: choiceFlag(flags, "from", "the `FORMAT` to read, if not the one that a file's name shows", "",
			read.FormatNames()...),
	}
	flags.StringArrayVar(&f.columns, "column", nil,
		"the `NAME` or number of a CSV column, or a JSON key, that holds URLs; it may be repeated")
	flags.StringVar(&f.baseColumn, "base-column", "", "the `NAME` of the column or key that holds a row's base")
	flags.StringVar(&f.encoding, "encoding", "", "the `NAME` of the files' encoding, whatever they declare")
	flags.StringArrayVar(&f.exclude, "exclude", nil,
		"leave out the files and folders that match this `GLOB`; it may be repeated")
	flags.BoolVar(&f.noIgnore, "no-ignore", false, "in a folder, also read what Git ignores")
	return f
}

// readFiles makes the files behind the arguments the run's inputs.
func (f *inputFlags) readFiles(r *run.Run, args []string) (err error) {
	var columns []string
	for _, column := range f.columns {
		if column != "" && !slices.Contains(columns, column) {
			columns = append(columns, column)
		}
	}
	files := &read.Selection{From: *f.from, Exclude: f.exclude, NoIgnore: f.noIgnore, HasColumn: len(columns) > 0}
	reader := &read.Reader{Columns: columns, BaseColumn: f.baseColumn, Stdin: os.Stdin, IsReport: output.IsReport}
	if f.encoding != "" {
		reader.Encoding, err = whatwg.LookUpEncoding(f.encoding)
		if err != nil {
			return err
		}
	}
	if err := r.ReadFiles(args, files, reader); err != nil {
		return err
	}
	hasColumns := func(file read.File) bool { return file.Format.Definition().HasColumns }
	if len(files.Files) > 0 && f.namesColumns() && !slices.ContainsFunc(files.Files, hasColumns) {
		first := files.Files[0]
		return fmt.Errorf("--column and --base-column are for csv, json, yaml and logs in JSON, "+
			"but %s is read as %s (see --from)", first.Name(), first.Format)
	}
	f.base.mask = max(r.Redactor.Level, redact.Credentials) // a message is for people, whatever the format
	isInFolder := func(file read.File) bool { return file.InFolder != "" }
	if f.base.mask == redact.Secrets && slices.ContainsFunc(files.Files, isInFolder) &&
		passwordMayEndInQuery(f.base.text.Text) {
		return errors.New(`a page's address leaves out the query and fragment of --base, ` +
			`whose "@" may end a password; escape that, or drop them`)
	}
	reader.Base, err = f.base.load(r.Process, true)
	return err
}

func (f *inputFlags) namesColumns() bool { return len(f.columns) > 0 || f.baseColumn != "" }

// readFilesOr is for the commands that have inputs of their own, which no file stands for.
func (f *inputFlags) readFilesOr(builtIn iter.Seq[regress.Input], r *run.Run, args []string) error {
	switch {
	case len(args) > 0:
		return f.readFiles(r, args)
	case f.base.text.Present || *f.from != "" || f.namesColumns() || f.encoding != "" || len(f.exclude) > 0:
		return errors.New(
			"--base, --from, --column, --encoding and --exclude are for files; give - to read standard input",
		)
	}
	r.UseInputs(builtIn)
	return nil
}
