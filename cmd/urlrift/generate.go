package main

import (
	"bufio"
	"os"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
	"github.com/urlrift/urlrift/compare/regress"
)

var generateCommand = command{
	name:    "generate",
	summary: "Print awkward inputs as JSON lines.",
	details: "They are built from the grammar and from probe's inputs. " +
		"Within one release, the same seed gives the same inputs.",
	examples: []string{
		"urlrift generate --seed 7 --count 10000 > inputs.jsonl",
		"urlrift generate | urlrift report --from json",
	},
	declare: func(flags *pflag.FlagSet) action {
		seed := flags.Uint64("seed", 1, "the seed, a number `N`")
		count := flags.Uint64("count", 1000, "print `N` inputs")
		return func(*process.Process, []string) error {
			out := bufio.NewWriter(os.Stdout)
			left := *count
			for in := range regress.Generate(*seed) {
				if left == 0 {
					break
				}
				if err := output.WriteJSONLine(out, in); err != nil {
					return err
				}
				left--
			}
			return out.Flush()
		}
	},
}
