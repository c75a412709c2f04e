package git

import (
	"context"
	"maps"
	"path"
)

const attributesName = ".gitattributes"

// attributesAt reads the attributes of the first commit whole, and of each other from how it differs from the one
// before.
func (s *ObjectStore) attributesAt(ctx context.Context, commits []string) (map[string]attributes, error) {
	found := map[string]attributes{}
	if len(commits) == 0 {
		return found, nil
	}
	isAttributes := func(name string) bool { return path.Base(name) == attributesName }
	listed, err := s.borrower.ListFiles(ctx, commits[0], isAttributes)
	if err != nil {
		return nil, err
	}
	files := make([]ChangedFile, len(listed))
	for i, file := range listed {
		files[i].Path, files[i].NewBlob = file.Path, file.Blob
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
	contents, err := s.borrower.ReadBlobs(ctx, []string{blob})
	if err != nil {
		return nil, err
	}
	s.rules[blob] = parseAttributes(contents[blob])
	return s.rules[blob], nil
}
