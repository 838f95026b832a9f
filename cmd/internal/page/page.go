// Package page has the files of the playground's page, for "urlrift serve" and for a static site.
// The two differ only in the transport, the script that asks the engine.
package page

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"path"

	"github.com/urlrift/urlrift/cmd/internal/stylesheet"
)

//go:embed index.html playground.css scripts transports
var embedded embed.FS

// Policy is the content security policy of both forms.
const Policy = "default-src 'none'; style-src 'self'; connect-src 'self'; img-src data:; " +
	"base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"

// Index is the name of the page itself.
const Index = "index.html"

// Served returns the files by name, for a server that is the engine.
func Served() map[string][]byte { return files("server.js", 0) }

// Static returns the files by name, for any static host. It takes the engine as WebAssembly,
// and the wasm_exec.js of the Go that built it.
func Static(engine, goRuntime []byte) map[string][]byte {
	all := files("browser.js", len(engine))
	all["engine.wasm"] = engine
	all["worker.js"] = bytes.Join([][]byte{goRuntime, read("transports/worker.js")}, []byte("\n"))
	return all
}

func files(transport string, engineBytes int) map[string][]byte {
	var index bytes.Buffer
	err := template.Must(template.ParseFS(embedded, Index)).Execute(&index, struct {
		Policy      string
		EngineBytes int // 0 where the engine is a server
	}{Policy, engineBytes})
	if err != nil {
		panic(err) // the template and its data are our own
	}
	all := map[string][]byte{
		Index:          index.Bytes(),
		"style.css":    append([]byte(stylesheet.CSS), read("playground.css")...),
		"transport.js": read("transports/" + transport),
	}
	scripts, _ := fs.Glob(embedded, "scripts/*") // the pattern is well formed
	for _, script := range scripts {
		all[path.Base(script)] = read(script)
	}
	return all
}

func read(name string) []byte {
	text, _ := embedded.ReadFile(name) // what is embedded can always be read
	return text
}
