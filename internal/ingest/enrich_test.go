package ingest_test

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/ingest"
	"github.com/mergedex/mergedex/internal/sample"
	"github.com/mergedex/mergedex/internal/search"
	"github.com/mergedex/mergedex/internal/store"
	"github.com/mergedex/mergedex/internal/testing/apptest"
	"github.com/mergedex/mergedex/internal/testing/githubtest"
	"github.com/mergedex/mergedex/internal/testing/gittest"
	"github.com/mergedex/mergedex/internal/testing/pgtest"
)

const enrichedRepo = "acme/rocket"

// enrichment is a repository with the title-only merges 1 and 2, ingested, and a GitHub that knows more of them.
type enrichment struct {
	*apptest.App
	t           *testing.T
	databaseURL string
	git         *gittest.Repo
	hub         *githubtest.Server
	ingester    *ingest.Ingester
	output      strings.Builder
}

func newEnrichment(t *testing.T) *enrichment {
	t.Helper()
	e := &enrichment{t: t, databaseURL: pgtest.URL(t), git: gittest.New(t), hub: githubtest.New(t)}
	db, err := store.Open(t.Context(), e.databaseURL)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(db.Close)
	e.App = apptest.On(t, db)
	e.ingester = &ingest.Ingester{
		DB: db, DataDir: t.TempDir(),
		Warn:     func(warning string) { fmt.Fprintln(&e.output, warning) },
		Progress: func(stage string, done, total int) { fmt.Fprintln(&e.output, stage, done, total) },
	}
	e.git.Commit("master", "Start", gittest.Files{"agent/OWNERS": "labels: [sig/node]"})
	e.git.Pull("master", 1, "Tidy the loop", gittest.Files{"agent/loop.go": "1"})
	e.git.Pull("master", 2, "Rename a field", gittest.Files{"agent/types.go": "1"})
	e.Ingest(e.git.Dir, enrichedRepo)
	e.hub.Put(enrichedRepo, change.GitHubPull{
		Number: 1, Title: "Tidy the loop", Author: "bo", AuthorName: "Bo Example", Milestone: "v1.2",
		Body:   "The gyroscope drifted.\r\n\r\nFixes #40\r\n\r\n```release-note\r\nSteadier flight.\r\n```",
		Labels: []string{"sig/storage", "kind/bug", "area/guidance", "lgtm"},
		Closes: []change.Ref{{Repo: "acme/docs", Number: 7}},
	}, change.GitHubPull{Number: 2, Title: "Rename a field"})
	return e
}

func (e *enrichment) enrich(repo string) (ingest.Summary, error) {
	defer e.CatchUp()
	return e.ingester.Enrich(e.t.Context(), repo, e.hub.Client())
}

func (e *enrichment) wantUpdated(want int) {
	e.t.Helper()
	if summary, err := e.enrich(enrichedRepo); err != nil || summary.Updated != want || summary.Added != 0 {
		e.t.Fatalf("Enrich = %v, %v, want %d updated", summary, err, want)
	}
}

func (e *enrichment) pull(repo string, number int) change.Record {
	e.t.Helper()
	stored, err := e.DB.Reader.Repo(e.t.Context(), repo)
	if err != nil {
		e.t.Fatal(err)
	}
	pull, err := e.DB.Reader.ByNumber(e.t.Context(), stored, number)
	if err != nil {
		e.t.Fatal(err)
	}
	return pull
}

func (e *enrichment) wantFound(query string, want int) {
	e.t.Helper()
	result, err := e.Searcher.Search(e.t.Context(), search.Request{Query: query, Limit: 10, Strict: true})
	if err != nil || result.Total != want {
		e.t.Errorf("%q finds %d, %v, want %d", query, result.Total, err, want)
	}
}

func TestEnrichFillsInATitleOnlyMerge(t *testing.T) {
	t.Parallel()
	e := newEnrichment(t)
	e.wantFound("gyroscope", 0)
	want := e.pull(enrichedRepo, 1).Summary
	e.wantUpdated(1)

	want.Author, want.AuthorName, want.Milestone = "bo", "Bo Example", "v1.2"
	want.AuthorSource, want.KindSource, want.KindEvidence = change.AuthorFromGitHub, change.KindFromLabel, ""
	// She wrote its commit.
	want.BodySource, want.CoAuthors = change.InGitHub, []change.Person{{Login: "ana", Name: "Ana Lima"}}
	want.Note = &change.Note{Text: "Steadier flight.", Source: change.InGitHub}
	want.Labels, want.Kinds, want.Areas = []string{"sig/storage", "kind/bug", "area/guidance", "lgtm"}, []string{"bug"},
		[]string{"guidance"}
	want.SIGs = []change.SIG{{Name: "storage", Source: change.Labelled, Evidence: "sig/storage"}}
	want.Fixes = []change.Ref{{Repo: enrichedRepo, Number: 40}, {Repo: "acme/docs", Number: 7}}
	if diff := cmp.Diff(want, e.pull(enrichedRepo, 1).Summary); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	e.wantFound("gyroscope author:bo label:lgtm sig:storage fixes:40", 1)
	// GitHub has neither author nor labels for the other, so it keeps git's.
	e.wantFound("pr:2 author:ana sig:node", 1)
	e.wantUpdated(0)
}

