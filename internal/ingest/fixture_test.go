package ingest_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/ingest"
	"github.com/mergedex/mergedex/internal/store"
	"github.com/mergedex/mergedex/internal/testing/storetest"
)

const rocket = "acme/rocket"

// installation is a database and a data folder that remember their warnings.
type installation struct {
	*ingest.Ingester
	t        *testing.T
	warnings []string
}

func newInstallation(t *testing.T) *installation {
	t.Helper()
	in := &installation{t: t}
	in.Ingester = &ingest.Ingester{DB: storetest.Open(t), DataDir: t.TempDir(), Warn: func(w string) {
		in.warnings = append(in.warnings, w)
	}}
	return in
}

func from(sources ...string) ingest.Request { return ingest.Request{Sources: sources, Repo: rocket} }

func (in *installation) run(request ingest.Request) ingest.Summary {
	in.t.Helper()
	summaries, err := in.Ingest(in.t.Context(), request)
	if err != nil {
		in.t.Fatal(err)
	}
	return summaries[len(summaries)-1]
}

// refuses checks the error's words, and that no record changed.
func (in *installation) refuses(request ingest.Request, words ...string) (message string) {
	in.t.Helper()
	before := in.records()
	_, err := in.Ingest(in.t.Context(), request)
	if err == nil {
		in.t.Fatalf("%v was ingested", request.Sources)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			in.t.Errorf("the error lacks %q: %v", word, err)
		}
	}
	same(in.t, "records after a refusal", in.records(), before)
	return err.Error()
}

func (in *installation) records() map[change.ID]change.Record { return readRecords(in.t, in.DB) }

func readRecords(t *testing.T, db *store.DB) map[change.ID]change.Record {
	t.Helper()
	records := map[change.ID]change.Record{}
	_, err := db.Feed.Changes(t.Context(), change.Position{}, func(event change.Event, _ int) error {
		records[event.ID] = *event.Record
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return records
}

func (in *installation) numbers() []int {
	in.t.Helper()
	var numbers []int
	for pull := range maps.Values(in.records()) {
		if pull.Type() == change.TypePull {
			numbers = append(numbers, pull.Number)
		}
	}
	slices.Sort(numbers)
	return numbers
}

func (in *installation) pull(number int) change.Record {
	in.t.Helper()
	pull, err := in.DB.Reader.ByNumber(in.t.Context(), in.repo(), number)
	if err != nil {
		in.t.Fatal(err)
	}
	return pull
}

func (in *installation) repo() change.Repo {
	in.t.Helper()
	repo, err := in.DB.Reader.Repo(in.t.Context(), rocket)
	if err != nil {
		in.t.Fatal(err)
	}
	return repo
}

func (in *installation) warned(words string) {
	in.t.Helper()
	if !slices.ContainsFunc(in.warnings, func(warning string) bool { return strings.Contains(warning, words) }) {
		in.t.Errorf("no warning has %q: %q", words, in.warnings)
	}
}

// matchesFresh checks the records against those of one ingest into an empty database.
func (in *installation) matchesFresh(source string) {
	in.t.Helper()
	fresh := newInstallation(in.t)
	fresh.run(from(source))
	same(in.t, "records", in.records(), fresh.records())
	same(in.t, "counts", in.repo().Counts, fresh.repo().Counts)
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
