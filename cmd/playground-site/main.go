// Playground-site writes urlrift's playground as static files, with the engine as WebAssembly.
// It builds that with the go command, so run it in a checkout:
//
//	go run ./cmd/playground-site DIR
package main

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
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
	engine, err := buildEngine(filepath.Join(folder, "engine.wasm"))
	if err != nil {
		return fmt.Errorf("cannot build the engine, which takes Go and a checkout of urlrift as the current folder: %w",
			err)
	}
	root, err := goCommand("env", "GOROOT")
	if err != nil {
		return err
	}
	goRuntime, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	files := page.Static(engine, goRuntime)
	files["licenses.txt"], err = licenses(root)
	if err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o666); err != nil {
			return err
		}
	}
	fmt.Printf("Wrote %d files to %s. Serve that folder from any static host.\n", len(files), folder)
	return nil
}

func goCommand(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}

func buildEngine(path string) ([]byte, error) {
	if _, err := goCommand(
		"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, enginePackage,
	); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

//go:embed unicode-license.txt
var unicodeLicense string

// licenses returns the licence texts of Unicode's data, of Go, and of each module in the engine.
func licenses(goRoot string) ([]byte, error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}"
	modules, err := goCommand("list", "-deps", "-f", format, enginePackage)
	text := []byte("The data of Unicode\n\n" + unicodeLicense)
	for _, module := range slices.Compact(slices.Sorted(strings.SplitSeq("Go "+goRoot+"\n"+modules, "\n"))) {
		name, folder, _ := strings.Cut(module, " ")
		paths, _ := filepath.Glob(filepath.Join(folder, "LICENSE*")) // the pattern is well formed
		for _, path := range paths {
			license, readErr := os.ReadFile(path)
			text, err = fmt.Appendf(text, "\n\n%s\n\n%s", name, license), errors.Join(err, readErr)
		}
	}
	return text, err
}
