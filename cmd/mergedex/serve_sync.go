package main

import (
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/mergedex/mergedex/internal/http/webhook"
	"github.com/mergedex/mergedex/internal/ingest"
)

// webhookSecret has no flag, which would show in the process list.
func webhookSecret() string { return strings.TrimSpace(os.Getenv("MERGEDEX_WEBHOOK_SECRET")) }

// syncer is nil with neither --sync-every nor a webhook.
func (c *serveCommand) syncer(s *storage, log *slog.Logger) (*ingest.Syncer, error) {
	if c.SyncEvery == 0 && webhookSecret() == "" {
		return nil, nil
	}
	if err := s.db.Writer.CanWrite(); err != nil {
		return nil, fmt.Errorf("this server cannot sync: %w", err)
	}
	syncer := &ingest.Syncer{Ingester: loggingIngester(s, log), Every: c.SyncEvery, Log: log}
	if os.Getenv(tokenVariable) == "" {
		return syncer, nil
	}
	client, err := c.client()
	if err != nil {
		return nil, err
	}
	client.Waiting = func(reason string, pause time.Duration) {
		log.Info("waiting for GitHub", "reason", reason, "pause", pause.Round(time.Second))
	}
	syncer.GitHub = client
	return syncer, nil
}

// webhookHandler is nil without a secret.
func webhookHandler(s *storage, syncer *ingest.Syncer, log *slog.Logger) http.Handler {
	if webhookSecret() == "" {
		return nil
	}
	return webhook.New(webhook.Config{Secret: webhookSecret(), Repos: s.db.Reader.Repos, Sync: syncer.Push, Log: log})
}

func loggingIngester(s *storage, log *slog.Logger) *ingest.Ingester {
	return &ingest.Ingester{
		DB: s.db, DataDir: s.dir,
		Warn: func(warning string) { log.Warn("ingest", "warning", warning) },
	}
}
