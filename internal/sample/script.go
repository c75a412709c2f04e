package sample

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// importer writes the input of git fast-import.
type importer struct {
	out   bytes.Buffer
	clock time.Time
	marks int
	tips  map[string]int // The mark of each branch's last commit.
}

type file struct{ path, content string }

func script(steps []step) []byte {
	im := importer{clock: time.Date(2024, 1, 8, 9, 0, 0, 0, time.UTC), tips: map[string]int{}}
	im.commit(trunk, releaseManager, "Start the project\n", firstFiles())
	for len(steps) > 0 {
		taken := 1
		switch next := steps[0]; {
		case next.merge != nil:
			batch := nextBatch(steps)
			im.merge(batch)
			taken = len(batch)
		case next.branch != "":
			im.tips[next.branch] = im.tips[trunk]
		default:
			im.tag(next.tag)
		}
		steps = steps[taken:]
	}
	return im.out.Bytes()
}

func firstFiles() []file {
	files := []file{{"README.md", readme}, {"OWNERS", "approvers:\n  - " + releaseManager + "\n"}}
	for _, name := range slices.Sorted(maps.Keys(components)) {
		if part := components[name]; !part.unowned {
			files = append(files, file{part.folder + "/OWNERS", part.ownersFile()})
		}
	}
	return files
}

// nextBatch is the first pull request, with those after it that the queue tests with it.
func nextBatch(steps []step) []*merge {
	batchable := func(c *merge) bool { return c != nil && c.queued() && c.base == trunk && c.reverts == nil }
	first := steps[0].merge
	batch := []*merge{first}
	if !batchable(first) {
		return batch
	}
	size := 1 + first.vary("batch", 5)
	for _, next := range steps[1:min(size, len(steps))] {
		if !batchable(next.merge) {
			break
		}
		batch = append(batch, next.merge)
	}
	return batch
}

func (im *importer) merge(batch []*merge) {
	const mostMinutesApart = 5 * 24 * 60
	im.clock = im.clock.Add(time.Duration(len(batch)*batch[0].vary("wait", mostMinutesApart)) * time.Minute)
	base := batch[0].base
	fork := im.tips[base]
	heads := make([]int, len(batch))
	for i, c := range batch {
		heads[i] = fork
		for n, subject := range c.commitSubjects() {
			heads[i] = im.commit(base, c.author(), subject+"\n", c.files(n), heads[i])
		}
	}
	tip := fork
	for i, c := range batch {
		merger := mergeBot
		if !c.queued() {
			merger = releaseManager
		}
		tip = im.commit(base, merger, c.mergeMessage(batch), c.files(len(c.commitSubjects())-1), tip, heads[i])
	}
}

func (c *merge) files(commit int) []file {
	files := make([]file, len(c.paths))
	for i, path := range c.paths {
		files[i] = file{path, fmt.Sprintf("Made-up content, from commit %d of pull request %d.\n", commit+1, c.number)}
	}
	return files
}

// tag marks the trunk until the version's line has a branch, and then a new commit on that branch.
func (im *importer) tag(version string) {
	numbers := strings.Split(strings.TrimPrefix(version, "v"), ".")
	target := im.tips[trunk]
	if branch := releaseBranch(numbers[0] + "." + numbers[1]); im.tips[branch] != 0 {
		im.clock = im.clock.Add(20 * time.Hour)
		target = im.commit(branch, releaseManager, "Release "+version+"\n", []file{{"VERSION", version + "\n"}}, im.tips[branch])
	}
	fmt.Fprintf(&im.out, "tag %s\nfrom :%d\ntagger %s\n", version, target, im.signature(releaseManager))
	im.data("Skiff " + version + "\n")
}

func (im *importer) commit(branch, login, message string, files []file, parents ...int) (mark int) {
	im.marks++
	im.clock = im.clock.Add(time.Minute)
	fmt.Fprintf(&im.out, "commit refs/heads/%s\nmark :%d\ncommitter %s\n", branch, im.marks, im.signature(login))
	im.data(message)
	verb := "from"
	for _, parent := range parents {
		fmt.Fprintf(&im.out, "%s :%d\n", verb, parent)
		verb = "merge"
	}
	for _, f := range files {
		fmt.Fprintf(&im.out, "M 644 inline %s\n", f.path)
		im.data(f.content)
	}
	im.tips[branch] = im.marks
	return im.marks
}

func (im *importer) signature(login string) string {
	return fmt.Sprintf("%s <%s@example.org> %d +0000", displayName(login), login, im.clock.Unix())
}

func (im *importer) data(text string) { fmt.Fprintf(&im.out, "data %d\n%s\n", len(text), text) }
