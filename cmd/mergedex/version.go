package main

import (
	"cmp"
	"fmt"
	"runtime/debug"
)

// buildVersion is set with -ldflags "-X main.buildVersion=…".
var buildVersion string

type versionCommand struct{}

func (versionCommand) Run() error {
	_, err := fmt.Println("mergedex", version())
	return err
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		return cmp.Or(buildVersion, info.Main.Version, "dev")
	}
	return cmp.Or(buildVersion, "dev")
}
