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

// StartFrom takes in what the range's older end did on a branch of its own. The range's first step for such a module
// started from an earlier version than that end has.
func (n *Notes) StartFrom(oldestFirst []change.Summary) {
	reached := map[moduleKey]string{}
	for i := range oldestFirst {
		for _, step := range oldestFirst[i].Dependencies {
			reached[keyOf(step)] = step.To
		}
	}
	for i, dependency := range n.Dependencies {
		if version, ok := reached[keyOf(dependency.DependencyChange)]; ok {
			n.Dependencies[i].From = version
		}
	}
	n.Dependencies = netDependencies(n.Dependencies)
}

type moduleKey struct{ manifest, module string }

func keyOf(d change.DependencyChange) moduleKey { return moduleKey{d.Manifest, d.Module} }

// netDependencies joins the steps of each module, and leaves out one that ends where it began. The
// main ones come first.
func netDependencies(oldestFirst []Dependency) []Dependency {
	steps, by := make([]change.DependencyChange, len(oldestFirst)), map[moduleKey][]change.Name{}
	for i, step := range oldestFirst {
		steps[i] = step.DependencyChange
		by[keyOf(steps[i])] = append(by[keyOf(steps[i])], step.By...)
	}
	var net []Dependency
	for _, sum := range change.JoinDependencies(steps) {
		net = append(net, Dependency{DependencyChange: sum, By: slices.Compact(by[keyOf(sum)])})
	}
	slices.SortFunc(net, func(a, b Dependency) int {
		switch {
		case a.Main() && !b.Main():
			return -1
		case b.Main() && !a.Main():
			return 1
		}
		return cmp.Or(cmp.Compare(a.Module, b.Module), len(a.Manifest)-len(b.Manifest),
			cmp.Compare(a.Manifest, b.Manifest))
	})
	return net
}
