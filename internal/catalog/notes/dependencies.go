package notes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

// Dependency is what a range did to one module of one manifest, from its first version to its last.
type Dependency struct {
	change.DependencyChange
	By []change.Name
}

// Main reports whether users build with the module: the manifest at the root requires it directly.
func (d *Dependency) Main() bool { return !d.Indirect && !strings.Contains(d.Manifest, "/") }

// dependencies reads what landed in the range, since a backport may start from other versions than its original did.
func (a *Arrival) dependencies() []Dependency {
	landed := a.Carriers
	if len(landed) == 0 {
		landed = []*change.Summary{a.Original}
	}
	var all []Dependency
	for _, summary := range landed {
		for _, dependency := range summary.Dependencies {
			all = append(all, Dependency{DependencyChange: dependency, By: []change.Name{summary.Name()}})
		}
	}
	return all
}

// netDependencies joins the steps of each module, and leaves out one that ends where it began. The main ones come first.
func netDependencies(oldestFirst []Dependency) []Dependency {
	type key struct{ manifest, module string }
	var net []Dependency
	at := map[key]int{}
	for _, step := range oldestFirst {
		index, known := at[key{step.Manifest, step.Module}]
		if !known {
			at[key{step.Manifest, step.Module}], net = len(net), append(net, step)
			continue
		}
		sum := &net[index]
		sum.To, sum.Indirect = step.To, step.Indirect
		sum.By = slices.Compact(slices.Concat(sum.By, step.By))
	}
	net = slices.DeleteFunc(net, func(d Dependency) bool { return d.From == d.To })
	slices.SortFunc(net, func(a, b Dependency) int {
		switch {
		case a.Main() && !b.Main():
			return -1
		case b.Main() && !a.Main():
			return 1
		}
		return cmp.Or(cmp.Compare(a.Module, b.Module), cmp.Compare(a.Manifest, b.Manifest))
	})
	return net
}
