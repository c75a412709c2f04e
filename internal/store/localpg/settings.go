package localpg

import "context"

// settings go on the command line rather than in a file, so that an existing cluster gets a newer mergedex's.
func (c *Cluster) settings(ctx context.Context, postgres string) []string {
	settings := []string{
		"listen_addresses=",
		"port=" + port,
		// Relative to the data folder, so that the length of its path does not matter.
		"unix_socket_directories=.",
		"unix_socket_permissions=0700",
		// There are no standbys, so the log need only serve for recovery.
		"wal_level=minimal",
		"max_wal_senders=0",
		// A checkpoint in the middle of a large ingest makes Postgres log every page of each index again.
		"max_wal_size=4GB",
		"wal_buffers=16MB",
		"work_mem=16MB",
		"maintenance_work_mem=128MB",
		"random_page_cost=1.1",
		// Compiling costs more than any of our queries takes.
		"jit=off",
		"log_checkpoints=off",
		"log_min_error_statement=panic",
	}
	if c.disposable {
		settings = append(settings, "fsync=off", "full_page_writes=off", "max_connections=300")
	}
	if lz4 := "default_toast_compression=lz4"; c.supports(ctx, postgres, lz4) {
		settings = append(settings, lz4)
	}
	return settings
}

// supports asks Postgres, since a setting may depend on how it was built.
func (c *Cluster) supports(ctx context.Context, postgres, setting string) bool {
	probe, err := c.launch(ctx, postgres, c.dataDir(), "-c", setting, "-C", "port")
	return err == nil && probe.wait(ctx) == nil
}
