package manifest

import (
	"bytes"

	"golang.org/x/mod/modfile"
)

// parseGoMod gives the versions that are built with, so a replacement by another version of the same module counts.
func parseGoMod(content []byte) (Requirements, error) {
	content = bytes.TrimPrefix(content, []byte("\uFEFF"))
	asWritten := func(_, version string) (string, error) { return version, nil }
	file, err := modfile.Parse("go.mod", content, asWritten)
	if err != nil {
		// This passes over directives that are newer than we are, but over replacements too.
		file, err = modfile.ParseLax("go.mod", content, asWritten)
	}
	if err != nil {
		return nil, err
	}
	requirements := make(Requirements, len(file.Require))
	for _, required := range file.Require {
		requirements[required.Mod.Path] = requirement{version: required.Mod.Version, indirect: required.Indirect}
	}
	for _, replace := range file.Replace {
		required, found := requirements[replace.Old.Path]
		if !found || replace.Old.Version != "" && replace.Old.Version != required.version {
			continue
		}
		required.local = replace.New.Version == ""
		if replace.New.Path == replace.Old.Path {
			required.version = replace.New.Version
		}
		requirements[replace.Old.Path] = required
	}
	return requirements, nil
}
