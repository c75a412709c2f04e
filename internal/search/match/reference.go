package match

import (
	"strconv"
	"strings"

	"github.com/mergedex/mergedex/internal/search/index"
	"github.com/mergedex/mergedex/internal/search/query"
)

// findNamed finds the records that the query names by number, hash or link, and counts them as exact.
func (e *evaluation) findNamed() {
	target, ok := e.query.Target()
	if !ok {
		e.Named = e.nothing
		return
	}
	e.Named = e.SetOf(e.request.Listed[query.Term("commit", target.Commit)])
	if target.Number != 0 {
		e.Named.InPlaceUnion(e.With(index.Numbers, strconv.Itoa(target.Number)))
	}
	inRepo := e.Where(index.Repos, target.IsIn)
	e.Named.InPlaceIntersection(inRepo)
	e.Exact.InPlaceUnion(e.Named)
	if !target.Alone {
		return
	}
	// However it is written, a reference finds what its bare number or hash does.
	bare := target.Commit
	if target.Number != 0 {
		bare = strconv.Itoa(target.Number)
	}
	if len(e.Concepts) > 1 || !strings.EqualFold(e.Concepts[0].words[0].Word, bare) {
		words := e.wordsOf(bare)
		mention := e.newConcept(words, []form{{pattern: single(anyForm(words[0].term)), weight: 1}})
		e.Concepts = append(e.Concepts, mention)
		e.Exact.InPlaceUnion(mention.InMessage.Intersection(inRepo))
	}
	if target.Number != 0 && strings.Contains(target.Repo, "/") {
		for _, column := range []index.Column{index.Fixes, index.Mentions, index.BackportOf, index.RevertOf} {
			e.Exact.InPlaceUnion(e.referring(column, target.Ref))
		}
	}
}
