package main

import (
	"runtime"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/parsers"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/whatwg"
)

const version = "1.3.0"

var versionCommand = command{
	name:     "version",
	summary:  "Print the versions of urlrift and of what its answers rest on.",
	examples: []string{"urlrift version"},
	declare: func(*pflag.FlagSet) action {
		return func(_ *process.Process, _ []string) error {
			return printPage(func(p *screen.Page) {
				p.Linef("urlrift %s, built with %s", version, runtime.Version())
				p.Linef("%s %s", parsers.LibraryModule, parsers.LibraryVersion())
				p.Linef("URL Standard %s", whatwg.Revision)
				p.Linef("Unicode %s", whatwg.UnicodeVersion)
			})
		}
	},
}
