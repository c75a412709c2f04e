package change

// CodeFacts is what records need of a commit's diff. The diff itself is stored apart.
type CodeFacts struct {
	Stats        DiffStats          `json:"stats"`
	Patch        string             `json:"patch,omitzero"` // Diff.PatchID.
	Renames      []Rename           `json:"renames,omitempty"`
	Dependencies []DependencyChange `json:"dependencies,omitempty"`
}

// DiffStats sizes a diff.
type DiffStats struct {
	Files   int `json:"files"`
	Added   int `json:"added"` // Lines.
	Removed int `json:"removed"`
}

// Rename is a file that moved.
type Rename struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// DependencyChange is a module whose version a change altered. From is empty for a new one, and To for a dropped one.
type DependencyChange struct {
	Manifest string `json:"manifest"` // Such as "go.mod" or "tools/go.mod".
	Module   string `json:"module"`
	From     string `json:"from,omitzero"`
	To       string `json:"to,omitzero"`
	Indirect bool   `json:"indirect,omitzero"`
}

// Limits on the text of a diff. Past them only counts are kept.
const (
	MaxFileDiffBytes = 256 << 10
	MaxDiffBytes     = 2 << 20
)

// Diff is what a change did to the files.
type Diff struct {
	Files []FileDiff
}

// FileStatus says what became of a file.
type FileStatus string

// The statuses of a file.
const (
	FileAdded    FileStatus = "added"
	FileModified FileStatus = "modified"
	FileRemoved  FileStatus = "removed"
	FileRenamed  FileStatus = "renamed"
)

// Omission says why a file's diff has no text.
type Omission string

// The reasons to keep only counts.
const (
	Vendored  Omission = "vendored"
	Generated Omission = "generated"
	Binary    Omission = "binary"
	LockFile  Omission = "lock"
	TooLarge  Omission = "too-large"
	Missing   Omission = "missing" // The clone lacks its contents, so the counts are unknown too.
)

// FileDiff is one file of a Diff.
type FileDiff struct {
	Path, OldPath  string // OldPath is set for a rename.
	Status         FileStatus
	Added, Removed int
	Omitted        Omission
	Hunks          []Hunk
}

// Hunk is a run of changed lines.
type Hunk struct {
	OldStart, NewStart int
	Heading            string   // The enclosing function, as git guesses it.
	Lines              []string // Each starts with "+", "-" or " ", and has no line end.
}
