package sample

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// tree holds the contents of a branch's files, by path. One with no content is deleted.
type tree map[string]string

// edit moves a file, or puts some lines in the place of others. With none to remove, it writes the whole file.
type edit struct {
	path, movedFrom string
	removed, added  string
}

func (e *edit) add(line string) bool {
	sign, text, _ := strings.Cut(line, " ")
	if sign == "-" {
		e.removed += text + "\n"
	} else {
		e.added += text + "\n"
	}
	return sign == "-" || sign == "+"
}

// apply makes the edits, and gives the files that they change.
func (t tree) apply(edits []edit) (changed tree, err error) {
	changed = tree{}
	for _, e := range edits {
		switch before, after, found := strings.Cut("\n"+t[e.path], "\n"+e.removed); {
		case e.movedFrom != "":
			changed[e.path], changed[e.movedFrom] = t[e.movedFrom], ""
		case e.removed == "":
			changed[e.path] = e.added
		case found:
			changed[e.path] = (before + "\n" + e.added + after)[1:]
		default:
			return nil, fmt.Errorf("%s has no lines %q", e.path, e.removed)
		}
		maps.Copy(t, changed)
	}
	return changed, nil
}

// edits gives those of one of a change's commits, after filler for the paths that the story does not write out.
func (c *merge) edits(commit int, files tree) []edit {
	var edits []edit
	for _, path := range c.paths {
		filler := fmt.Sprintf("Made-up content, from commit %d of pull request %d.\n", commit+1, c.number)
		if path == "go.mod" {
			requirement := "require example.org/" + c.topic + " "
			lines := slices.DeleteFunc(slices.Collect(strings.Lines(files[path])), func(line string) bool {
				return strings.HasPrefix(line, requirement)
			})
			filler = strings.Join(lines, "") + fmt.Sprintf("%sv1.%d.0\n", requirement, c.number)
		}
		edits = append(edits, edit{path: path, added: filler})
	}
	return append(edits, c.commits[commit].edits...)
}

func firstFiles() tree {
	files := tree{"README.md": readme, "go.mod": goMod, "OWNERS": "approvers:\n  - " + releaseManager + "\n"}
	for _, part := range components {
		if !part.unowned {
			files[part.folder+"/OWNERS"] = part.ownersFile()
		}
	}
	return files
}
