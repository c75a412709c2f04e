package change_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mergedex/mergedex/internal/change"
)

func TestParseVersion(t *testing.T) {
	for tag, want := range map[string]string{
		"v1.9.2": "v 1.9 ", "24.09.1": " 24.09 ", "client/v3.5.0-rc.1": "client/ 3.5 rc.1", "go1.22rc1": "go 1.22 rc1",
		"log4j-2.1": "log4j- 2.1 ", "@acme/ui@1.0.0": "@acme/ui@ 1.0 ", "RELEASE.2024-03-01T10-00-00Z": "RELEASE. 2024.03 ",
		"3.1.0.Final": " 3.1 ", "v2.1.0+trial": "v 2.1 ", "dev1.2": "dev 1.2 ", "nightly": "",
		"v99999999999999999999.1": "",
	} {
		var got string
		if version, ok := change.ParseVersion(tag); ok {
			got = version.Series + " " + version.Line + " " + version.Stage
		}
		if got != want {
			t.Errorf("%s: %q, want %q", tag, got, want)
		}
	}
}

func TestVersionsSortFromAnyOrder(t *testing.T) {
	want := strings.Fields("0.9.0rc2 0.9.0 v1.2.0-alpha.2 v1.2.0-alpha.10 v1.2.0-rc1 v1.2.0 v1.2 v1.2.0+x v1.9.0 v1.10.0")
	for seed := range uint64(20) {
		got := slices.Clone(want)
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(got), func(i, j int) { got[i], got[j] = got[j], got[i] })
		if slices.SortFunc(got, change.CompareVersions); !slices.Equal(got, want) {
			t.Fatalf("got %v", got)
		}
	}
}

func TestLineOfBranch(t *testing.T) {
	for branch, want := range map[string]string{
		"release/v1.9.x": "1.9", "1-9-stable": "1.9", "release-branch.go1.22": "1.22", "v5": "5", "k8s-1.30": "1.30",
		"develop": "",
	} {
		if got := change.LineOfBranch(branch); got != want {
			t.Errorf("%s: %q, want %q", branch, got, want)
		}
	}
}

func TestParseRange(t *testing.T) {
	for text, want := range map[string]string{"a...b": "a...b", "a..b": "a...b", "a...": "a...HEAD", "...b": "...b",
		"a": "", "...": "", "a....b": ""} {
		if got, err := change.ParseRange(text); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%s: %v, %v; want %q", text, got, err, want)
		}
	}
}

func FuzzTagsAndTitles(f *testing.F) {
	f.Add("client/v3.5.0-rc.1", "[1.9] :bug: Seal it (#12)")
	f.Add("2024-03-01", "()")
	f.Fuzz(func(t *testing.T, a, b string) {
		if change.CompareVersions(a, b) != -change.CompareVersions(b, a) {
			t.Errorf("%q and %q have no one order", a, b)
		}
		if version, ok := change.ParseVersion(a); ok &&
			(len(version.Numbers) == 0 || !strings.HasPrefix(a, version.Series)) {
			t.Errorf("%q: %+v", a, version)
		}
		if bare := change.BareTitle(b); bare == "" && strings.TrimSpace(strings.ReplaceAll(b, "`", "")) != "" {
			t.Errorf("nothing is left of %q", b)
		}
	})
}
