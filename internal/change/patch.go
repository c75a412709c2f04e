package change

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
)

// PatchID is equal for diffs that make the same edits to the same files. Like `git patch-id` it ignores line numbers
// and white space, and it ignores the lines around an edit too, which drift between branches. It is empty for a diff
// with no text, since counts alone prove nothing.
func (d Diff) PatchID() string {
	const idBytes = 10
	sum, hasText := sha256.New(), false
	for _, file := range d.Files {
		fmt.Fprintf(sum, "\x00%s\x00%d\x00%d", file.Path, file.Added, file.Removed)
		for _, hunk := range file.Hunks {
			for _, line := range hunk.Lines {
				if strings.HasPrefix(line, " ") {
					continue
				}
				hasText = true
				for word := range strings.FieldsSeq(line) {
					sum.Write([]byte(word))
				}
			}
		}
	}
	if !hasText {
		return ""
	}
	return hex.EncodeToString(sum.Sum(nil)[:idBytes])
}
