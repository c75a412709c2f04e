package git

import (
	"context"
	"maps"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/mergedex/mergedex/internal/change"
)

const attributesName = ".gitattributes"

// attributes holds the rules of a commit's .gitattributes files by folder: "" or "docs/". Commits share it, so it never changes.
type attributes map[string][]attributeRule

// attributeRule says that the files which match are of a kind, or that they are not.
type attributeRule struct {
	pattern string
	kind    change.Omission
	is      bool
}

// omission says why to leave out a file's text, going by the rules and then by its name.
// Open reports that no rule says whether it is generated.
func (a attributes) omission(filePath string) (reason change.Omission, open bool) {
	byName := change.OmissionByName(filePath)
	if len(a) == 0 {
		return byName, true
	}
	verdicts := a.verdicts(filePath)
	generated, stated := verdicts[change.Generated]
	for _, kind := range []change.Omission{change.Vendored, change.LockFile, change.Generated, change.Binary} {
		is, ruled := verdicts[kind]
		if kind == change.LockFile { // To Linguist, a lock file is one sort of generated file.
			is = byName == kind && (generated || !stated)
		} else if !ruled {
			is = byName == kind
		}
		if is {
			return kind, false
		}
	}
	return "", !stated
}

// verdicts applies the rules as git does: later lines and deeper folders overrule.
func (a attributes) verdicts(filePath string) map[change.Omission]bool {
	verdicts := map[change.Omission]bool{}
	for end := 0; ; {
		for _, rule := range a[filePath[:end]] {
			if doublestar.MatchUnvalidated(rule.pattern, filePath[end:]) {
				verdicts[rule.kind] = rule.is
			}
		}
		slash := strings.IndexByte(filePath[end:], '/')
		if slash < 0 {
			return verdicts
		}
		end += slash + 1
	}
}

// parseAttributes keeps the rules that bear on diffs.
func parseAttributes(content string) []attributeRule {
	var rules []attributeRule
	for line := range strings.Lines(strings.TrimPrefix(content, "\uFEFF")) {
		fields := strings.Fields(line)
		if len(fields) < 2 || strings.HasPrefix(fields[0], "#") {
			continue
		}
		// Braces mean nothing to git.
		pattern := strings.NewReplacer("{", `\{`, "}", `\}`).Replace(fields[0])
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		pattern = strings.TrimPrefix(pattern, "/")
		for _, attribute := range fields[1:] {
			if kind, is := parseAttribute(attribute); kind != "" && doublestar.ValidatePattern(pattern) {
				rules = append(rules, attributeRule{pattern, kind, is})
			}
		}
	}
	return rules
}

func parseAttribute(attribute string) (kind change.Omission, is bool) {
	name, value, _ := strings.Cut(attribute, "=")
	name, unset := strings.CutPrefix(name, "-")
	set := !unset && value != "false"
	switch name {
	case "linguist-generated", "gitlab-generated":
		return change.Generated, set
	case "linguist-vendored":
		return change.Vendored, set
	case "binary":
		return change.Binary, set
	case "diff":
		return change.Binary, !set
	}
	return "", false
}

// attributesAt reads the attributes of the first commit whole, and of each other from how it differs from the one before.
func (s *ObjectStore) attributesAt(ctx context.Context, commits []string) (map[string]attributes, error) {
	found := map[string]attributes{}
	if len(commits) == 0 {
		return found, nil
	}
	var files []ChangedFile
	err := s.borrower.stream(ctx, nil, eachField(maxFileNameBytes, func(entry string) error {
		about, name, _ := strings.Cut(entry, "\t")
		if path.Base(name) == attributesName {
			fields := strings.Fields(about)
			files = append(files, ChangedFile{FileDiff: change.FileDiff{Path: change.CleanText(name)}, NewBlob: blobOf(fields[0], fields[2])})
		}
		return nil
	}), "ls-tree", "-r", "-z", commits[0])
	if err != nil {
		return nil, err
	}
	found[commits[0]], err = s.attributesAfter(ctx, nil, files)
	if err != nil {
		return nil, err
	}
	pairs := make([]string, len(commits)-1)
	for i := range pairs {
		pairs[i] = commits[i+1] + " " + commits[i]
	}
	return found, s.borrower.eachFileList(ctx, pairs, []string{"*" + attributesName}, func(i int, files []ChangedFile) (err error) {
		found[commits[i+1]], err = s.attributesAfter(ctx, found[commits[i]], files)
		return err
	})
}

// attributesAfter gives the attributes once the files have changed.
func (s *ObjectStore) attributesAfter(ctx context.Context, before attributes, files []ChangedFile) (attributes, error) {
	changed := attributes{}
	for _, file := range files {
		if folder, name := path.Split(file.OldPath); name == attributesName && changed[folder] == nil {
			changed[folder] = nil
		}
		folder, name := path.Split(file.Path)
		if name != attributesName {
			continue
		}
		rules, err := s.rulesIn(ctx, file.NewBlob)
		if err != nil {
			return nil, err
		}
		changed[folder] = rules
	}
	if len(changed) == 0 {
		return before, nil
	}
	after := attributes{}
	maps.Copy(after, before)
	maps.Copy(after, changed)
	maps.DeleteFunc(after, func(_ string, rules []attributeRule) bool { return len(rules) == 0 })
	return after, nil
}

func (s *ObjectStore) rulesIn(ctx context.Context, blob string) ([]attributeRule, error) {
	s.parsing.Lock()
	defer s.parsing.Unlock()
	if rules, known := s.rules[blob]; known || blob == "" {
		return rules, nil
	}
	err := s.EachBlob(ctx, []string{blob}, func(_ string, content []byte) { s.rules[blob] = parseAttributes(string(content)) })
	return s.rules[blob], err
}
