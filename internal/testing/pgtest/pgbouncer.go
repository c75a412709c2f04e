package pgtest

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mergedex/mergedex/internal/testing/daemon"
)

// Pooled starts PgBouncer in front of a database, with more lines of its settings, and returns the way through it.
func Pooled(t testing.TB, databaseURL string, settings ...string) string {
	t.Helper()
	database, err := url.Parse(databaseURL)
	if err != nil {
		t.Fatal(err)
	}
	dir, query := daemon.Folder(t), database.Query()
	config := fmt.Sprintf("[databases]\n* = host=%s port=%s user=%s\n"+
		"[pgbouncer]\nauth_type = any\nunix_socket_dir = %s\n%s\n",
		query.Get("host"), query.Get("port"), query.Get("user"), dir, strings.Join(settings, "\n"))
	file := filepath.Join(dir, "pgbouncer.ini")
	if err := os.WriteFile(file, []byte(config), 0o644); err != nil {
		t.Fatal(err)
	}
	// PgBouncer refuses to run as root, and only the cluster's owner may reach its socket.
	daemon.Start(t, daemon.Config{
		Program: "pgbouncer", Args: []string{file}, Socket: filepath.Join(dir, ".s.PGSQL.6432"),
		AsOwnerOf: query.Get("host"),
	})
	query.Set("host", dir)
	query.Set("port", "6432")
	database.RawQuery = query.Encode()
	return database.String()
}
