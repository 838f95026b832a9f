package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v4"
)

const defaultSettings = ".urlrift.yaml"

// A settings file comes with a checkout, so it may not have these flags, which write a file or read another.
var unsafeSettings = []string{"output", "update", "prune", "config"}

// loadSettings gives each flag that was not on the command line its value from a file. It returns the
// file's path, or "" if none was named and the working folder has none.
func loadSettings(flags *pflag.FlagSet, named string) (path string, _ error) {
	path = cmp.Or(named, defaultSettings)
	text, err := os.ReadFile(path)
	if named == "" && errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	var settings map[string]yaml.Node
	documents := yaml.NewDecoder(bytes.NewReader(text))
	for err == nil {
		err = documents.Decode(&settings)
	}
	if !errors.Is(err, io.EOF) {
		return "", fmt.Errorf("%s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if err := applySetting(flags, key, settings[key]); err != nil {
			return "", fmt.Errorf("%s:%d: %.40q %w", path, settings[key].Line, key, err)
		}
	}
	return path, nil
}

func applySetting(flags *pflag.FlagSet, key string, setting yaml.Node) error {
	values := []*yaml.Node{&setting}
	switch {
	case flags.Lookup(key) == nil:
		return errors.New("is no flag of report")
	case slices.Contains(unsafeSettings, key):
		return errors.New("is for the command line only, since a settings file comes with a checkout")
	case flags.Changed(key), key == "format" && flags.Changed("output"):
		return nil
	case setting.Kind == yaml.SequenceNode:
		values = setting.Content
	}
	for _, value := range values {
		switch {
		case value.Kind != yaml.ScalarNode || value.Value == "":
			return errors.New("needs a value, or a list of values")
		case key == "accept" && !staysBelow(value.Value): // --update would write there
			return errors.New("must be a file in the working folder or below it")
		}
		if err := flags.Set(key, value.Value); err != nil {
			return fmt.Errorf("has a wrong value: %w", cmp.Or(errors.Unwrap(err), err))
		}
	}
	return nil
}

// staysBelow reports whether a path is in the working folder or below it, even through symbolic links.
func staysBelow(path string) bool {
	file, err := os.OpenInRoot(".", path)
	return errors.Is(err, fs.ErrNotExist) || err == nil && file.Close() == nil
}
