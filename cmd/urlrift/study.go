package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/study"
)

var studyCommand = command{
	name: "study", arguments: "[TOPIC]",
	summary:  "Learn the two frames from worked examples.",
	details:  "With no topic it walks five lines. The topics are differences, frames and characters.",
	examples: []string{"urlrift study", "urlrift study characters"},
	declare: func(*pflag.FlagSet) action {
		return func(_ *process.Process, args []string) error {
			switch topic := strings.Join(args, " "); topic {
			case "":
				return printLessons("Five lines, against the base "+study.Base, study.Set(), "differences")
			case "differences":
				return printLessons("One input of each severity, mildest first, and then some surprises",
					study.Differences(), "frames")
			case "frames":
				return printPage(func(p *screen.Page) { p.WriteString(study.Frames) })
			case "characters":
				return printPage(func(p *screen.Page) { output.Characters(p, study.Characters()) })
			default:
				return fmt.Errorf("unknown topic %q (one of differences, frames, characters)", topic)
			}
		}
	},
}

func printLessons(title string, lessons []study.Lesson, next string) error {
	hasMismatch := slices.ContainsFunc(lessons, study.Lesson.HasMismatch)
	err := printPage(func(p *screen.Page) {
		p.Heading(screen.Bold, title)
		output.Lessons(p, lessons)
		if !hasMismatch {
			p.Heading(screen.Plain, "The parsers computed each value just now, and each is as expected.")
		}
		p.Line("Next: urlrift study " + next)
	})
	return process.TrippedIf(hasMismatch, err)
}
