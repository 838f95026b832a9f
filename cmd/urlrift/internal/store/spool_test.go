package store_test

import (
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/store"
)

func TestMoreThanFitsInMemoryIsReadTwice(t *testing.T) {
	spool := store.NewSpool(t.Cleanup)
	var want strings.Builder
	for i := range 3000 {
		_, err := io.WriteString(io.MultiWriter(spool, &want), strconv.Itoa(i)+strings.Repeat("\xff", 1000))
		if err != nil {
			t.Fatal(err)
		}
	}
	for range 2 {
		got, err := io.ReadAll(spool.Reader())
		if err != nil || string(got) != want.String() {
			t.Errorf("got %d bytes and the error %v, want the %d that were written", len(got), err, want.Len())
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
