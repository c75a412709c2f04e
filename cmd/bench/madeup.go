package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
)

const (
	// A made-up history has a minor version, with a release branch, for this many pull requests.
	pullsPerMinor   = 2500
	backportEvery   = 12
	backportsPerTag = 20
	filesPerFolder  = 16
	firstMergeTime  = 1_000_000_000
	secondsPerPull  = 1800
)

// madeUp is one repository of any size. Its pull requests take their words, authors and labels from real records in
// turn. Each edits one file, and some are backports to the newest release branch.
type madeUp struct {
	source
	models []record
	pulls  int
}

func newMadeUp(ctx context.Context, dir string, models []record, pulls int) (*madeUp, error) {
	made := &madeUp{source: source{dir}, models: models}
	create := command(ctx, "git", "init", "--quiet", "--bare", "--initial-branch=master", dir)
	if _, err := timed(create, nil); err != nil {
		return nil, err
	}
	return made, made.write(ctx, func(script *importScript) {
		script.commit("master", nil, "root", "Start\n", 0)
		for made.pulls < pulls {
			made.pulls++
			made.land(script, made.pulls)
		}
	})
}

// addPull merges one more pull request into master, and gives its number.
func (m *madeUp) addPull(ctx context.Context) (int, error) {
	m.pulls++
	tip, err := m.output(ctx, "rev-parse", "master")
	if err != nil {
		return 0, err
	}
	return m.pulls, m.write(ctx, func(script *importScript) {
		script.tips["master"] = strings.TrimSpace(string(tip))
		m.merge(script, m.pulls)
	})
}

func (m *madeUp) land(script *importScript, number int) {
	minor, step := number/pullsPerMinor, number%pullsPerMinor
	branch := fmt.Sprintf("release-1.%d", minor)
	if minor == 0 || step == 0 || step%backportEvery != 0 {
		m.merge(script, number)
	} else {
		title := fmt.Sprintf("Automated cherry pick of #%d", number-1)
		script.pull(branch, number, m.model(number-1).login(), title, "")
	}
	if step == 0 {
		script.tips[branch] = script.tips["master"]
		script.point("refs/heads/"+branch, branch)
	}
	if minor > 0 && step%(backportEvery*backportsPerTag) == 0 {
		script.point(fmt.Sprintf("refs/tags/v1.%d.%d", minor, step/(backportEvery*backportsPerTag)), branch)
	}
}

func (m *madeUp) merge(script *importScript, number int) {
	model := m.model(number)
	body := model.description + "\n"
	for _, facet := range []string{"sig", "kind"} {
		for _, value := range model.values(facet) {
			body += "\n/" + facet + " " + value
		}
	}
	if model.note != "" {
		body += "\n\n```release-note\n" + model.note + "\n```"
	}
	script.pull("master", number, model.login(), model.Title, body)
}

func (m *madeUp) model(number int) *record { return &m.models[number%len(m.models)] }

func (r *record) login() string { return cmp.Or(r.Author, "ana") }

func (m *madeUp) write(ctx context.Context, fill func(*importScript)) error {
	reader, writer := io.Pipe()
	go func() {
		script := &importScript{Writer: bufio.NewWriter(writer), tips: map[string]string{}}
		fill(script)
		writer.CloseWithError(script.Flush())
	}()
	cmd := m.git(ctx, "fast-import", "--quiet")
	cmd.Stdin = reader
	_, err := timed(cmd, nil)
	return errors.Join(err, reader.Close())
}

// importScript is input for git fast-import.
type importScript struct {
	*bufio.Writer
	marks int
	tips  map[string]string // A mark or a hash, by branch.
}

func (s *importScript) pull(branch string, number int, login, title, body string) {
	base := s.tips[branch]
	own := s.commit(branch, []string{base}, login, title+"\n", number)
	message := fmt.Sprintf("Merge pull request #%d from %s/topic\n\n%s\n\n%s\n", number, login, title, body)
	s.commit(branch, []string{base, own}, "robot", message, number)
}

func (s *importScript) commit(branch string, parents []string, login, message string, number int) string {
	s.marks++
	s.tips[branch] = fmt.Sprint(":", s.marks)
	fmt.Fprintf(s, "commit refs/heads/%s\nmark %s\ncommitter %s <%s@example.org> %d +0000\ndata %d\n%s\n",
		branch, s.tips[branch], login, login, firstMergeTime+number*secondsPerPull, len(message), message)
	for i, parent := range parents {
		fmt.Fprintln(s, []string{"from", "merge"}[i], parent)
	}
	const n = filesPerFolder
	content := fmt.Sprintf("const revision = %d\n", number)
	fmt.Fprintf(s, "M 644 inline pkg/d%d/e%d/f%d.go\ndata %d\n%s\n", number%n, number/n%n, number/n/n%n, len(content),
		content)
	return s.tips[branch]
}

func (s *importScript) point(ref, branch string) {
	fmt.Fprintf(s, "reset %s\nfrom %s\n\n", ref, s.tips[branch])
}
