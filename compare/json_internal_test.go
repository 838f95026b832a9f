package compare

import (
	"strings"
	"testing"
)

func TestEveryByteThatNeedsAnEscapeIsSeenAtEveryPlace(t *testing.T) {
	for c := range 256 {
		want := c < 0x20 || c > 0x7e || c == '"' || c == '\\'
		for length := 1; length <= 18; length++ {
			for at := range length {
				text := []byte(strings.Repeat("~ !#[]", 3)[:length])
				text[at] = byte(c)
				if got := mayNeedEscape(string(text)); got != want {
					t.Fatalf("%q: got %t", text, got)
				}
			}
		}
	}
}
