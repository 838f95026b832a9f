package parsers

import (
	_ "embed"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

var (
	//go:embed adapters/url.js
	urlJS string
	//go:embed adapters/legacy.js
	legacyJS string
	//go:embed adapters/answer.js
	answerJS string
	//go:embed adapters/node.js
	nodeLoopJS string
	//go:embed adapters/python.py
	pythonAdapter string
	//go:embed adapters/curl.py
	curlAdapter string
	//go:embed adapters/ruby.rb
	rubyAdapter string
	//go:embed adapters/php.php
	phpAdapter string
	//go:embed adapters/Adapter.java
	javaAdapter []byte
)

// inRuntime opens an adapter that a command runs. The first arguments make the runtime print its version.
func inRuntime(askVersion []string, runtime string, arguments ...string) func(time.Duration) (*Parser, error) {
	return func(timeout time.Duration) (*Parser, error) {
		version, err := outputOf(runtime, askVersion...)
		if err != nil {
			return nil, err
		}
		return adapter(version, timeout, append([]string{runtime}, arguments...)...)
	}
}

var (
	versionFlag    = []string{"--version"}
	openNode       = inRuntime(versionFlag, "node", "--no-deprecation", "-e", urlJS+answerJS+nodeLoopJS)
	openNodeLegacy = inRuntime(versionFlag, "node", "--no-deprecation", "-e", legacyJS+answerJS+nodeLoopJS)
	// Python's -I keeps a file in the current folder from standing in for a module.
	openPython = inRuntime(versionFlag, "python3", "-I", "-c", pythonAdapter)
	openCurl   = inRuntime([]string{"-I", "-c", curlAdapter, "--version"}, "python3", "-I", "-c", curlAdapter)
	// Ruby's uri is a gem, which is updated apart from Ruby.
	openRuby = inRuntime([]string{"-ruri", "-e", `print "Ruby #{RUBY_VERSION}, uri #{URI::VERSION}"`},
		"ruby", "-e", rubyAdapter)
)

func openPHP(timeout time.Duration) (*Parser, error) {
	// -n leaves out php.ini, with its extensions and their warnings.
	version, err := outputOf("php", "-n", "-r", `echo PHP_MAJOR_VERSION < 8 ? "" : "PHP " . PHP_VERSION;`)
	if err != nil {
		return nil, err
	}
	if version == "" {
		return nil, lack("needs a newer php")
	}
	return adapter(version, timeout, "php", "-n", "-d", "display_errors=stderr", "-d", "memory_limit=-1", "-r",
		phpAdapter)
}

// Java runs a source file from version 11 on, if it has the compiler's module.
var javaCompiler = regexp.MustCompile(`(?m)^jdk\.compiler@([1-9]\d\S*)`)

func openJava(timeout time.Duration) (*Parser, error) {
	modules, err := outputOf("java", "--list-modules")
	if err != nil {
		return nil, err
	}
	compiler := javaCompiler.FindStringSubmatch(modules)
	if compiler == nil {
		return nil, lack("needs a java that can run a source file")
	}
	return slowAdapter("Java "+compiler[1], timeout, func(folder string) ([]string, error) {
		source := filepath.Join(folder, "Adapter.java")
		// The JVM would log to standard output, and look for classes in the current folder.
		command := []string{
			"java", "-Xlog:disable", "-cp", folder, "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1", source,
		}
		return command, os.WriteFile(source, javaAdapter, 0o600)
	})
}
