package store_test

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
)

func TestAListLargerThanItsMemoryIsReadTwice(t *testing.T) {
	list := store.NewSpoolOf[string](t.Cleanup)
	var want []string
	for i := range 3000 {
		want = append(want, strconv.Itoa(i)+strings.Repeat("\xff", 1000))
		if err := list.Add(want[i]); err != nil {
			t.Fatal(err)
		}
	}
	for range 2 {
		var got []string
		err := list.Each(func(s string) { got = append(got, s) })
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("got %d values and the error %v, want the %d that were added", len(got), err, len(want))
		}
	}
}

func TestAMissingTemporaryFolderIsNamed(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing")
	t.Setenv("TMPDIR", missing)
	if os.TempDir() != missing {
		t.Skip("this system does not read TMPDIR")
	}
	_, err := store.NewSpool(t.Cleanup).Write(make([]byte, 2<<20))
	if err == nil || !strings.Contains(err.Error(), missing) {
		t.Errorf("got %v, want an error that names %s", err, missing)
	}
}