func TestEnrichDerivesNothingWithoutNews(t *testing.T) {
	t.Parallel()
	e := newEnrichment(t)
	e.wantUpdated(1)
	before := e.Index.Status().Revision
	// A comment moves only the time.
	e.hub.Put(enrichedRepo, change.GitHubPull{Number: 2, Title: "Rename a field"})
	e.wantUpdated(0)
	same(t, "revision", e.Index.Status().Revision, before)
}

func TestEnrichFollowsLaterEdits(t *testing.T) {
	t.Parallel()
	e := newEnrichment(t)
	e.wantUpdated(1)
	e.hub.Put(enrichedRepo, change.GitHubPull{Number: 1, Title: "Tidy the loop", Body: "The compass drifted."})
	e.wantUpdated(1)
	e.wantFound("compass sig:node", 1)
	e.wantFound("gyroscope OR sig:storage", 0)
}

func TestEnrichedLabelsReplaceInferredSIGs(t *testing.T) {
	t.Parallel()
	e := newEnrichment(t)
	e.IngestSample()
	if sigs := e.pull(sample.Name, sample.Inferred).SIGs; len(sigs) != 1 || sigs[0].Source != change.Inferred {
		t.Fatalf("before: %v, want one inferred SIG", sigs)
	}
	e.hub.Put(sample.Name, change.GitHubPull{Number: sample.Inferred, Labels: []string{"sig/Networking"}})
	if _, err := e.enrich(sample.Name); err != nil {
		t.Fatal(err)
	}
	if sigs := e.pull(sample.Name, sample.Inferred).SIGs; len(sigs) != 1 || sigs[0].Name != "network" ||
		sigs[0].Source != change.Labelled {
		t.Errorf("after: %v, want only the label's", sigs)
	}
}

func TestEnrichmentOutlastsLaterIngests(t *testing.T) {
	t.Parallel()
	e := newEnrichment(t)
	e.hub.Put(enrichedRepo, change.GitHubPull{Number: 3, Title: "Not in git yet", Body: "The altimeter stuck."})
	e.wantUpdated(1)
	want := e.pull(enrichedRepo, 1)
	e.git.Pull("master", 3, "Not in git yet", gittest.Files{"README": "1"})
	e.Ingest(e.git.Dir, enrichedRepo)
	if diff := cmp.Diff(want, e.pull(enrichedRepo, 1)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	e.wantFound("gyroscope OR altimeter", 2)
}

func TestEnrichResumesAfterAnInterruption(t *testing.T) {
	t.Parallel()
	e := newEnrichment(t)
	for number := 3; number <= 250; number++ {
		e.hub.Put(enrichedRepo, change.GitHubPull{Number: number})
	}
	e.hub.Put(enrichedRepo, change.GitHubPull{Number: 2, Body: "The altimeter stuck."})

	// Ctrl-C comes while the third page is waited for.
	e.hub.Script(nil, nil, githubtest.BadGateway())
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	client := e.hub.Client()
	client.Waiting = func(string, time.Duration) { interrupt() }
	if _, err := e.ingester.Enrich(ctx, enrichedRepo, client); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want a cancellation", err)
	}
	before := len(e.hub.Requests())
	e.wantUpdated(2)
	e.wantFound("gyroscope OR altimeter", 2)
	if made := len(e.hub.Requests()) - before; made != 2 {
		t.Errorf("resuming took %d requests, want the last page and a look for changes", made)
	}
}

func TestEnrichShowsWhatCameBeforeAFailure(t *testing.T) {
	t.Parallel()
	e := newEnrichment(t)
	for number := 3; number <= 101; number++ {
		e.hub.Put(enrichedRepo, change.GitHubPull{Number: number, UpdatedAt: time.Unix(1, 0)})
	}
	e.hub.Script(nil, githubtest.Refuse(http.StatusUnauthorized, "", "Bad credentials"))
	if _, err := e.enrich(enrichedRepo); !change.IsProblem(err, change.Invalid) {
		t.Fatalf("got %v, want a refused token", err)
	}
	e.wantFound("gyroscope", 1)
	if _, err := e.enrich("acme/unknown"); !change.IsProblem(err, change.NotFound) {
		t.Errorf("an unknown repository gives %v", err)
	}
}

func TestEnrichKeepsTheTokenNowhere(t *testing.T) {
	t.Parallel()
	e := newEnrichment(t)
	e.wantUpdated(1)
	e.hub.Script(githubtest.Refuse(http.StatusUnauthorized, "", "Bad credentials: "+githubtest.Token))
	_, refusal := e.enrich(enrichedRepo)
	fmt.Fprintln(&e.output, refusal)

	connection, err := pgx.Connect(t.Context(), e.databaseURL)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = connection.Close(t.Context()) }()
	var stored string
	const everyRow = `SELECT string_agg(query_to_xml(format('SELECT t::text FROM %I t', tablename), false, false, '')::text, '')
		FROM pg_tables WHERE schemaname = current_schema()`
	if err := connection.QueryRow(t.Context(), everyRow).Scan(&stored); err != nil {
		t.Fatal(err)
	}
	for place, test := range map[string]struct{ text, proof string }{
		"database": {stored, "Bo Example"}, "output": {e.output.String(), "Bad credentials"},
	} {
		if !strings.Contains(test.text, test.proof) {
			t.Errorf("the %s was not read: it lacks %q", place, test.proof)
		}
		if strings.Contains(test.text, githubtest.Token) ||
			strings.Contains(test.text, hex.EncodeToString([]byte(githubtest.Token))) {
			t.Errorf("the token is in the %s", place)
		}
	}
}
