package describe

import (
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/changelog"
	"github.com/mergedex/mergedex/internal/derive/kinds"
	"github.com/mergedex/mergedex/internal/derive/message"
)

// advisoryMerge is the subject that GitHub gives the merge of a private fix.
const advisoryMerge = "Merge commit from fork"

// addKinds tries each source in order of trust. The first that gives a kind is the record's source.
func (k *Knowledge) addKinds(s *Subject, entries []*changelog.Entry) {
	set := func(source change.KindSource, evidence, kind string) {
		if len(s.Kinds) == 0 && kind != "" {
			s.Kinds, s.KindSource, s.KindEvidence = []string{kind}, source, evidence
		}
	}
	for _, entry := range entries {
		if changelog.Alike(entry, entries[0]) || len(entry.Refs) <= 1 {
			set(change.KindFromChangelog, entry.File, entry.Kind)
			s.Breaking = s.Breaking || entry.Breaking
		}
	}
	own := s.ownMessages()
	for _, text := range append([]string{s.Body}, own...) {
		if category := message.ChangelogCategory(text); category != "" {
			set(change.KindFromChangelog, "Changelog: "+category, kinds.ReadCategory(category).Kind)
		}
		s.Breaking = s.Breaking || message.SaysBreaking(text)
	}
	if s.Note != nil {
		if tagged := kinds.ReadTitle(s.Note.Text, nil); strings.HasPrefix(tagged.Evidence, "[") {
			set(change.KindFromChangelog, tagged.Evidence+" in its release note", tagged.Kind)
		}
		s.Breaking = s.Breaking || s.Note.ActionRequired
	}
	title := kinds.ReadTitle(s.Title, s.Paths)
	s.Breaking, s.Areas = s.Breaking || title.Breaking, appendNew(s.Areas, title.Scopes...)
	set(change.KindFromTitle, title.Evidence, title.Kind)
	if len(s.Kinds) == 0 {
		mark := commonMark(own, s.Paths)
		set(change.KindFromTitle, mark.Evidence+" on its commits", mark.Kind)
		s.Breaking = s.Breaking || mark.Breaking
	}
	if strings.HasPrefix(s.Message, advisoryMerge) {
		set(change.KindInferred, "merged from a security advisory's private fork", kinds.Security)
	}
	if len(s.Kinds) == 0 && len(s.Reverted) == 0 {
		clue := k.learnt.Kinds.Infer(title.Text, s.Paths)
		set(change.KindInferred, clue.Evidence, clue.Kind)
	}
	// Marks such as "chore:" and 🌱 do not tell a bump from other upkeep.
	markedAsUpkeep := (s.KindSource == change.KindFromChangelog || s.KindSource == change.KindFromTitle) &&
		slices.Equal(s.Kinds, []string{kinds.Cleanup})
	if markedAsUpkeep && kinds.IsBump(title.Text, s.Paths) {
		s.Kinds = []string{kinds.Dependency}
	} else if s.KindSource == change.KindFromChangelog && title.Kind == kinds.Dependency {
		s.Kinds = appendNew(s.Kinds, kinds.Dependency)
	}
}

// commonMark gives the mark of the commits' subjects, if they all have the same kind.
func commonMark(messages, paths []string) (common kinds.Title) {
	for i, text := range messages {
		subject, _, _ := strings.Cut(text, "\n")
		title := kinds.ReadTitle(subject, paths)
		if i == 0 {
			common = title
		}
		if title.Kind == "" || title.Kind != common.Kind {
			return kinds.Title{}
		}
		common.Breaking = common.Breaking || title.Breaking
	}
	return common
}

// statedKinds gives the kinds that a change's message or labels state, and its title without their marks.
func statedKinds(s *Subject) (stated []string, title string) {
	read := kinds.ReadTitle(s.Title, s.Paths)
	if len(s.Kinds) == 0 && read.Kind != "" {
		return []string{read.Kind}, read.Text
	}
	return s.Kinds, read.Text
}

func learnKinds(settled []*Subject) kinds.Model {
	var model kinds.Model
	for _, s := range settled {
		if stated, title := statedKinds(s); len(stated) > 0 && !s.isBackport() {
			model.Try(title, s.Paths, stated)
		}
	}
	return model
}
