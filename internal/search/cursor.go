package search

import (
	"encoding/base64"
	"encoding/json"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/query"
	"github.com/mergedex/mergedex/internal/search/rank"
)

// cursor holds nothing of one server's index, so any server can go on from it. In date order it names
// the last record given, which stays true while records come and go. Scores do not, so there it counts,
// as does every cursor that leads back.
type cursor struct {
	Order query.Order `json:"o"`
	Skip  int         `json:"s,omitzero"`
	After *rank.Place `json:"a,omitzero"`
}

func parseCursor(text string, order query.Order) (cursor, error) {
	if text == "" {
		return cursor{Order: order}, nil
	}
	var c cursor
	decoded, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || json.Unmarshal(decoded, &c) != nil || c.Skip < 0 || (c.Skip > 0) == (c.After != nil) {
		return c, change.Problemf(change.Invalid, "The cursor is not one that a search gave out. Start again without it.")
	}
	if c.Order != order {
		return c, change.Problemf(change.Invalid, "The cursor is from a search in another order. Start again without it.")
	}
	return c, nil
}

func (c cursor) String() string {
	encoded, _ := json.Marshal(c) // Strings and numbers cannot fail.
	return base64.RawURLEncoding.EncodeToString(encoded)
}
