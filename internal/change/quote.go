package change

// Citation names a record, and the one long text of it that a search result shows, if any.
type Citation struct {
	ID     ID
	Body   bool
	Commit int // Counted from 1, so that zero is none.
}

// Quote answers a Citation. What was not asked for is zero.
type Quote struct {
	Summary
	Body      string
	OwnCommit OwnCommit
}
