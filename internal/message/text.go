package message

import "strings"

func cutLine(text string) (line, rest string) {
	line, rest, _ = strings.Cut(text, "\n")
	return line, rest
}

// unixLines drops carriage returns. A file converted twice has two before each line feed.
func unixLines(text string) string { return strings.ReplaceAll(text, "\r", "") }

// trimBlankLines keeps the first line's indent, which can make it code.
func trimBlankLines(text string) string {
	text = strings.TrimRight(text, " \t\n")
	first := len(text) - len(strings.TrimLeft(text, " \t\n"))
	return text[strings.LastIndexByte(text[:first], '\n')+1:]
}
