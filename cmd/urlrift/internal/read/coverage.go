package read

import "slices"

// NamedProblems is how many unreadable entries are named. The rest are counted.
const NamedProblems = 5

// cutRequest is the reason of the entry that is yielded before a request which the server cut short.
const cutRequest = "cut request"

// maxNotes keeps notes from burying the findings of a large folder.
const maxNotes = 20

// Coverage is what a run read, and what it did not. Every output shows it.
type Coverage struct {
	Files      FileCounts     `json:"files"`
	Unreadable int            `json:"unreadable"`
	Problems   []Remark       `json:"problems"` // the first few
	Skipped    map[string]int `json:"skipped"`
	Cut        int            `json:"cut"` // requests that the server cut short, which are inputs too
	// Incomplete has the error of each file that could not be read to its end.
	Incomplete []string `json:"incomplete"`
	Notes      []Remark `json:"notes"`
	// Misread is the note on the first file that seems to be in another format.
	Misread string `json:"-"`
}

// FileCounts says what became of the files that were named, or are in a folder that was.
type FileCounts struct {
	Read     int            `json:"read"`
	Skipped  map[string]int `json:"skipped"`  // by ending, which is "" for none
	Excluded int            `json:"excluded"` // files and folders
	Ignored  int            `json:"ignored"`  // files and folders that Git ignores
}

// A Remark is a message about a place.
type Remark struct {
	Source  string `json:"source"`
	Message string `json:"message"`
	Place   Place  `json:"-"`
}

func (r Remark) String() string { return r.Place.Label(r.Message) }

// NewCoverage returns an empty coverage whose JSON has {} and [], and not null.
func NewCoverage() Coverage {
	return Coverage{Problems: []Remark{}, Skipped: map[string]int{}, Incomplete: []string{}, Notes: []Remark{}}
}

// Add counts a problem, a note or whatever else a reader has yielded in place of an input.
// It returns what to tell the user at once, if anything.
func (c *Coverage) Add(e *Entry) (warning string) {
	remark := Remark{Source: e.Place.String(), Message: e.Why, Place: e.Place}
	switch {
	case e.Kind == Failed:
		c.Incomplete = append(c.Incomplete, remark.String())
	case e.Kind == Unreadable:
		c.Unreadable++
		if len(c.Problems) == NamedProblems {
			return ""
		}
		c.Problems = append(c.Problems, remark)
	case e.Kind == Skipped && e.Why == cutRequest:
		c.Cut++
		return ""
	case e.Kind == Skipped:
		c.Skipped[e.Why]++
		return ""
	default:
		if e.Kind == Misread && c.Misread == "" {
			c.Misread = remark.String()
		}
		isRepeated := slices.ContainsFunc(c.Notes, func(earlier Remark) bool { return earlier.Message == e.Why })
		if isRepeated || len(c.Notes) == maxNotes {
			return ""
		}
		c.Notes = append(c.Notes, remark)
	}
	return remark.String()
}
