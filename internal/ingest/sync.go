package ingest

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/source/github"
	"github.com/mergedex/mergedex/internal/store"
)

const (
	// maxSyncsAtOnce bounds database connections and git processes. Syncs mostly wait on the network.
	maxSyncsAtOnce = 16
	syncTimeout    = 2 * time.Hour
	maxBackoff     = 6 * time.Hour
	checksPerTurn  = 4
)

// Syncer keeps every repository that has a git source up to date. Any number of them may share a database.
type Syncer struct {
	Ingester *Ingester
	Every    time.Duration
	GitHub   *github.Client // Nil for no enriching.
	Log      *slog.Logger
}

// Run syncs until ctx ends. Each repository has its own goroutine, so one that hangs holds up no other.
func (s *Syncer) Run(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	var busy sync.Map
	slots := make(chan struct{}, maxSyncsAtOnce)
	ticker := time.NewTicker(max(s.Every/checksPerTurn, time.Millisecond))
	defer ticker.Stop()
	for {
		repos, err := s.Ingester.DB.Reader.Repos(ctx)
		if err != nil && ctx.Err() == nil {
			s.Log.WarnContext(ctx, "cannot list the repositories to sync", "error", err)
		}
		for _, repo := range repos {
			if repo.Source == "" || time.Since(repo.SyncedAt) < s.Every {
				continue
			}
			if _, started := busy.LoadOrStore(repo.Name, true); started {
				continue
			}
			running.Go(func() {
				defer busy.Delete(repo.Name)
				slots <- struct{}{}
				defer func() { <-slots }()
				if err := s.syncIfDue(ctx, repo.Name); err != nil && ctx.Err() == nil {
					s.Log.WarnContext(ctx, "sync failed", "repo", repo.Name, "error", err)
				}
			})
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

// pause doubles with each failure in a row.
func (s *Syncer) pause(failures int) time.Duration {
	pause := s.Every
	for ; failures > 0 && pause < maxBackoff; failures-- {
		pause = min(2*pause, maxBackoff)
	}
	return pause
}

// syncIfDue decides under the lock, so that what another server has just done is not done again.
func (s *Syncer) syncIfDue(ctx context.Context, repo string) error {
	lease, err := s.Ingester.DB.Writer.TryLock(ctx, repo)
	if errors.Is(err, store.ErrBusy) {
		return nil
	} else if err != nil {
		return err
	}
	defer lease.Release(ctx)
	if lease.Settings.Source == "" || lease.SinceAttempt < s.pause(lease.Failures) {
		return nil
	}
	err = s.sync(ctx, lease)
	if err != nil && ctx.Err() == nil {
		return errors.Join(err, lease.MarkFailed(ctx, err.Error()))
	}
	return err
}

func (s *Syncer) sync(ctx context.Context, lease *store.Lease) error {
	ctx, cancel := context.WithTimeout(ctx, syncTimeout)
	defer cancel()
	source, err := openGit(ctx, lease.Settings.Source, lease.Repo.Name)
	if err != nil {
		return err
	}
	summary, err := s.Ingester.ingestGit(ctx, lease, source, Request{})
	if err != nil {
		return err
	}
	s.report(ctx, "synced", summary)
	if err := lease.MarkSynced(ctx); err != nil || !s.enriches(lease) {
		return err
	}
	// The history is fresh even if GitHub fails, so that failure is recorded after the success.
	summary, err = s.Ingester.enrich(ctx, lease, s.GitHub)
	s.report(ctx, "enriched", summary)
	return err
}

func (s *Syncer) enriches(lease *store.Lease) bool {
	return s.GitHub != nil && lease.Repo.Forge == change.GitHub && !lease.Repo.Sample && !livesElsewhere(lease, s.GitHub)
}

func (s *Syncer) report(ctx context.Context, step string, summary Summary) {
	if summary.Added+summary.Updated+summary.Removed > 0 {
		s.Log.InfoContext(ctx, "records changed", "step", step, "repo", summary.Repo,
			"added", summary.Added, "updated", summary.Updated, "removed", summary.Removed)
	}
}
