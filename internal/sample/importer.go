package sample

import (
	"bytes"
	"cmp"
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
	trees map[string]tree
}

// commit is what the importer writes.
type commit struct {
	ref               string
	author, committer string // A signature, which may be empty, and a login.
	message           string
	files             tree
	parents           []int
}

func script(steps []step) ([]byte, error) {
	im := importer{clock: time.Date(2024, 1, 8, 9, 0, 0, 0, time.UTC), tips: map[string]int{},
		trees: map[string]tree{trunk: firstFiles()}}
	im.land(trunk, commit{committer: releaseManager, message: "Start the project\n", files: firstFiles()})
	for len(steps) > 0 {
		taken := 1
		switch next := steps[0]; {
		case next.merge != nil:
			batch := nextBatch(steps)
			if err := im.merge(batch); err != nil {
				return nil, err
			}
			taken = len(batch)
		case next.branch != "":
			im.tips[next.branch], im.trees[next.branch] = im.tips[trunk], maps.Clone(im.trees[trunk])
		default:
			im.tag(next.tag)
		}
		steps = steps[taken:]
	}
	return im.out.Bytes(), nil
}

// nextBatch is the first change, with those after it that the queue tests with it.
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

func (im *importer) merge(batch []*merge) error {
	const mostMinutesApart = 5 * 24 * 60
	im.clock = im.clock.Add(time.Duration(len(batch)*batch[0].vary("wait", mostMinutesApart)) * time.Minute)
	proposals := make([]proposal, len(batch))
	for i, c := range batch {
		var err error
		if proposals[i], err = im.propose(c); err != nil {
			return fmt.Errorf("%q: %w", c.title, err)
		}
	}
	for i, c := range batch {
		im.accept(c, proposals[i], batch)
	}
	return nil
}

// proposal is a change's commits before it lands.
type proposal struct {
	commits []commit
	head    int
	files   tree
}

// propose writes a change's commits under its pull ref, as a forge keeps them.
func (im *importer) propose(c *merge) (proposal, error) {
	proposed := proposal{head: im.tips[c.base], files: tree{}}
	for i, own := range c.ownCommits() {
		files, err := im.trees[c.base].apply(c.edits(i, im.trees[c.base]))
		if err != nil {
			return proposal{}, err
		}
		own.author = cmp.Or(own.author, signature(c.author(), im.clock.Add(time.Minute)))
		next := commit{
			ref: fmt.Sprintf("refs/pull/%d/head", c.number), author: own.author, committer: c.author(),
			message: strings.TrimSpace(own.subject+"\n\n"+own.body) + "\n", files: files, parents: []int{proposed.head},
		}
		if c.number == 0 {
			next.ref = "refs/heads/" + c.base
		}
		proposed.commits, proposed.head = append(proposed.commits, next), im.write(next)
		maps.Copy(proposed.files, files)
	}
	return proposed, nil
}

func (im *importer) accept(c *merge, proposed proposal, batch []*merge) {
	landing := commit{committer: releaseManager, files: proposed.files}
	switch c.style {
	case byPush:
		im.tips[c.base] = proposed.head
		return
	case byRebase:
		for _, rebased := range proposed.commits {
			rebased.committer, rebased.parents = releaseManager, nil
			im.land(c.base, rebased)
		}
		return
	case bySquash:
		landing.author = signature(c.author(), im.clock)
		landing.message = fmt.Sprintf("%s (#%d)\n\n%s", c.title, c.number, c.lastCommit().body)
	case byAdvisory:
		landing.message, landing.parents = "Merge commit from fork\n\n"+c.title, []int{proposed.head}
	case byProw, byMerge:
		landing.message, landing.parents = c.mergeMessage(batch), []int{proposed.head}
	}
	if c.queued() {
		landing.committer = mergeBot
	}
	im.land(c.base, landing)
}

// tag marks the trunk until the version's line has a branch, and then a new commit on that branch.
// A component's tag, such as client/v0.1.0, has no such branch.
func (im *importer) tag(version string) {
	numbers := strings.Split(strings.TrimPrefix(version, "v"), ".")
	branch := releaseBranch(numbers[0] + "." + numbers[1])
	if im.tips[branch] == 0 {
		branch = trunk
	} else {
		im.clock = im.clock.Add(20 * time.Hour)
		im.land(branch, commit{committer: releaseManager, message: "Release " + version + "\n",
			files: tree{"VERSION": version + "\n"}})
	}
	fmt.Fprintf(&im.out, "tag %s\nfrom :%d\ntagger %s\n", version, im.tips[branch], signature(releaseManager, im.clock))
	im.data("Skiff " + version + "\n")
}

// land adds a commit to a branch, whose tip becomes its first parent.
func (im *importer) land(branch string, c commit) {
	c.ref = "refs/heads/" + branch
	if im.tips[branch] != 0 {
		c.parents = slices.Insert(c.parents, 0, im.tips[branch])
	}
	im.tips[branch] = im.write(c)
}

func (im *importer) write(c commit) (mark int) {
	im.marks++
	im.clock = im.clock.Add(time.Minute)
	committer := signature(c.committer, im.clock)
	fmt.Fprintf(&im.out, "commit %s\nmark :%d\nauthor %s\ncommitter %s\n", c.ref, im.marks,
		cmp.Or(c.author, committer), committer)
	im.data(c.message)
	verb := "from"
	for _, parent := range c.parents {
		fmt.Fprintf(&im.out, "%s :%d\n", verb, parent)
		verb = "merge"
	}
	for _, path := range slices.Sorted(maps.Keys(c.files)) {
		if c.files[path] == "" {
			fmt.Fprintf(&im.out, "D %s\n", path)
			continue
		}
		fmt.Fprintf(&im.out, "M 644 inline %s\n", path)
		im.data(c.files[path])
	}
	return im.marks
}

func signature(login string, at time.Time) string {
	return fmt.Sprintf("%s <%s@example.org> %d +0000", displayName(login), login, at.Unix())
}

func (im *importer) data(text string) { fmt.Fprintf(&im.out, "data %d\n%s\n", len(text), text) }
