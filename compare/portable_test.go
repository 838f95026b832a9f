package compare_test

import (
	"testing"

	"github.com/urlrift/urlrift/compare"
)

// A browser decodes neither the URL inside blob: nor the media type of data:, so an escape there changes the URL.
func TestASpellingKeepsWhatIsNeverDecoded(t *testing.T) {
	for input, want := range map[string]string{
		`blob:https://a.example\@b.example/`: "",
		"blob:https://a.example/a b":         "blob:https://a.example/a%20b",
		"data:text/plain; base64,YQ==":       "",
		"data:text/html; charset=utf-8,é":    "",
		"data:text/plain;charset=utf-8,a b":  "data:text/plain;charset=utf-8,a%20b",
	} {
		if got, _ := compare.Compare(input, nil).Portable(); got.Text != want {
			t.Errorf("%s: got %q, want %q", input, got.Text, want)
		}
	}
}
