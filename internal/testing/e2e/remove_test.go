package e2e

import (
	"testing"

	"github.com/jackc/pgx/v5"
)

func TestRemovingARepositoryLeavesNoRowInAnyTable(t *testing.T) {
	t.Parallel()
	i := withDatabase(t)
	i.ingest(fixture(t).short, repoName)
	conn, err := pgx.Connect(t.Context(), i.databaseURL)
	must(t, err)
	defer func() { must(t, conn.Close(t.Context())) }()
	filledTables := func() (tables []string) {
		must(t, conn.QueryRow(t.Context(), `SELECT array_agg(table_name::text) FROM information_schema.columns
			WHERE table_schema = current_schema() AND column_name = 'repo_id'
			AND query_to_xml(format('SELECT 1 FROM %I LIMIT 1', table_name), false, true, '')::text <> ''`).Scan(&tables))
		return tables
	}
	if before := filledTables(); len(before) < 5 {
		t.Fatalf("an ingest filled only %v", before)
	}
	i.run("repos", "remove", repoName)
	if left := filledTables(); len(left) > 0 {
		t.Errorf("rows are left in %v", left)
	}
}
