package pgtest_test

import (
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/mergedex/mergedex/internal/testing/pgtest"
)

func TestEachTestGetsAnEmptyDatabaseThatGoesWithIt(t *testing.T) {
	var dropped string
	for _, name := range []string{"first", "second"} {
		t.Run(name, func(t *testing.T) {
			dropped = pgtest.URL(t)
			// This fails in a database that the other test has used.
			pgtest.Exec(t, dropped, "CREATE TABLE only_once (id int)")
		})
	}
	if conn, err := pgx.Connect(t.Context(), dropped); err == nil {
		_ = conn.Close(t.Context())
		t.Error("the database outlived its test")
	}
}
