package output

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"math"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/judge"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
	"github.com/urlrift/urlrift/compare/regress"
)

// withGroups adds its group's label to each JSON line of probe. The groups are known only at the
// end, so from the first departure on the lines wait in a spool. A line that is in a group waits
// behind its minimal input and a tab.
func withGroups(open opener[*judge.Observation, *judge.Profile]) opener[*judge.Observation, *judge.Profile] {
	return func(t Target) (out run.Output[*judge.Observation, *judge.Profile]) {
		lines, waiting, isWaiting := open(t), store.NewSpool(t.Run.AtExit), false
		out.Append = func(b []byte, result *judge.Observation) []byte {
			if o := result.Value; o.Departure != nil && !o.Known && !o.Allowed {
				b = append(appendJSON(b, o.MinimalInputs()[0].Input, ""), '\t')
			}
			return lines.Append(b, result)
		}
		out.Write = func(line []byte) error {
			isWaiting = isWaiting || bytes.ContainsRune(line, '\t')
			if !isWaiting {
				return lines.Write(line)
			}
			_, err := waiting.Write(line)
			return err
		}
		out.End = func(p *judge.Profile) error {
			if err := writeWithGroups(t, waiting.Reader(), p); err != nil {
				return err
			}
			return lines.End(p)
		}
		return out
	}
}

func writeWithGroups(w io.Writer, waiting io.Reader, p *judge.Profile) error {
	out, lines := bufio.NewWriter(w), bufio.NewScanner(waiting)
	lines.Buffer(nil, math.MaxInt)
	for lines.Scan() {
		line := bytes.Clone(lines.Bytes())
		if key, rest, isInGroup := bytes.Cut(line, []byte("\t")); isInGroup {
			var minimal regress.Input
			if err := json.Unmarshal(key, &minimal); err != nil {
				return err
			}
			line = rest
			if i, ok := p.GroupOf(minimal); ok {
				line = append(appendMember(reopened(line), "group", p.Departures[i].Label), '}')
			}
		}
		_, _ = out.Write(append(line, '\n')) // Flush returns the first error
	}
	return cmp.Or(lines.Err(), out.Flush())
}
