package run

import (
	"cmp"
	"io/fs"
	"iter"
	"os"
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/whatwg"
)

// ReadFiles finds the files behind a command's arguments, as the run's inputs.
func (r *Run) ReadFiles(args []string, files *read.Selection, reader *read.Reader) error {
	r.files, r.reader = files, reader
	reader.Redactor = r.Redactor
	targets := r.targets()
	files.IsOwn = func(info fs.FileInfo) bool {
		return slices.ContainsFunc(targets, func(t target) bool { return t.isOurs && os.SameFile(t.info, info) })
	}
	if err := files.Find(args); err != nil {
		return err
	}
	for _, file := range files.Files {
		if err := refuseToWriteTo(file.Name(), file.Info, targets); err != nil {
			return err
		}
	}
	return nil
}

// UseInputs takes built-in inputs, or a command's arguments, in place of files.
func (r *Run) UseInputs(inputs iter.Seq[regress.Input]) { r.ownInputs = inputs }

// produce emits the batches of all files.
func (r *Run) produce(emit func(read.Batch)) { r.reader.ReadAll(r.files, emit) }

func (r *Run) showProgress() (stop func()) {
	var total int64
	for _, file := range cmp.Or(r.files, new(read.Selection)).Files {
		if file.Info == nil && process.IsTerminal(os.Stdin) {
			r.Warn("reading standard input; Ctrl-D ends it")
			return func() {}
		}
		if file.Info == nil {
			total = 0
			break
		}
		total += file.Info.Size()
	}
	if r.showsStream {
		return func() {}
	}
	return r.ShowProgress(func() string {
		// Shrinking takes far longer than reading, so a parser's run counts the inputs that are done.
		if judged := r.judged.Load(); judged > 0 || r.files == nil {
			return screen.Pad(screen.Count(int(judged), "input")+" judged", screen.Columns-1)
		}
		return process.ProgressBar(r.reader.BytesRead.Load(), total)
	})
}

// countEntry counts an entry that is no input, such as a note. It prints the entry's warning now, unless the
// summary will show it.
func (r *Run) countEntry(e *read.Entry) {
	isSaidAtTheEnd := e.Kind == read.Misread && r.makesAClaim()
	isSaidAtTheEnd = isSaidAtTheEnd || e.Kind == read.Note && e.Place.File == "" && r.showsRemarks
	if warning := r.Account.Add(e); warning != "" && !isSaidAtTheEnd {
		r.Warn(warning)
	}
}

// inputs yields the inputs one by one, as a parser under test gets them.
func (r *Run) inputs() iter.Seq[regress.Input] {
	if r.files == nil {
		return r.ownInputs
	}
	return func(yield func(regress.Input) bool) {
		// Reading cannot be interrupted, so it runs in a goroutine that is abandoned if the caller stops
		// early.
		batches := make(chan read.Batch)
		go func() {
			defer close(batches)
			r.produce(func(batch read.Batch) { batches <- batch })
		}()
		more := true
		total, unparsed, references := 0, 0, 0
		for batch := range batches {
			batch.Each(func(e *read.Entry) {
				if !more || !r.isForParser(e) {
					return
				}
				total++
				result := compare.Compare(e.Input, e.Base)
				if LacksBase(&result) {
					references++
				} else if result.Outcome == compare.Neither {
					unparsed++
				}
				more = yield(e.ForParser())
			})
			if !more {
				return
			}
		}
		r.Account.HasOnlyReferences = references == total
		if 2*unparsed > total {
			r.Account.Hints = append(r.Account.Hints,
				"Most inputs parse in neither frame. If the file is in another format, name it with --from.")
		}
	}
}

// LacksBase reports whether an input has no scheme, and no base to give it one.
func LacksBase(c *compare.Result) bool {
	return c.Base == nil && c.Failure() == whatwg.MissingSchemeNonRelativeURL
}

// isForParser reports whether an entry is an input for a parser. It counts any other entry.
func (r *Run) isForParser(e *read.Entry) bool {
	if e.Truncated && r.Baseline != "" {
		e = &read.Entry{Place: e.Place, Kind: read.Unreadable, Why: "the line is too long to record"}
	}
	if !e.IsInput() {
		r.countEntry(e)
		return false
	}
	if e.Kind == read.SetAside {
		r.Account.SetAside[compare.NoteID(e.Why)]++
		return false
	}
	hasEncoding := e.Encoding != "" && e.Encoding != whatwg.UTF8
	if hasEncoding && e.Compare().WHATWG.String() != compare.Compare(e.Input, e.Base).WHATWG.String() {
		const note = "a parser is not told a page's encoding, so this query and others like it are read as UTF-8"
		r.countEntry(&read.Entry{Place: e.Place, Kind: read.Note, Why: note})
	}
	return true
}
