// Playground-site writes urlrift's playground as static files, with the engine as WebAssembly.
// It builds that with the go command, so run it in a checkout:
//
//	go run ./cmd/playground-site DIR
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/urlrift/urlrift/cmd/internal/page"
)

const enginePackage = "github.com/urlrift/urlrift/cmd/urlrift/internal/playground/wasm"

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "playground-site:", err)
		os.Exit(2)
	}
}

func run(args []string) error {
	if len(args) != 1 || args[0] == "" || strings.HasPrefix(args[0], "-") {
		return errors.New("give the folder to write to, as in: go run ./cmd/playground-site site")
	}
	folder := args[0]
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	engine, err := buildEngine()
	if err != nil {
		return fmt.Errorf("cannot build the engine, which takes Go and a checkout of urlrift as the current folder: %w",
			err)
	}
	goRuntime, err := readGoRuntime()
	if err != nil {
		return err
	}
	files := page.Static(engine, goRuntime)
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o666); err != nil {
			return err
		}
	}
	fmt.Printf("Wrote %d files to %s. Serve that folder from any static host.\n", len(files), folder)
	return nil
}

func buildEngine() ([]byte, error) {
	folder, err := os.MkdirTemp("", "playground-site")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "engine.wasm")
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, enginePackage)
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// readGoRuntime returns the script that runs what the go command builds.
func readGoRuntime() ([]byte, error) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("go env GOROOT: %w", err)
	}
	return os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
}
