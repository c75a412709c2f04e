package sample

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// extend reads a line below a change's first.
func (c *merge) extend(line string) bool {
	switch key, value, _ := strings.Cut(line, ": "); key {
	case "note":
		c.note = value
	case "action":
		c.note = "ACTION REQUIRED: " + value
	case "path":
		c.paths = append(c.paths, value)
	case "on":
		c.base = releaseBranch(value)
	case "commit":
		c.commits = append(c.commits, &ownCommit{subject: value})
	case "only":
		count, err := strconv.Atoi(value)
		c.commits = c.commits[:count]
		return err == nil
	case "file":
		c.lastCommit().edits = append(c.lastCommit().edits, edit{path: value})
	case "rename":
		from, to, _ := strings.Cut(value, " ")
		c.lastCommit().edits = append(c.lastCommit().edits, edit{path: to, movedFrom: from})
	default:
		return c.addText(line)
	}
	return true
}

func (c *merge) addText(line string) bool {
	switch {
	case len(c.commits) > 0 && len(c.lastCommit().edits) > 0:
		edits := c.lastCommit().edits
		return edits[len(edits)-1].add(line)
	case c.style == byProw:
		c.description += line + "\n"
	default:
		c.lastCommit().body += line + "\n"
	}
	return true
}

// lastCommit makes one from the title if the story names none.
func (c *merge) lastCommit() *ownCommit {
	if len(c.commits) == 0 {
		c.commits = []*ownCommit{{subject: c.title}}
	}
	return c.commits[len(c.commits)-1]
}

func (c *merge) ownCommits() []*ownCommit {
	c.lastCommit()
	return c.commits
}

func (c *merge) pickTo(base string) *merge {
	pick := &merge{
		picks: c, base: base, component: c.component, paths: c.paths,
		title:       fmt.Sprintf("Automated cherry pick of #%d: %s", c.number, c.title),
		description: fmt.Sprintf("Cherry pick of #%d on %s.\n\n#%d: %s\n", c.number, base, c.number, c.title),
	}
	for _, commit := range c.ownCommits() {
		pick.commits = append(pick.commits, &ownCommit{subject: commit.subject, edits: commit.edits})
	}
	return pick
}

func (c *merge) copyTo(base, title string) *merge {
	return &merge{style: byMerge, login: releaseManager, base: base, title: title,
		commits: slices.Clone(c.ownCommits())}
}

func (c *merge) revert(reason string) *merge {
	revert := &merge{
		reverts: c, base: c.base, component: c.component, login: c.login, paths: c.paths,
		title:       `Revert "` + c.title + `"`,
		description: fmt.Sprintf("Reverts %s#%d\n\n%s\n", Name, c.number, reason),
	}
	for _, commit := range slices.Backward(c.commits) {
		for _, made := range slices.Backward(commit.edits) {
			revert.lastCommit().edits = append(revert.lastCommit().edits,
				edit{path: made.path, removed: made.added, added: made.removed})
		}
	}
	return revert
}
