package lineage

// Reach lists what following links from start leads to, nearest first. It leaves out start, and survives cycles.
func Reach[T comparable](start T, links func(T) []T) []T {
	direct := links(start)
	if len(direct) == 0 {
		return nil
	}
	seen := map[T]bool{start: true}
	reached := []T{start}
	for i := 0; i < len(reached); i++ {
		for _, next := range links(reached[i]) {
			if !seen[next] {
				seen[next] = true
				reached = append(reached, next)
			}
		}
	}
	return reached[1:]
}
