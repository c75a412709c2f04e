package web

import "github.com/mergedex/mergedex/internal/change"

// Every value that was worked out says how. These are the words for it.

func sigSource(sig change.SIG) string {
	var source string
	switch sig.Source {
	case change.Declared:
		source = "Stated in the message"
	case change.Labelled:
		source = "Stated by a label"
	case change.Owners:
		source = "Owns the changed files"
	default:
		source = "Inferred"
	}
	return withEvidence(source, sig.Evidence)
}

func kindSource(record *change.Summary) string {
	var source string
	switch record.KindSource {
	case change.KindDeclared:
		source = "Stated in the message"
	case change.KindFromLabel:
		source = "Stated by a label"
	case change.KindFromChangelog:
		source = "From the changelog"
	case change.KindFromTitle:
		source = "From the title"
	case change.KindInferred:
		source = "Inferred"
	default:
		return ""
	}
	return withEvidence(source, record.KindEvidence)
}

func withEvidence(source, evidence string) string {
	if evidence == "" {
		return source
	}
	return source + ": " + Shorten(evidence, rowTitleLength)
}

func numberSource(record *change.Summary) string {
	switch record.NumberSource {
	case change.FromSubject:
		return "Named in the commit message"
	case change.FromBatchPosition:
		return "Worked out from its place in the batch"
	case change.FromPullRef:
		return "The forge's ref for this number has the same commits"
	case change.FromTrailer:
		return "From the commit's Reviewed-on trailer"
	case change.FromGitHub:
		return "GitHub names this commit as its merge"
	}
	return ""
}

func authorSource(record *change.Summary) string {
	switch record.AuthorSource {
	case change.AuthorInMessage:
		return "Named in the merge message"
	case change.AuthorFromGitHub:
		return "From GitHub"
	case change.AuthorFromAddress:
		return "From a commit's noreply address"
	case change.AuthorFromHistory:
		return "The login that this person used elsewhere in the history"
	}
	if record.Author == "" && record.AuthorName != "" {
		return "From the commits. No login is recorded."
	}
	return ""
}

func textSource(source change.TextSource, file string) string {
	switch source {
	case change.InMessage:
		return "From the message"
	case change.InGitHub:
		return "From GitHub"
	case change.InCommits:
		return "From its commits"
	case change.InChangelog:
		return withEvidence("From the changelog", file)
	}
	return ""
}

func linkEvidence(link change.Link) string {
	var evidence string
	switch link.Evidence {
	case change.Stated:
		evidence = "stated in a title, description or branch name"
	case change.Trailer:
		evidence = "a commit's trailer names it"
	case change.SamePatch:
		evidence = "the same patch"
	case change.SameAuthorship:
		evidence = "a commit with the same author, date and subject"
	case change.SameTitle:
		evidence = "the same title, a shared file and a near date"
		if link.Type == change.Reverts || link.Type == change.RevertedBy {
			evidence = "the revert quotes the title"
		}
	}
	if link.Indirect {
		evidence += ", by way of a backport"
	}
	return "Evidence: " + evidence
}
