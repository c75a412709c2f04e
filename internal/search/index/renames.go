package index

import "strings"

// Rename is a file that a record moved. Its names are in lower case.
type Rename struct {
	From, To string
	Doc      Doc
}

// Moves is every rename, by the new name and by the old.
type Moves struct{ Into, OutOf map[string][]Rename }

func (s *Snapshot) readMoves() Moves {
	moves := Moves{map[string][]Rename{}, map[string][]Rename{}}
	for _, each := range s.columns[Renames].where(func(string) bool { return true }) {
		from, to, _ := strings.Cut(each.folded, Separator)
		for _, d := range each.docs {
			if moved := (Rename{from, to, Doc(d)}); s.live.Test(moved.Doc) {
				moves.Into[to], moves.OutOf[from] = append(moves.Into[to], moved), append(moves.OutOf[from], moved)
			}
		}
	}
	return moves
}
