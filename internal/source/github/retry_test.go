package github_test

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/source/github"
	"github.com/mergedex/mergedex/internal/testing/githubtest"
)

type faults = []githubtest.Fault

func TestPassingTroubleIsWaitedOut(t *testing.T) {
	const reset, second = 20 * time.Minute, time.Second
	silent := githubtest.SecondaryLimit(http.StatusForbidden, 0)
	for name, test := range map[string]struct {
		faults faults
		pauses []time.Duration
	}{
		"primary limit as 200": {faults{githubtest.PrimaryLimit(http.StatusOK, reset)}, []time.Duration{reset + second}},
		"primary limit as 403": {faults{githubtest.PrimaryLimit(http.StatusForbidden, reset)},
			[]time.Duration{reset + second}},
		"primary limit as 429": {faults{nil, githubtest.PrimaryLimit(http.StatusTooManyRequests, reset)},
			[]time.Duration{reset + second}},
		"the last point":         {faults{githubtest.LastPoint(reset)}, []time.Duration{reset + second}},
		"the last point, unused": {faults{nil, nil, githubtest.LastPoint(reset)}, nil},
		"secondary limit as 200": {faults{githubtest.SecondaryLimit(http.StatusOK, 7*second)}, []time.Duration{7 * second}},
		"secondary limit as 403": {faults{githubtest.SecondaryLimit(http.StatusForbidden, 90*second)},
			[]time.Duration{90 * second}},
		"secondary limit as 429": {faults{githubtest.SecondaryLimit(http.StatusTooManyRequests, 5*second)},
			[]time.Duration{5 * second}},
		"limit with no header": {faults{silent, silent, silent}, []time.Duration{
			time.Minute, 2 * time.Minute, 4 * time.Minute,
		}},
		"bad gateway": {faults{githubtest.BadGateway(), githubtest.BadGateway()},
			[]time.Duration{second, 2 * second}},
		"an error with no data": {faults{githubtest.Refuse(http.StatusOK, "", "Something went wrong")},
			[]time.Duration{second}},
		"an empty 200":        {faults{githubtest.Empty()}, []time.Duration{second}},
		"half an answer":      {faults{githubtest.Raw(http.StatusOK, `{"data":{"repo`)}, []time.Duration{second}},
		"partial data":        {faults{githubtest.Partial()}, []time.Duration{second}},
		"a broken connection": {faults{nil, githubtest.HangUp()}, []time.Duration{second}},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMirror(t, 150)
			m.Script(test.faults...)
			client := m.Client()
			var announced []time.Duration
			client.Waiting = func(_ string, pause time.Duration) { announced = append(announced, pause) }
			if err := client.MergedPulls(t.Context(), repo, "", m.save); err != nil || len(m.pulls) != 150 ||
				len(m.warnings) > 0 {
				t.Fatalf("have %d pull requests, the warnings %q and the error %v", len(m.pulls), m.warnings, err)
			}
			if !slices.Equal(m.Pauses(), test.pauses) || !slices.Equal(announced, test.pauses) {
				t.Errorf("paused %v and announced %v, want %v", m.Pauses(), announced, test.pauses)
			}
		})
	}
}

func TestPagesShrinkAfterATimeoutAndGrowBackSlowly(t *testing.T) {
	m := newMirror(t, 800)
	m.Script(githubtest.BadGateway())
	m.runToHave(800)
	want := slices.Concat([]int{100}, slices.Repeat([]int{50}, 10), []int{100, 100, 100, 100})
	if got := m.pageSizes(); !slices.Equal(got, want) {
		t.Errorf("page sizes = %v, want %v", got, want)
	}
}

func TestASlowRepositoryCostsFewTimeouts(t *testing.T) {
	m := newMirror(t, 1000)
	m.TimeOutAbove(50)
	m.runToHave(1000)
	m.Put(repo, change.GitHubPull{Number: 1001})
	m.runToHave(1001)
	if got := m.timeouts(); got != 2 {
		t.Errorf("%d timeouts in two runs, want the first and one trial; page sizes: %v", got, m.pageSizes())
	}
}

