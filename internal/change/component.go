package change

import (
	"path"
	"slices"
	"strings"
)

// Component is the part of a repository that a series other than the main one releases, known by its folder.
type Component struct {
	folder   string
	anywhere bool // The folder may lie at any depth.
	nested   []string
}

// NewComponent reads a series' prefix. "client/" is that folder, as Go's modules have it, less the folders of the other
// series below it. "tokio-util-" and "@acme/parser@" are any folder named tokio-util or parser.
func NewComponent(series string, others []string) Component {
	if !strings.HasSuffix(series, "/") {
		return Component{folder: path.Base(strings.Trim(series, "-_.@")) + "/", anywhere: true}
	}
	component := Component{folder: series, anywhere: strings.Count(series, "/") == 1}
	for _, other := range others {
		if other != component.folder && strings.HasPrefix(other, component.folder) {
			component.nested = append(component.nested, other)
		}
	}
	return component
}

// Touches reports whether one of the files lies in the component.
func (c Component) Touches(paths []string) bool {
	return slices.ContainsFunc(paths, func(file string) bool {
		if rest, found := strings.CutPrefix(file, c.folder); found && rest != "" {
			return !slices.ContainsFunc(c.nested, func(folder string) bool { return strings.HasPrefix(file, folder) })
		}
		return c.anywhere && c.inWorkspace(file)
	})
}

// inWorkspace looks a little below the root, where packages/parser and crates/parser lie but a namesake deep in
// another component does not.
func (c Component) inWorkspace(file string) bool {
	top, rest, _ := strings.Cut(file, "/")
	_, deeper, _ := strings.Cut(rest, "/")
	return (strings.HasPrefix(rest, c.folder) || strings.HasPrefix(deeper, c.folder)) && slices.Contains(workspaces, top)
}

var workspaces = []string{
	"packages", "crates", "libs", "lib", "apps", "modules", "plugins", "charts", "components", "services", "sdk", "src",
	"tools",
}
