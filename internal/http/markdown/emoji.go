package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark-emoji/definition"
)

var emojiCode = regexp.MustCompile(`:[a-z0-9_+-]+:`)

// Emoji replaces GitHub's codes, such as :seedling:, in plain text.
func Emoji(text string) string {
	if strings.Count(text, ":") < 2 {
		return text
	}
	return emojiCode.ReplaceAllStringFunc(text, func(code string) string {
		emoji, known := definition.Github().Get(strings.Trim(code, ":"))
		if !known || !emoji.IsUnicode() {
			return code
		}
		return string(emoji.Unicode)
	})
}
