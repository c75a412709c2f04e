package people

import (
	"slices"
	"strings"
	"unicode"
)

// appSuffix ends the login of a GitHub app.
const appSuffix = "[bot]"

var (
	botWords = strings.Fields("bot robot dependabot renovate greenkeeper imgbot mergify")
	botNames = strings.Fields("githubactions githubaction copilot copilotautofixpoweredbyai semanticrelease weblate")
	// assistantAddresses are those with which coding assistants sign as co-authors.
	assistantAddresses = strings.Fields("noreply@anthropic.com cursoragent@cursor.com noreply@openai.com copilot@github.com")
)

// isBot goes by the words of a login and a name, either of which may be empty.
func isBot(login, name string) bool {
	for _, text := range [...]string{login, name} {
		text = strings.ToLower(text)
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
			if slices.Contains(botWords, word) {
				return true
			}
		}
		if slices.Contains(botNames, fold(text)) {
			return true
		}
	}
	// "prombot" is one, unless its name is "Pat Rombot".
	return strings.HasSuffix(strings.ToLower(login), "bot") && name != "" && !strings.Contains(name, " ")
}

func (who identity) isAssistant() bool {
	return slices.Contains(assistantAddresses, strings.ToLower(who.email))
}
