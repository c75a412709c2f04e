package lineage

// Placement says how a commit reached its branch.
type Placement struct {
	Branch   string // Empty when only a tag reaches the commit.
	Mainline bool   // On a first-parent line.
}

// Placements gives each commit to the first branch whose first-parent line holds it, else to the first that reaches it.
func (g *Graph) Placements() []Placement {
	placements := make([]Placement, len(g.Commits))
	for _, tip := range g.Tips {
		branch, floor := tip.Name, Node(0)
		if tip.Tag {
			// A tag on a side commit does not make that side a line.
			branch, floor = "", tip.FirstNew
		}
		for node := tip.FirstNew; node <= tip.Node; node++ {
			placements[node].Branch = branch
		}
		for node := tip.Node; node >= floor && !placements[node].Mainline; node = g.parents[node][0] {
			placements[node] = Placement{Branch: branch, Mainline: true}
			if len(g.parents[node]) == 0 {
				break
			}
		}
	}
	return placements
}

// Span is the nodes from Start up to, but without, End.
type Span struct{ Start, End Node }

// Brought lists, for each parent after the first, the commits that a merge was the first to bring through it.
func (g *Graph) Brought(merge Node) []Span {
	parents := g.parents[merge]
	if len(parents) < 2 {
		return nil
	}
	// Everything placed since the merge was entered is new, and a new parent ends the run that it brought.
	start := max(g.entered[merge], parents[0]+1)
	spans := make([]Span, 0, len(parents)-1)
	for _, parent := range parents[1:] {
		end := max(start, parent+1)
		spans = append(spans, Span{start, end})
		start = end
	}
	return spans
}
