package sample

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
)

// vary picks a number below n, always the same for one pull request and one purpose.
func (c *merge) vary(purpose string, n int) int {
	return int(crc32.ChecksumIEEE([]byte(purpose+strconv.Itoa(c.number)+c.title))>>8) % n
}

func (c *merge) author() string {
	if c.login != "" {
		return c.login
	}
	if c.picks != nil {
		return releaseManager
	}
	return c.component.authors[c.vary("author", len(c.component.authors))]
}

func (c *merge) headBranch() string {
	switch {
	case c.picks != nil:
		return fmt.Sprintf("automated-cherry-pick-of-#%d-upstream-%s", c.picks.number, c.base)
	case c.reverts != nil:
		return fmt.Sprintf("revert-%d-%s", c.reverts.number, c.reverts.headBranch())
	case c.style != byProw:
		words := strings.Fields(strings.ToLower(c.title))
		return strings.Trim(words[len(words)-1], "'.")
	case c.kind == "bug":
		return "fix-" + c.topic
	}
	return c.topic + "-" + c.kind
}

// queued reports whether the submit queue merged it. The rest were merged by hand, with a title only.
func (c *merge) queued() bool { return c.description != "" }

func (c *merge) mergeMessage(batch []*merge) string {
	subject := fmt.Sprintf("Merge pull request #%d from %s/%s\n\n", c.number, cmp.Or(c.account, c.author()),
		c.headBranch())
	if !c.queued() {
		return subject + c.title
	}
	banner := "Automatic merge from submit-queue"
	if len(batch) > 1 {
		numbers := make([]string, len(batch))
		for i, member := range batch {
			numbers[i] = strconv.Itoa(member.number)
		}
		banner += " (batch tested with PRs " + strings.Join(numbers, ", ") + ")"
	}
	return subject + banner + "\n\n" + c.title + "\n\n" + c.body()
}

func (c *merge) body() string {
	if c.picks != nil || c.reverts != nil {
		return c.description
	}
	var body strings.Builder
	if c.vary("template", 3) == 0 {
		body.WriteString("<!-- Thank you! Please read the contributor guide first. -->\n\n" +
			"**What this PR does / why we need it**:\n\n")
	}
	body.WriteString(c.description + "\n/kind " + c.kind + "\n")
	if c.number == Deadlock || c.component.unowned || c.vary("sig", 5) < 3 {
		body.WriteString("/sig " + c.component.sig + "\n")
	}
	if c.component.area != "" && c.vary("area", 2) == 0 {
		body.WriteString("/area " + c.component.area + "\n")
	}
	if reviewer := c.component.authors[0]; reviewer != c.author() && !strings.Contains(c.description, "/assign") {
		body.WriteString("/assign @" + reviewer + "\n")
	}
	note := c.note
	if note == "" {
		note = "NONE"
	}
	return body.String() + "\n**Release note**:\n```release-note\n" + note + "\n```\n"
}
