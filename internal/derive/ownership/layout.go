package ownership

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// file is a path that some pull request changed.
type file struct {
	path   string
	folder *folder
	sort   fileSort
	claims []claim
	words  []string // Of its name, without folder or extension.
}

// folder is a folder under its latest name.
type folder struct {
	path   string
	parent *folder // Nil at the top level.
	words  []string
}

// fileSort ranks files by how much they tell of a change's subject, most first.
type fileSort int

const (
	written fileSort = iota
	generated
	vendored
)

// layout works each path out once, since a history changes the same files again and again.
type layout struct {
	owners  tree
	moves   moves
	files   map[string]*file
	folders map[string]*folder
}

func newLayout(owners tree, moved moves) *layout {
	return &layout{owners: owners, moves: moved, files: map[string]*file{}, folders: map[string]*folder{}}
}

// telling gives the files of the most telling sort among the paths.
func (l *layout) telling(paths []string) []*file {
	files := make([]*file, len(paths))
	best := vendored
	for i, name := range paths {
		files[i] = l.file(name)
		best = min(best, files[i].sort)
	}
	files = slices.DeleteFunc(files, func(f *file) bool { return f.sort != best })
	slices.SortFunc(files, func(a, b *file) int { return cmp.Compare(a.path, b.path) })
	return files
}

func (l *layout) file(name string) *file {
	if known := l.files[name]; known != nil {
		return known
	}
	was := parent(name)
	now := l.moves.latest(was)
	f := &file{path: name, folder: l.folder(now), sort: sortOf(name), words: words(strings.TrimSuffix(path.Base(name), path.Ext(name))), claims: l.owners.claims(name)}
	if now != was {
		if claims := l.owners.claims(path.Join(now, path.Base(name))); len(claims) > 0 {
			for i, moved := range claims {
				if !slices.Contains(f.claims, moved) {
					claims[i].evidence += " (moved from " + was + ")"
				}
			}
			f.claims = claims
		}
	}
	l.files[name] = f
	return f
}

func (l *layout) folder(name string) *folder {
	if known := l.folders[name]; known != nil {
		return known
	}
	f := &folder{path: name, words: words(name)}
	if above := parent(name); above != "" {
		f.parent = l.folder(above)
	}
	l.folders[name] = f
	return f
}

func sortOf(name string) fileSort {
	for segment := range strings.SplitSeq(parent(name), "/") {
		switch segment {
		case "vendor", "Godeps", "third_party", "node_modules", "_vendor":
			return vendored
		}
	}
	base := path.Base(name)
	switch base {
	case "go.mod", "go.sum", "go.work.sum", "package-lock.json", "yarn.lock", "Cargo.lock":
		return vendored
	case "BUILD", "BUILD.bazel", "bindata.go", "swagger.json", ".golint_failures":
		return generated
	}
	for _, mark := range []string{"generated", ".pb.", "_pb2.", ".gen.", ".min.", "-spec/", "api-reference/"} {
		if strings.Contains(name, mark) {
			return generated
		}
	}
	return written
}
