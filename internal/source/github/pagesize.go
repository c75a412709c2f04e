package github

const (
	maxPageSize = 100
	// firstCalmPages is how many pages must come without trouble before a larger one is first tried.
	firstCalmPages = 10
)

// pageSize finds how many pull requests GitHub can give within its time limit.
//
// A failure halves the size at once. It doubles only after a run of good pages, and if that fails straight away,
// the next run must be twice as long: every timeout costs points of the rate limit.
type pageSize struct {
	current    int
	largest    int // That has worked.
	calm       int // Good pages since the last change.
	calmNeeded int
	onTrial    bool // Just grown, and not yet seen to work.
}

// newPageSize takes any other start than 1 to 100 as 100.
func newPageSize(start int) *pageSize {
	if start < 1 || start > maxPageSize {
		start = maxPageSize
	}
	return &pageSize{current: start, calmNeeded: firstCalmPages}
}

func (p *pageSize) worked() {
	p.largest, p.onTrial = max(p.largest, p.current), false
	p.calm++
	if p.calm >= p.calmNeeded && p.current < maxPageSize {
		p.current, p.calm, p.onTrial = min(2*p.current, maxPageSize), 0, true
	}
}

func (p *pageSize) failed() {
	if p.onTrial {
		p.calmNeeded *= 2
	}
	p.current, p.calm, p.onTrial = max(p.current/2, 1), 0, false
}

// blameOnePull undoes the halving, once the failures are known to have come from one pull request.
func (p *pageSize) blameOnePull() { *p = *newPageSize(p.largest) }
