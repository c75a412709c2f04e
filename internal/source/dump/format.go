package dump

import (
	"regexp"
	"strings"
)

type format int

const (
	messagesFormat   format = iota // --format=%B
	terminatedFormat               // -z --format=%B
	bodiesFormat                   // --format=%b
	logFormat                      // The default, and its longer forms.
	summaryFormat                  // --oneline or --graph, which are not read.
)

var summaryStart = regexp.MustCompile(`^\s*(\*[ |]+commit [0-9a-f]{7,}|` +
	`(\*[ |]+)?[0-9a-f]{7,64} [^\n]*\n(?:[ |*\\/]*[0-9a-f]{7,64} |\||$))`)

// detectFormat weighs the whole text, since a message can quote any format.
func detectFormat(text string) format {
	if summaryStart.MatchString(text) {
		return summaryFormat
	}
	subjects, afterNUL, banners := 0, 0, 0
	afterSubject := false
	for l := range lines(text) {
		_, isBanner := bannerAt(l)
		switch {
		case l.text == "":
			continue
		case subjects+banners == 0 && startsCommit(l):
			return logFormat
		case isBanner && !afterSubject:
			banners++
		}
		nul := strings.LastIndexByte(l.text, 0)
		l.text = l.text[nul+1:]
		kind := subjectAt(l)
		afterSubject = kind == mergeSubject
		if afterSubject {
			subjects++
		}
		if nul >= 0 && kind != noSubject {
			afterNUL++
		}
	}
	switch {
	case banners > subjects:
		return bodiesFormat
	case afterNUL > 0 && afterNUL >= subjects/2:
		return terminatedFormat
	default:
		return messagesFormat
	}
}
