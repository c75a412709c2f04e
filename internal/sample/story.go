package sample

import (
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
)

// The story is one file for each release cycle, in order of time. A step is one of these lines:
//
//	NUMBER KIND COMPONENT/TOPIC | Title         A merge in Prow's style.
//	merge|squash|rebase NUMBER LOGIN | Title    A merge may add "from ACCOUNT" after the login.
//	push|advisory LOGIN | Title                 A change with no number. The one advisory is named "advisory".
//	pick NUMBER of NUMBER to LINE               A backport that says so.
//	copy NUMBER of NUMBER to LINE | Title       One that does not. "only: N" keeps its first commits.
//	revert NUMBER of NUMBER | Reason
//	branch LINE
//	tag VERSION
//
// The lines after a change are its description, or start with "note: ", "action: ", "path: ", "on: LINE",
// "commit: SUBJECT", "rename: FROM TO" or "file: PATH". After the last, "- " and "+ " lines edit that file.
// Issues take the multiples of five, and pull requests the other numbers.
//
//go:embed story/*.txt
var story embed.FS

// step is a change, the start of a release branch, or a tag.
type step struct {
	merge       *merge
	branch, tag string
}

// style is how a change lands.
type style string

const (
	byProw     style = ""
	byMerge    style = "merge"
	bySquash   style = "squash"
	byRebase   style = "rebase"
	byPush     style = "push"
	byAdvisory style = "advisory"
)

// merge is a change.
type merge struct {
	style              style
	number             int
	kind, topic, title string
	component          component
	login, account     string // In Prow's style the component gives the author.
	description, note  string
	commits            []*ownCommit
	paths              []string // Files that get filler in place of edits.
	base               string
	picks, reverts     *merge
}

// ownCommit is a commit that a change brings. A copy shares it, and so has its author and date.
type ownCommit struct {
	subject, body string
	edits         []edit
	author        string // The signature, once it has been written.
}

var (
	prowLine   = regexp.MustCompile(`^(\d+) ([a-z-]+) (\w+)/(\w+) \| (.+)$`)
	changeLine = regexp.MustCompile(`^(merge|squash|rebase|push|advisory)(?: (\d+))? (\S+)(?: from (\S+))? \| (.+)$`)
	pickLine   = regexp.MustCompile(`^(pick|copy) (\d+) of (\w+) to (\S+)(?: \| (.+))?$`)
	revertLine = regexp.MustCompile(`^revert (\d+) of (\d+) \| (.+)$`)
	refLine    = regexp.MustCompile(`^(branch|tag) (\S+)$`)
)

type storyReader struct {
	steps  []step
	byName map[string]*merge
}

func readStory() ([]step, error) {
	names, err := fs.Glob(story, "story/*.txt")
	if err != nil {
		return nil, err
	}
	reader := storyReader{byName: map[string]*merge{}}
	for _, name := range names {
		text, err := story.ReadFile(name)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(text)) {
			if line = strings.TrimRight(line, "\r\n"); !strings.HasPrefix(line, "# ") && !reader.read(line) {
				return nil, fmt.Errorf("%s: cannot read %q", name, line)
			}
		}
	}
	return reader.steps, nil
}

func (r *storyReader) read(line string) bool {
	if m := prowLine.FindStringSubmatch(line); m != nil {
		owner, known := components[m[3]]
		return known && r.add(m[1], &merge{kind: m[2], component: owner, topic: m[4], title: m[5],
			paths: owner.paths(m[4]), base: trunk})
	}
	if m := changeLine.FindStringSubmatch(line); m != nil {
		return r.add(m[2], &merge{style: style(m[1]), login: m[3], account: m[4], title: m[5], base: trunk})
	}
	if m := pickLine.FindStringSubmatch(line); m != nil {
		original, known := r.byName[m[3]]
		if m[1] == "copy" {
			return known && r.add(m[2], original.copyTo(releaseBranch(m[4]), m[5]))
		}
		return known && r.add(m[2], original.pickTo(releaseBranch(m[4])))
	}
	if m := revertLine.FindStringSubmatch(line); m != nil {
		original, known := r.byName[m[2]]
		return known && r.add(m[1], original.revert(m[3]))
	}
	if m := refLine.FindStringSubmatch(line); m != nil {
		if m[1] == "tag" {
			r.steps = append(r.steps, step{tag: m[2]})
		} else {
			r.steps = append(r.steps, step{branch: releaseBranch(m[2])})
		}
		return true
	}
	return len(r.steps) > 0 && r.steps[len(r.steps)-1].merge != nil && r.steps[len(r.steps)-1].merge.extend(line)
}

func (r *storyReader) add(number string, c *merge) bool {
	if r.byName[number] != nil {
		return false
	}
	if number == "" {
		r.byName[string(c.style)] = c
	} else {
		c.number, _ = strconv.Atoi(number) // The pattern allows only digits.
		r.byName[number] = c
	}
	r.steps = append(r.steps, step{merge: c})
	return true
}

func releaseBranch(line string) string { return "release-" + line }
