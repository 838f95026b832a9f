package judge

import (
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare/regress"
)

// labels gives each group of a run a name of its own. It counts the groups that have each title.
type labels map[string]int

// of returns the title, and after it the group's masked example if another group has that title.
func (l labels) of(title string, example regress.Input) string {
	const columns = 200
	if l[title] < 2 {
		return title
	}
	title += ", as in " + screen.Clip(screen.Show(example.Text), columns)
	if example.Base.Present {
		title += " against " + screen.Clip(screen.Show(example.Base.Text), columns)
	}
	return title
}
