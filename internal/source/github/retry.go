package github

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/mergedex/mergedex/internal/change"
)

const (
	// triesAtSmallest is how often a request for one item may fail before that item is given up.
	triesAtSmallest = 2
	// maxUnanswered is lower: a smaller page does not help a host that cannot be reached.
	maxUnanswered = 3
	maxLimitWaits = 6
	// maxPause is a little over the longest window of GitHub's limits.
	maxPause = 65 * time.Minute

	rateLimitReason = "GitHub's rate limit is reached"
)

var (
	errStaleCursor = errors.New("GitHub does not accept its own cursor")
	// errGaveUp is the cause of a failure that asking for less did not mend.
	errGaveUp = errors.New("a later run resumes here")
)

// fetcher makes the requests of one run, one at a time, as GitHub asks.
type fetcher struct {
	*Client
	owner, name string
	owedPause   time.Duration // Before the next request.
}

// question is a query, with the variables that change from one request to the next.
type question struct {
	query  string
	number int
	after  string
	size   *pageSize
}

// fetch asks until it has a whole answer, or asking again is of no use.
// With errGaveUp it also returns whatever part came last.
func (f *fetcher) fetch(ctx context.Context, q question) (repository, error) {
	failures, failuresAtSmallest, limitWaits := 0, 0, 0
	reason := rateLimitReason
	for {
		if err := f.pause(ctx, reason); err != nil {
			return repository{}, err
		}
		asked := variables{Owner: f.owner, Name: f.name, Number: q.number, After: q.after}
		if q.query != pullQuery {
			asked.First = q.size.current
		}
		got, err := f.post(ctx, request{q.query, asked})
		if ctx.Err() != nil {
			return repository{}, ctx.Err()
		}
		f.owedPause = got.limitPause()
		switch {
		case err != nil:
			_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
			if untrusted || failures >= maxUnanswered {
				return repository{}, change.Problemf(change.Unavailable,
					"cannot reach %s: %s", f.endpoint.Host, f.quote(err.Error()))
			}
			reason = "no answer from " + f.endpoint.Host
		case got.rateLimited():
			if limitWaits == maxLimitWaits {
				return repository{}, change.Problemf(change.Unavailable,
					"GitHub's rate limit still holds after %d waits; a later run resumes here", limitWaits)
			}
			f.owedPause, reason = cmp.Or(f.owedPause, time.Minute<<limitWaits), rateLimitReason
			limitWaits++
			continue
		case got.whole():
			q.size.worked()
			return got.Data.Repository, nil
		default:
			if err := f.refusal(got); err != nil {
				return repository{}, err
			}
			reason = "GitHub failed: " + f.quote(got.complaint())
			if q.size.current == 1 {
				failuresAtSmallest++
			}
			if failuresAtSmallest == triesAtSmallest {
				return got.Data.Repository, &change.Problem{Kind: change.Unavailable, Message: reason, Cause: errGaveUp}
			}
		}
		// GitHub ends a request that takes too long with a 502, an empty 200 or part of the data, so ask for less.
		q.size.failed()
		f.owedPause = max(f.owedPause, time.Second<<min(failures, 4))
		failures++
	}
}

// refusal is the error for an answer that would be the same next time, or nil.
func (f *fetcher) refusal(got reply) error {
	said := f.quote(got.complaint())
	switch {
	case got.status >= http.StatusInternalServerError, got.status == http.StatusRequestTimeout, got.hasData():
		return nil
	case got.status == http.StatusOK && got.cutShort:
		return nil
	case got.status == http.StatusUnauthorized:
		return change.Problemf(change.Invalid,
			"%s refused the token in GITHUB_TOKEN (%s): it may be mistyped, expired or revoked", f.siteHost, said)
	case got.status == http.StatusForbidden, got.hasError("FORBIDDEN", "INSUFFICIENT_SCOPES"):
		return change.Problemf(change.Invalid,
			"the token in GITHUB_TOKEN may not read the pull requests of %s/%s: %s", f.owner, f.name, said)
	case got.status >= http.StatusMultipleChoices && got.status < http.StatusBadRequest:
		return change.Problemf(change.Invalid, "%s redirects to %q, and the token is not sent on: check the GitHub URL",
			f.endpoint, f.quote(got.header.Get("Location")))
	case got.status != http.StatusOK:
		return change.Problemf(change.Invalid,
			"%s answers %q, so it is not GitHub's GraphQL API: check the GitHub URL", f.endpoint, said)
	case !got.isJSON:
		return change.Problemf(change.Invalid,
			"%s does not answer as GitHub's GraphQL API does: check the GitHub URL", f.endpoint)
	case got.hasError("INVALID_CURSOR_ARGUMENTS"):
		return errStaleCursor
	case got.hasError("NOT_FOUND"):
		return change.Problemf(change.NotFound,
			"%s has no repository %s/%s that the token in GITHUB_TOKEN can see", f.siteHost, f.owner, f.name)
	case slices.ContainsFunc(got.Errors, func(e apiError) bool { return e.Extensions.Code == "undefinedField" }):
		return change.Problemf(change.Invalid, "%s runs a version of GitHub that is too old: %s", f.siteHost, said)
	}
	return nil
}

func (f *fetcher) pause(ctx context.Context, reason string) error {
	pause := f.owedPause
	f.owedPause = 0
	switch {
	case pause == 0:
		return nil
	case pause > maxPause:
		return change.Problemf(change.Unavailable,
			"%s, and it asks for a pause of %s; a later run resumes here", reason, pause.Round(time.Minute))
	case f.Waiting != nil:
		f.Waiting(reason, pause)
	}
	if err := f.Sleep(ctx, pause); err != nil {
		return fmt.Errorf("waiting for GitHub: %w", err)
	}
	return nil
}
