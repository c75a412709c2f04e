package git

import (
	"bufio"
	"strings"
	"testing"

	"github.com/mergedex/mergedex/internal/change"
)

// FuzzReadPatch checks that any output, such as one that breaks off, gives an error or files whose counts fit their
// text.
func FuzzReadPatch(f *testing.F) {
	const whole = ":100644 100644 a b M\x00f\x00:100644 100644 a b R90\x00g\x00h\x00\x00" +
		"diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -1,2 +1,2 @@ func\n-a\n+b\n c\n" +
		"diff --git a/g b/h\nBinary files differ\nend\n"
	for cut := range len(whole) + 1 {
		f.Add(whole[:cut])
	}
	f.Fuzz(func(t *testing.T, output string) {
		out := bufio.NewReader(strings.NewReader(output))
		files, err := readFileList(out)
		if err != nil || readPatch(out, files, nil) != nil {
			return
		}
		if !strings.Contains(output, endOfDiff+"\n") {
			t.Fatal("an unfinished patch was accepted")
		}
		for _, file := range files {
			signs := map[byte]int{}
			for _, hunk := range file.Hunks {
				for _, line := range hunk.Lines {
					signs[line[0]]++
					if line != change.CleanText(line) {
						t.Errorf("%q cannot be stored", line)
					}
				}
			}
			if file.Omitted == "" && (signs['+'] != file.Added || signs['-'] != file.Removed) {
				t.Errorf("wrong counts in %+v", file)
			}
		}
	})
}
