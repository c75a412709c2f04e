package manifest_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/manifest"
)

const goMod = `module example.org/rocket
go 1.22
require (
	example.org/fins v1.0.0
	example.org/fuel v0.3.0 // indirect
	example.org/rocket/api v0.1.0
)
replace example.org/rocket/api => ./api
`

func parsed(t *testing.T, content string) manifest.Requirements {
	t.Helper()
	requirements, err := manifest.Parse("go.mod", []byte(content))
	if err != nil {
		t.Fatal(err)
	}
	return requirements
}

func TestGoModChanges(t *testing.T) {
	edited := func(from, to string) string { return strings.Replace(goMod, from, to, 1) }
	fins := func(from, to string) []change.DependencyChange {
		return []change.DependencyChange{{Manifest: "go.mod", Module: "example.org/fins", From: from, To: to}}
	}
	for name, test := range map[string]struct {
		after string
		want  []change.DependencyChange
	}{
		"bump":    {edited("v1.0.0", "v1.1.0"), fins("v1.0.0", "v1.1.0")},
		"dropped": {edited("example.org/fins v1.0.0", ""), fins("v1.0.0", "")},
		"pinned by a replacement": {
			goMod + "replace example.org/fins => example.org/fins v0.9.0\n", fins("v1.0.0", "v0.9.0"),
		},
		"another version replaced":  {goMod + "replace example.org/fins v0.1.0 => example.org/fins v0.9.0\n", nil},
		"the project's own module":  {edited("v0.1.0", "v0.2.0"), nil},
		"only no longer indirect":   {edited(" // indirect", ""), nil},
		"saved with CRLF and a BOM": {"\uFEFF" + strings.ReplaceAll(goMod, "\n", "\r\n"), nil},
		"a future directive":        {edited("v1.0.0", "v1.1.0") + "warp on\n", fins("v1.0.0", "v1.1.0")},
		"new and indirect": {goMod + "require example.org/lid v0.2.0 // indirect\n", []change.DependencyChange{
			{Manifest: "go.mod", Module: "example.org/lid", To: "v0.2.0", Indirect: true},
		}},
	} {
		got := manifest.Compare("go.mod", parsed(t, goMod), parsed(t, test.after))
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestWhatIsAManifest(t *testing.T) {
	for path, want := range map[string]bool{
		"go.mod": true, "tools/go.mod": true, "testdata/go.mod": false, "a/not-go.mod": false,
	} {
		if manifest.Is(path) != want {
			t.Errorf("Is(%q) is not %t", path, want)
		}
	}
}

func FuzzCompareIsSymmetric(f *testing.F) {
	f.Add(goMod, strings.Replace(goMod, "v1.0.0", "v1.1.0", 1))
	f.Add(goMod, "<<<<<<< HEAD\nrequire (\n")
	f.Fuzz(func(t *testing.T, a, b string) {
		before, _ := manifest.Parse("go.mod", []byte(a))
		after, _ := manifest.Parse("go.mod", []byte(b))
		there, back := manifest.Compare("go.mod", before, after), manifest.Compare("go.mod", after, before)
		if left := change.JoinDependencies(there, back); len(there) != len(back) || len(left) > 0 {
			t.Errorf("%v is not undone by %v", there, back)
		}
	})
}
