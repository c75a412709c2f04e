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
//	NUMBER KIND COMPONENT/TOPIC | Title
//	pick NUMBER of NUMBER to LINE
//	revert NUMBER of NUMBER | Reason
//	branch LINE
//	tag VERSION
//
// Lines after the first form are its description, or start with "note: ", "action: ", "commit: " or "path: ".
// Issues take the multiples of five, and pull requests the other numbers.
//
//go:embed story/*.txt
var story embed.FS

// step is a pull request, the start of a release branch, or a tag.
type step struct {
	merge       *merge
	branch, tag string
}

// change is a pull request.
type merge struct {
	number             int
	kind, topic, title string
	component          component
	description, note  string
	commits, paths     []string
	base               string
	picks, reverts     *merge
}

var (
	changeLine = regexp.MustCompile(`^(\d+) ([a-z-]+) (\w+)/(\w+) \| (.+)$`)
	pickLine   = regexp.MustCompile(`^pick (\d+) of (\d+) to (\S+)$`)
	revertLine = regexp.MustCompile(`^revert (\d+) of (\d+) \| (.+)$`)
	refLine    = regexp.MustCompile(`^(branch|tag) (\S+)$`)
)

type storyReader struct {
	steps    []step
	byNumber map[string]*merge
}

func readStory() ([]step, error) {
	names, err := fs.Glob(story, "story/*.txt")
	if err != nil {
		return nil, err
	}
	reader := storyReader{byNumber: map[string]*merge{}}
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
	if m := changeLine.FindStringSubmatch(line); m != nil {
		owner, known := components[m[3]]
		return known && r.add(m[1], &merge{kind: m[2], component: owner, topic: m[4], title: m[5], paths: owner.paths(m[4]), base: trunk})
	}
	if m := pickLine.FindStringSubmatch(line); m != nil {
		original, known := r.byNumber[m[2]]
		return known && r.add(m[1], original.pickTo(releaseBranch(m[3])))
	}
	if m := revertLine.FindStringSubmatch(line); m != nil {
		original, known := r.byNumber[m[2]]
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
	if len(r.steps) == 0 || r.steps[len(r.steps)-1].merge == nil {
		return false
	}
	r.steps[len(r.steps)-1].merge.extend(line)
	return true
}

func (r *storyReader) add(number string, c *merge) bool {
	var err error
	if c.number, err = strconv.Atoi(number); err != nil || r.byNumber[number] != nil {
		return false
	}
	r.byNumber[number] = c
	r.steps = append(r.steps, step{merge: c})
	return true
}

func (c *merge) extend(line string) {
	switch key, value, _ := strings.Cut(line, ": "); key {
	case "note":
		c.note = value
	case "action":
		c.note = "ACTION REQUIRED: " + value
	case "commit":
		c.commits = append(c.commits, value)
	case "path":
		c.paths = append(c.paths, value)
	default:
		c.description += line + "\n"
	}
}

func (c *merge) pickTo(base string) *merge {
	return &merge{
		picks: c, base: base, component: c.component, paths: c.paths, commits: c.commitSubjects(),
		title:       fmt.Sprintf("Automated cherry pick of #%d: %s", c.number, c.title),
		description: fmt.Sprintf("Cherry pick of #%d on %s.\n\n#%d: %s\n", c.number, base, c.number, c.title),
	}
}

func (c *merge) revert(reason string) *merge {
	return &merge{
		reverts: c, base: c.base, component: c.component, paths: c.paths,
		title:       `Revert "` + c.title + `"`,
		description: fmt.Sprintf("Reverts %s#%d\n\n%s\n", Name, c.number, reason),
	}
}

func releaseBranch(line string) string { return "release-" + line }
