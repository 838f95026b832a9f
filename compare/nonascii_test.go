package compare

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestTheShortcutForNonASCIIGivesWhatTheDetectorsDo(t *testing.T) {
	starts := strings.Fields("https://a.example/ http://a.example x://h/ x: x://é file:/// http://u@h/ http://[::1]/")
	starts = append(starts, "x:/.//", "file:/.//", "x://h/.//")
	pieces := append(strings.Fields("é 東京 😀 \ufffd \xe9 a / / ? # ' % %41 . .. [ | c: @ \u0085"), " ", "\t")
	random, taken := rand.New(rand.NewPCG(1, 2)), 0
	for range 100_000 {
		input := starts[random.IntN(len(starts))]
		for range random.IntN(7) {
			input += pieces[random.IntN(len(pieces))]
		}
		quick := Compare(input, nil)
		if !quick.isOnlyNonASCII {
			continue
		}
		taken++
		slow := quick
		slow.isOnlyNonASCII = false
		slow.setDifferences()
		if quick.Severity != slow.Severity || !slices.Equal(quick.Causes(), slow.Causes()) {
			t.Fatalf("%q: got %v, want %v", input, quick.Causes(), slow.Causes())
		}
	}
	if taken < 1000 {
		t.Errorf("only %d inputs took the shortcut", taken)
	}
}
