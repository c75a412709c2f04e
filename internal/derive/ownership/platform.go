package ownership

import (
	"fmt"
	"slices"

	"github.com/mergedex/mergedex/internal/change"
)

// platforms are SIGs whose code lies inside other SIGs' folders, marked only by the platform's name.
// OWNERS files miss them, and so few merges declare them that they are outvoted.
var platforms = []struct {
	sig   string
	words []string
}{
	{"aws", []string{"aws"}},
	{"azure", []string{"azure"}},
	{"gcp", []string{"gcp", "gce", "gke"}},
	{"ibmcloud", []string{"ibmcloud"}},
	{"openstack", []string{"openstack"}},
	{"vmware", []string{"vmware", "vsphere"}},
	{"windows", []string{"windows"}},
}

// namePlatform adds the SIG of a platform that the title or most of the paths name, if the repository has that SIG.
func (m *Model) namePlatform(c *candidate, found clues) {
	for _, platform := range platforms {
		if _, known := slices.BinarySearch(m.Names, platform.sig); !known {
			continue
		}
		for _, word := range platform.words {
			switch {
			case len(c.sigs) >= maxSIGs:
				return
			case slices.Contains(found.titleWords, word):
				c.add(platform.sig, change.Inferred, fmt.Sprintf("%q in the title", word))
			case slices.Contains(found.pathWords, word) && c.mostPathsHave(word):
				c.add(platform.sig, change.Inferred, fmt.Sprintf("%q in the changed paths", word))
			}
		}
	}
}

func (c *candidate) mostPathsHave(word string) bool {
	named := 0
	for _, f := range c.files {
		if slices.Contains(f.words, word) || slices.Contains(f.folder.words, word) {
			named++
		}
	}
	return 2*named > len(c.files)
}
