package ingest

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive"
	"github.com/mergedex/mergedex/internal/source/git"
	"github.com/mergedex/mergedex/internal/store"
)

// pending is a history that has been read and is ready to save.
type pending struct {
	draft  *derive.Draft
	update *store.Update
}

func (in *Ingester) ingestGit(ctx context.Context, lease *store.Lease, source source, request Request) (Summary, error) {
	read := source.readAhead
	if read == nil || lease.Exists() {
		read = func() (*pending, error) { return in.readGit(ctx, lease, source, request) }
	}
	news, err := read()
	if err != nil || news == nil {
		return unchanged(lease), err
	}
	return in.save(ctx, lease, news.draft, news.update)
}

// readGit gives nil if the repository holds nothing new.
func (in *Ingester) readGit(ctx context.Context, lease *store.Lease, source source, request Request) (_ *pending, err error) {
	repository := source.local
	if repository == nil {
		in.progress("Fetching "+source.remote.URL, 0, 0)
		dir := filepath.Join(in.mirrorsOf(lease.Repo.Name), digest(source.remote.URL)+".git")
		if repository, err = git.Mirror(ctx, source.remote, dir); err != nil {
			return nil, err
		}
	}
	settings := request.settings(lease)
	settings.Source, settings.OriginURL = source.address(), source.remote.WebURL
	settings.Branches = slices.Compact(slices.Sorted(slices.Values(slices.Concat(settings.Branches, request.Branches))))
	storedDefault, storedShallow := settings.DefaultBranch, settings.Shallow
	var tips []change.Tip
	if tips, settings.DefaultBranch, err = repository.Tips(ctx, settings.Branches); err != nil {
		return nil, fmt.Errorf("%s: %w", settings.Source, err)
	}
	for _, pattern := range request.Branches {
		if !slices.ContainsFunc(tips, func(tip change.Tip) bool { return !tip.Tag && git.MatchBranch(pattern, tip.Name) }) {
			in.warn(fmt.Sprintf("--branch %q matches no branch of %s; it is remembered for later ingests", pattern, settings.Source))
		}
	}
	if settings.Shallow = repository.Shallow(ctx); settings.Shallow {
		in.warn(settings.Source + " is a shallow clone, so older pull requests and releases may be missing; `git fetch --unshallow` gets them")
	}
	settings.Digest = digest(fmt.Sprintln(derive.Rules(), settings.Source, settings.OriginURL, settings.WebURL, settings.Sample,
		settings.Shallow, settings.Branches, settings.DefaultBranch, tips))
	// A shallow clone can grow while its tips stay.
	if settings.Digest == lease.Settings.Digest && !request.Replace && !settings.Shallow && !settings.Underived {
		return nil, nil
	}

	in.progress("Reading what is stored", 0, 0)
	update, err := request.newUpdate(ctx, lease)
	if err != nil {
		return nil, err
	}
	update.Facts.Settings = settings
	reading := &reading{Ingester: in, repository: repository, update: update, storedDefault: storedDefault, storedShallow: storedShallow}
	draft, err := reading.read(ctx, lease.Repo.Name, tips)
	return &pending{draft, update}, err
}

// mirrorsOf holds a mirror for each URL, so that one that is refused spoils no other.
func (in *Ingester) mirrorsOf(repo string) string {
	return filepath.Join(in.DataDir, "clones", filepath.FromSlash(strings.ToLower(repo)))
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}
