package main

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/study"
)

var studyCommand = command{
	name: "study", arguments: "[TOPIC]",
	summary:  "Learn the two frames from worked examples.",
	details:  "With no topic it walks five lines. The topics are differences, frames and characters.",
	examples: []string{"urlrift study", "urlrift study characters"},
	declare: func(*pflag.FlagSet) action {
		return func(a *app, args []string) error {
			switch topic := strings.Join(args, " "); topic {
			case "":
				return printLessons(a, "Five lines, against the base "+study.Base, study.Set(), "differences")
			case "differences":
				return printLessons(a, "One input of each severity, mildest first, and then some surprises", study.Differences(), "frames")
			case "frames":
				return a.print(func(p *screen.Page) { p.WriteString(study.Frames) })
			case "characters":
				return a.print(func(p *screen.Page) { render.Characters(p, study.Characters()) })
			default:
				return fmt.Errorf("unknown topic %q (one of differences, frames, characters)", topic)
			}
		}
	},
}

func printLessons(a *app, title string, lessons []study.Lesson, next string) error {
	mismatches := study.Mismatches(lessons)
	for _, mismatch := range mismatches {
		a.warn("mismatch in " + mismatch)
	}
	err := a.print(func(p *screen.Page) {
		p.Heading(screen.Bold, title)
		render.Lessons(p, lessons)
		if len(mismatches) == 0 {
			p.Heading(screen.Plain, "The parsers computed each value just now, and each is as expected.")
		}
		p.Line("Next: urlrift study " + next)
	})
	return gateStatus(len(mismatches) > 0, err)
}
