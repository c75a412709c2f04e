package history

import "time"

// Release is a tag that is a version.
type Release struct {
	Tag        string    `json:"tag"`
	Line       string    `json:"line"` // "1.9"
	Prerelease bool      `json:"prerelease,omitzero"`
	Commit     string    `json:"commit"`
	Time       time.Time `json:"time"`              // Of the tagged commit.
	Previous   string    `json:"previous,omitzero"` // The tag that its changes are counted from.
	Pulls      int       `json:"pulls"`             // In Previous..Tag.
}