func TestLastingTroubleIsExplained(t *testing.T) {
	for name, test := range map[string]struct {
		fault    githubtest.Fault
		kind     change.ProblemKind
		want     string
		requests int
	}{
		"an echoed token": {githubtest.Refuse(http.StatusUnauthorized, "", "Bad \x1b[2Jtoken "+githubtest.Token),
			change.Invalid, "refused the token", 1},
		"forbidden": {githubtest.Refuse(http.StatusForbidden, "", "SAML enforcement"), change.Invalid,
			"SAML enforcement", 1},
		"too few scopes": {githubtest.Refuse(http.StatusOK, "INSUFFICIENT_SCOPES", "Needs repo"), change.Invalid,
			"may not read", 1},
		"no repository": {githubtest.Refuse(http.StatusOK, "NOT_FOUND", "Unknown"), change.NotFound,
			"no repository acme/rocket", 1},
		"a wrong path":   {githubtest.Raw(http.StatusNotFound, "Not here"), change.Invalid, "check the GitHub URL", 1},
		"a sign-in page": {githubtest.Raw(http.StatusOK, "<html>"), change.Invalid, "check the GitHub URL", 1},
		"an old schema": {githubtest.Raw(http.StatusOK, `{"errors":[{"extensions":{"code":"undefinedField"}}]}`),
			change.Invalid, "too old", 1},
		"an outage": {githubtest.BadGateway(), change.Unavailable, "HTTP 502", 10},
		"no answer": {githubtest.HangUp(), change.Unavailable, "cannot reach", 4},
		"an endless limit": {githubtest.SecondaryLimit(http.StatusForbidden, 0), change.Unavailable,
			"rate limit still holds", 7},
		"a far reset": {githubtest.PrimaryLimit(http.StatusOK, 48*time.Hour), change.Unavailable, "48h", 1},
		"an endless list": {
			githubtest.Raw(http.StatusOK,
				`{"data":{"repository":{"pullRequests":{"pageInfo":{"hasNextPage":true,"endCursor":"a"}}}}}`),
			change.Unavailable, "cannot be paged", 2,
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMirror(t, 1)
			m.Script(slices.Repeat(faults{test.fault}, 20)...)
			err := m.run()
			if !change.IsProblem(err, test.kind) || !strings.Contains(err.Error(), test.want) ||
				len(m.Requests()) != test.requests {
				t.Fatalf("got %v after %d requests, want %q after %d", err, len(m.Requests()), test.want, test.requests)
			}
			if strings.Contains(err.Error(), githubtest.Token) || strings.Contains(err.Error(), "\x1b") {
				t.Errorf("the error is unsafe to show: %q", err)
			}
		})
	}
}

func TestAWrongTokenIsRefused(t *testing.T) {
	m := newMirror(t, 1)
	client, err := github.New(m.URL, "wrong")
	if err != nil {
		t.Fatal(err)
	}
	if err := client.MergedPulls(t.Context(), repo, "", m.save); err == nil ||
		!strings.Contains(err.Error(), "refused the token in GITHUB_TOKEN") {
		t.Errorf("got %v", err)
	}
}

func TestTheTokenDoesNotFollowARedirect(t *testing.T) {
	m, other := newMirror(t, 1), newMirror(t, 1)
	m.Script(githubtest.Redirect(other.URL + "/api/graphql"))
	if err := m.run(); err == nil || !strings.Contains(err.Error(), other.URL) || len(other.Requests()) > 0 {
		t.Errorf("got %v, and the other server had %d requests", err, len(other.Requests()))
	}
}

func TestCancellingEndsARealPause(t *testing.T) {
	m := newMirror(t, 1)
	m.Script(githubtest.PrimaryLimit(http.StatusOK, time.Hour))
	client, err := github.New(m.URL, githubtest.Token)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	client.Waiting = func(string, time.Duration) { cancel() }
	if err := client.MergedPulls(ctx, repo, "", m.save); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
}
