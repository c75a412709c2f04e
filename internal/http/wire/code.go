package wire

// DiffStats sizes a diff.
type DiffStats struct {
	Files   int `json:"files"`
	Added   int `json:"added" doc:"Lines."`
	Removed int `json:"removed"`
}

// Rename is a file that moved.
type Rename struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Dependency is a module whose version was altered.
type Dependency struct {
	Manifest string  `json:"manifest" doc:"Such as go.mod."`
	Module   string  `json:"module"`
	From     *string `json:"from" doc:"Null for a new one."`
	To       *string `json:"to" doc:"Null for one that was dropped."`
	Indirect bool    `json:"indirect"`
}
