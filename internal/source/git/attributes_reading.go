package git

import (
	"context"
	"maps"
	"path"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

const attributesName = ".gitattributes"

// attributesAt reads the attributes of the first commit whole, and of each other from how it differs from the one
// before.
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
			files = append(
				files,
				ChangedFile{
					FileDiff: change.FileDiff{Path: change.CleanText(name)}, NewBlob: blobOf(fields[0], fields[2]),
				},
			)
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
	return found, s.borrower.eachFileList(
		ctx, pairs, []string{"*" + attributesName},
		func(i int, files []ChangedFile) (err error) {
			found[commits[i+1]], err = s.attributesAfter(ctx, found[commits[i]], files)
			return err
		},
	)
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
	err := s.EachBlob(
		ctx, []string{blob}, func(_ string, content []byte) { s.rules[blob] = parseAttributes(string(content)) })
	return s.rules[blob], err
}
