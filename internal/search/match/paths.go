package match

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/search/index"
)

// pathTest reads a value of path:. A path is that file or folder. A bare name is also a file of that name in any
// folder, unless it starts with a slash. In a glob, * and ? stay within one name and ** crosses folders.
func pathTest(typed string) func(path string) bool {
	value := Canonical("path", typed)
	bare := !strings.Contains(typed, "/")
	isOrHolds := func(path string) bool {
		rest, under := strings.CutPrefix(path, value)
		return under && (value == "" || rest == "" || rest[0] == '/')
	}
	if !strings.ContainsAny(value, "*?") {
		name := "/" + value
		return func(path string) bool { return isOrHolds(path) || bare && strings.HasSuffix(path, name) }
	}
	wildcards := strings.NewReplacer(`\*\*/`, `(?:.*/)?`, `\*\*`, `.*`, `\*`, `[^/]*`, `\?`, `[^/]`)
	glob := wildcards.Replace(regexp.QuoteMeta(strings.ToValidUTF8(value, "")))
	expression := `^` + glob + `(?:/|$)`
	if bare {
		expression += `|/` + glob + `$`
	}
	matcher := regexp.MustCompile(expression) // All but the wildcards is quoted.
	// The longest plain piece rules out most paths far more quickly.
	pieces := append(strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune("*?/", r) }), "")
	piece := slices.MaxFunc(pieces, func(a, b string) int { return len(a) - len(b) })
	return func(path string) bool { return strings.Contains(path, piece) && matcher.MatchString(path) }
}

// rename is a file that a record moved.
type rename struct {
	from, to string
	doc      index.Doc
}

// touching finds the changes to some files, also under the names that they had before.
// For one file that is gone, it finds those under its later names too.
func (e *evaluation) touching(typed string) Set {
	wanted := pathTest(typed)
	trail := renameTrail{
		evaluation: e, found: e.Where(index.Files, wanted), followed: map[rename]bool{},
		into: map[string][]rename{}, outOf: map[string][]rename{},
	}
	for value, d := range e.Each(index.Renames, func(string) bool { return true }) {
		from, to, _ := strings.Cut(value, index.Separator)
		moved := rename{from, to, d}
		trail.into[to], trail.outOf[from] = append(trail.into[to], moved), append(trail.outOf[from], moved)
	}
	for path, moves := range trail.into {
		if wanted(path) {
			for _, moved := range moves {
				trail.back(moved)
			}
		}
	}
	clear(trail.followed)
	for _, moved := range trail.outOf[Canonical("path", typed)] {
		trail.forward(moved)
	}
	return trail.found
}

// renameTrail follows files through their renames. A name can be used again for another file, so each name counts
// only on its own side of the rename. Other branches keep the old name, and count at any time.
type renameTrail struct {
	*evaluation
	found       Set
	into, outOf map[string][]rename
	followed    map[rename]bool
}

// changesTo lists the changes to a name in a rename's repository.
func (t *renameTrail) changesTo(path string, moved rename) []index.Doc {
	repo := t.Record(moved.doc).Repo
	return slices.DeleteFunc(t.List(index.Files, path), func(d index.Doc) bool { return t.Record(d).Repo != repo })
}

func (t *renameTrail) back(moved rename) {
	if t.followed[moved] {
		return
	}
	t.followed[moved] = true
	// An earlier file of the old name ended when it was itself moved away.
	since := int64(math.MinInt64)
	for _, other := range t.outOf[moved.from] {
		if t.sameBranch(other.doc, moved.doc) && t.Merged(other.doc) < t.Merged(moved.doc) {
			since = max(since, t.Merged(other.doc))
		}
	}
	earlier := func(d index.Doc) bool {
		return t.Merged(d) > since && (t.Merged(d) <= t.Merged(moved.doc) || !t.sameBranch(d, moved.doc))
	}
	changes := slices.DeleteFunc(t.changesTo(moved.from, moved), func(d index.Doc) bool { return !earlier(d) })
	t.follow(changes, t.into[moved.from], t.back)
}

func (t *renameTrail) forward(moved rename) {
	later := func(d index.Doc) bool { return t.Merged(d) > t.Merged(moved.doc) }
	usedAgain := func(d index.Doc) bool { return later(d) && t.sameBranch(d, moved.doc) }
	if t.followed[moved] || slices.ContainsFunc(t.changesTo(moved.from, moved), usedAgain) {
		return
	}
	t.followed[moved] = true
	changes := slices.DeleteFunc(t.changesTo(moved.to, moved), func(d index.Doc) bool { return !later(d) })
	t.follow(changes, t.outOf[moved.to], t.forward)
}

// follow takes some changes, and goes on along the renames that are among them.
func (t *renameTrail) follow(changes []index.Doc, renames []rename, next func(rename)) {
	for _, d := range changes {
		t.found.Set(d)
	}
	for _, moved := range renames {
		if slices.Contains(changes, moved.doc) {
			next(moved)
		}
	}
}

func (t *renameTrail) sameBranch(a, b index.Doc) bool {
	return t.Branch(a) == t.Branch(b) && t.Record(a).Repo == t.Record(b).Repo
}
